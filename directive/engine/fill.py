"""Complete what an item leaves unsaid."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any

from directive.engine.days import Window, months_before, subtract
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Axis, Box, Cells, Item


class UnknownTermError(ValueError):
    """An item names a key that the vocabulary lacks."""


@dataclass(frozen=True)
class FilledItem:
    """An item with nothing unsaid. It may still demand nothing; `problem` then says why."""

    cells: Cells
    window_from: date
    window_to: date
    assumed: tuple[str, ...]

    @property
    def problem(self) -> str:
        if self.window_from > self.window_to:
            return f"Its period has no day: it would run from {self.window_from} to {self.window_to}."
        for axis in AXES:
            if not self.cells.on(axis):
                return f"No {AXIS_NOUNS[axis]} is left in it."
        return ""

    @property
    def box(self) -> Box:
        return Box(self.cells, Window(self.window_from, self.window_to))

    def as_json(self) -> dict[str, Any]:
        return {
            **self.cells.as_json(),
            "window_from": self.window_from.isoformat(),
            "window_to": self.window_to.isoformat(),
            "assumed": list(self.assumed),
        }


def fill(item: Item, policy: Policy, received: date) -> list[FilledItem]:
    """The item filled in: one result, or one for each stretch that its excluded periods leave."""
    check_keys(item, policy)
    cells = _fill_cells(item, policy)
    first, last = _fill_period(item, policy, received)
    assumed = tuple(name for name in (*AXES, "window_from", "window_to") if not getattr(item, name))
    if first > last or not item.exclude_periods:
        return [FilledItem(cells, first, last, assumed)]
    stretches = subtract([Window(first, last)], list(item.exclude_periods))
    if not stretches:
        day_after = date.fromordinal(min(last.toordinal() + 1, date.max.toordinal()))
        return [FilledItem(cells, day_after, last, assumed)]
    return [FilledItem(cells, stretch.first, stretch.last, assumed) for stretch in stretches]


def check_keys(item: Item, policy: Policy) -> None:
    for axis in AXES:
        for key in (*item.stated(axis), *item.exclude.get(axis, ())):
            if key not in policy.terms[axis]:
                raise UnknownTermError(f"{axis}: the office has no {AXIS_NOUNS[axis]} {key!r}")


def _fill_cells(item: Item, policy: Policy) -> Cells:
    def current(axis: Axis, keys: Iterable[str]) -> frozenset[str]:
        return frozenset(policy.successor(axis, key) for key in keys)

    def every(axis: Axis) -> frozenset[str]:
        return frozenset(term.key for term in policy.in_use[axis])

    def defaults(axis: Axis, lists: list[tuple[str, ...]]) -> frozenset[str]:
        return current(axis, (key for keys in lists for key in keys)) if all(lists) else frozenset()

    record_types = current("record_types", item.record_types)
    topics = current("topics", item.topics) or defaults(
        "topics", [policy.terms["record_types"][key].default_topics for key in record_types]
    )
    custodians = current("custodians", item.custodians) or defaults(
        "custodians", [policy.terms["topics"][key].default_custodians for key in topics]
    )
    filled = Cells(
        current("matters", item.matters or (policy.default_matter,)),
        topics or every("topics"),
        custodians or every("custodians"),
        record_types or every("record_types"),
    )
    # Excluding one part of a merged term leaves the rest of it wanted, so exclusions are not renamed.
    return Cells(*(filled.on(axis) - set(item.exclude.get(axis, ())) for axis in AXES))


def _fill_period(item: Item, policy: Policy, received: date) -> tuple[date, date]:
    last = min(item.window_to or received, received)
    if item.window_from:
        return item.window_from, last
    if item.window_to:
        return policy.records_begin, last
    return months_before(received, 12 * policy.default_lookback_years), last
