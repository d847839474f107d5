"""Complete what an item leaves unsaid."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from directive.engine.days import Window, months_before, subtract
from directive.engine.names import names
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, NAME_LISTS, Axis, Box, Cells, Item


class UnknownTermError(ValueError):
    """An item names a key that the vocabulary lacks."""


@dataclass(frozen=True)
class FilledItem:
    """An item with nothing unsaid. It may still demand nothing; `problem` then says why."""

    cells: Cells
    window_from: date
    window_to: date
    assumed: tuple[str, ...]
    # Words that narrow it in a way that changes no arithmetic.
    limits: tuple[str, ...] = ()

    @property
    def problem(self) -> str:
        if self.window_from > self.window_to:
            return f"Its period has no day: it would run from {self.window_from} to {self.window_to}."
        if axis := self.cells.lacks:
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
            **({"limits": list(self.limits)} if self.limits else {}),
        }


def fill(item: Item, policy: Policy, received: date) -> list[FilledItem]:
    """The item filled in. A matter with its own custodians, or an excluded period, divides it."""
    check_keys(item, policy)
    assumed = tuple(name for name in (*AXES, "window_from", "window_to") if not getattr(item, name))
    assumed = tuple(name for name in assumed if name != "matters" or not item.subjects)
    parts = _by_custodians(item, policy)
    filled = [one for part in parts for one in _fill_part(part, assumed, policy, received)]
    # Excluding one site's own staff leaves the other sites wanted.
    return [one for one in filled if not one.problem] or filled


def _by_custodians(item: Item, policy: Policy) -> list[Item]:
    """Where no custodian is stated, each matter that has its own becomes an item of its own."""
    terms = policy.terms["matters"]
    own = {key: terms[policy.successor("matters", key)].default_custodians for key in item.matters}
    apart = [] if item.custodians else [key for key in own if own[key]]
    rest = replace(item, matters=tuple(key for key in own if key not in apart))
    parts = [replace(item, matters=(key,), subjects=(), custodians=own[key]) for key in apart]
    return [*parts, rest] if not apart or rest.matters or rest.subjects else parts


def _fill_part(item: Item, assumed: tuple[str, ...], policy: Policy, received: date) -> list[FilledItem]:
    cells = _fill_cells(item, policy)
    first, last = _fill_period(item, policy, received)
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
        current("matters", item.matters or (() if item.subjects else (policy.default_matter,))),
        topics or every("topics"),
        custodians or every("custodians"),
        record_types or every("record_types"),
        *(names(item.stated(kind)) for kind in NAME_LISTS),
    )
    # Excluding one part of a merged term leaves the rest of it wanted, so exclusions are not renamed.
    return filled.rekeyed(lambda axis, key: () if key in item.exclude.get(axis, ()) else (key,))


def _fill_period(item: Item, policy: Policy, received: date) -> tuple[date, date]:
    last = min(item.window_to or received, received)
    if item.window_from:
        return item.window_from, last
    if item.window_to or item.documents:
        return policy.records_begin, last
    return months_before(received, 12 * policy.default_lookback_years), last
