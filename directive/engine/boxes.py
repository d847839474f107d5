"""Set arithmetic on boxes.

Values of an axis that lie in the same boxes behave alike, so the work grows with the number of
boxes and not with the number of cells or days.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from directive.engine import days
from directive.engine.names import Name
from directive.engine.scope import SELECTORS, Box, Cells

Outcome = TypeVar("Outcome", bound=Hashable)
# None is the "any" of a selector that is empty.
_Values = frozenset[str | Name | None]
_ANY: _Values = frozenset({None})


def group_cells(
    wanted: Sequence[Box], others: Sequence[Box], judge: Callable[[list[int], list[int]], Iterable[Outcome]]
) -> list[tuple[Cells, Outcome]]:
    """Judge each wanted cell, and merge the cells that share an outcome.

    `judge` is told which of `wanted` and which of `others` have that very cell, by position.
    """
    nested, count = [_nested(box.cells) for box in (*wanted, *others)], len(wanted)

    @cache
    def descend(depth: int, inside: tuple[int, ...]) -> list[tuple[tuple[_Values, ...], Outcome]]:
        if depth == len(nested[0]):
            outcomes = judge([i for i in inside if i < count], [i - count for i in inside if i >= count])
            return [((), outcome) for outcome in outcomes]
        asked = _ANY.union(*(nested[i][depth] for i in inside if i < count))
        holders = defaultdict(list)
        for i in inside:
            for value in nested[i][depth] & asked if i >= count else nested[i][depth]:
                holders[value].append(i)
        alike = defaultdict(list)
        for value, positions in holders.items():
            if positions[0] < count:
                alike[tuple(positions), value is None].append(value)
        merged = defaultdict(list)
        for (same_boxes, is_any), values in alike.items():
            for result in descend(depth + 1, same_boxes):
                merged[result, is_any].extend(values)
        return [((frozenset(values), *inner), outcome) for ((inner, outcome), _), values in merged.items()]

    found = descend(0, tuple(range(len(nested)))) if wanted else []
    return [(_unnested(values), outcome) for values, outcome in found]


def difference(wanted: Sequence[Box], taken: Sequence[Box]) -> list[Box]:
    """The cell-days in `wanted` and not in `taken`, as disjoint merged boxes in a fixed order."""

    def days_left(in_wanted: list[int], in_taken: list[int]) -> list[days.Window]:
        return days.subtract(
            days.join(wanted[i].window for i in in_wanted), days.join(taken[i].window for i in in_taken)
        )

    left = [Box(cells, window) for cells, window in group_cells(wanted, taken, days_left)]
    return sorted(left, key=lambda box: (box.cells.order(), box.window))


def subtract(wanted: Sequence[Box], searched: Sequence[Box]) -> list[Box]:
    """What is left after these searches. One with no people or keywords holds all that are wanted."""
    people = frozenset(name for box in wanted for name in box.cells.people)
    keywords = frozenset(name for box in wanted for name in box.cells.keywords)

    def spelt_out(box: Box) -> Iterator[Box]:
        for some_people in {box.cells.people, box.cells.people or people}:
            for some_keywords in {box.cells.keywords, box.cells.keywords or keywords}:
                yield Box(replace(box.cells, people=some_people, keywords=some_keywords), box.window)

    return difference(wanted, [one for box in searched for one in spelt_out(box)])


def merge(boxes: Sequence[Box]) -> list[Box]:
    return difference(boxes, ())


def intersect(wanted: Sequence[Box], searched: Sequence[Box]) -> list[Box]:
    """What `subtract` would take away."""
    return merge([held for one in wanted for other in searched if (held := one.held_by(other))])


def _nested(cells: Cells) -> tuple[_Values, ...]:
    """Outermost first: results divide by matter, then by custodian, as searches are assigned."""
    selectors = (cells.named(kind) or _ANY for kind in SELECTORS)
    sites: _Values = cells.matters | cells.subjects if cells.subjects else cells.matters
    return (sites, cells.custodians, cells.topics, cells.record_types, *selectors)


def _unnested(nested: tuple[_Values, ...]) -> Cells:
    keys = [frozenset(value for value in values if isinstance(value, str)) for values in nested[:4]]
    names = (frozenset(value for value in nested[i] if isinstance(value, Name)) for i in (0, 4, 5, 6))
    matters, custodians, topics, record_types = keys
    return Cells(matters, topics, custodians, record_types, *names)
