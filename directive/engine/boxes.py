"""Set arithmetic on boxes.

Values of an axis that lie in the same boxes behave alike, so the work grows with the number of
boxes and not with the number of cells or days.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from directive.engine import days
from directive.engine.scope import Axis, Box, Cells

Outcome = TypeVar("Outcome", bound=Hashable)

# Outermost first: results divide by matter, then by custodian, as searches are assigned.
_NESTING: tuple[Axis, ...] = ("matters", "custodians", "topics", "record_types")


def group_cells(
    wanted: Sequence[Box], others: Sequence[Box], judge: Callable[[list[int], list[int]], Iterable[Outcome]]
) -> list[tuple[Cells, Outcome]]:
    """Judge each wanted cell, and merge the cells that share an outcome.

    `judge` is told which of `wanted` and which of `others` hold a cell, by position.
    """
    boxes, count = [*wanted, *others], len(wanted)

    @cache
    def descend(depth: int, inside: tuple[int, ...]) -> list[tuple[tuple[frozenset[str], ...], Outcome]]:
        if depth == len(_NESTING):
            outcomes = judge([i for i in inside if i < count], [i - count for i in inside if i >= count])
            return [((), outcome) for outcome in outcomes]
        keys_on_axis = [(i, boxes[i].cells.on(_NESTING[depth])) for i in inside]
        asked = frozenset[str]().union(*(keys for i, keys in keys_on_axis if i < count))
        holders = defaultdict(list)
        for i, keys in keys_on_axis:
            for key in keys & asked:
                holders[key].append(i)
        alike = defaultdict(list)
        for key, positions in holders.items():
            alike[tuple(positions)].append(key)
        merged = defaultdict(list)
        for same_boxes, same_keys in alike.items():
            for result in descend(depth + 1, same_boxes):
                merged[result].extend(same_keys)
        return [((frozenset(keys), *inner), outcome) for (inner, outcome), keys in merged.items()]

    return [
        (Cells(**dict(zip(_NESTING, keys, strict=True))), outcome)
        for keys, outcome in descend(0, tuple(range(len(boxes))))
    ]


def subtract(wanted: Sequence[Box], taken: Sequence[Box]) -> list[Box]:
    """The cell-days in `wanted` and not in `taken`, as disjoint merged boxes in a fixed order."""

    def days_left(in_wanted: list[int], in_taken: list[int]) -> list[days.Window]:
        return days.subtract(
            days.join(wanted[i].window for i in in_wanted), days.join(taken[i].window for i in in_taken)
        )

    left = [Box(cells, window) for cells, window in group_cells(wanted, taken, days_left)]
    return sorted(left, key=lambda box: (box.cells.sorted_keys(), box.window))


def merge(boxes: Sequence[Box]) -> list[Box]:
    return subtract(boxes, ())


def intersect(first: Sequence[Box], second: Sequence[Box]) -> list[Box]:
    return merge([shared for one in first for other in second if (shared := one.overlap(other))])
