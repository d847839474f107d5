"""What a search is given to do, and how much of it its result vouches for."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from directive import wording
from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.fill import fill
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Box, Cells
from intake.cases.models import Proposal
from intake.searches.models import Search


class Assumption(NamedTuple):
    """A value that the request left unsaid. `token` is how a search stores it once confirmed."""

    token: str
    words: str


def by_custodian(residual: Sequence[Box]) -> dict[str, list[Box]]:
    custodians = sorted({key for box in residual for key in box.cells.custodians})
    return {
        key: boxes.merge(
            [
                Box(replace(box.cells, custodians=frozenset({key})), box.window)
                for box in residual
                if key in box.cells.custodians
            ]
        )
        for key in custodians
    }


def limits_on(scope: Sequence[Box], proposal: Proposal, policy: Policy) -> list[str]:
    """The limiting words of every item that asks for some of this scope."""
    limits = (
        limit
        for item in proposal.reading.reading.items
        if item.limits
        for filled in fill(item.stated, policy, proposal.received_on)
        if not filled.problem and _may_share(filled.box, scope, policy)
        for limit in item.limits
    )
    return list(dict.fromkeys(" ".join(limit.split()) for limit in limits))


def assumptions(search: Search, policy: Policy) -> list[Assumption]:
    """An assumed end date is not among them: the cut-off says where the search ended."""
    doubtful = boxes.subtract(search.boxes, _vouched_for(search, ()))
    found: dict[str, str] = {}
    for item in _items(search):
        shared = boxes.intersect([Box.from_json(item)], doubtful)
        for axis in (axis for axis in AXES if axis in item["assumed"]):
            for key in sorted({key for box in shared for key in box.cells.on(axis)}):
                found[f"{axis}:{key}"] = f"{AXIS_NOUNS[axis].capitalize()}: {policy.label(axis, key)}"
        if shared and "window_from" in item["assumed"]:
            first = min(box.window.first for box in shared)
            found[_start_token(item)] = f"Period: back to {wording.day(first)}"
    return [Assumption(*pair) for pair in found.items()]


def vouched_for(search: Search) -> list[Box]:
    """The boxes of a finished search that may enter the log. A box may end after the cut-off."""
    assert search.cutoff is not None
    return [box for box in _vouched_for(search, search.confirmed) if box.window.first <= search.cutoff]


def after_cutoff(search: Search) -> list[Box]:
    """What was assigned and, by the search's own result, not reached."""
    if search.cutoff is None:
        return []
    reached = Window(date.min, search.cutoff)
    return boxes.subtract(search.boxes, [Box(box.cells, reached) for box in search.boxes])


def as_json(scope: Iterable[Box]) -> list[dict[str, Any]]:
    return [box.as_json() for box in scope]


def _vouched_for(search: Search, confirmed: Collection[str]) -> list[Box]:
    kept = []
    for item in _items(search):
        if "window_from" in item["assumed"] and _start_token(item) not in confirmed:
            continue
        keys = [
            frozenset(
                key for key in item[axis] if axis not in item["assumed"] or f"{axis}:{key}" in confirmed
            )
            for axis in AXES
        ]
        kept.append(Box(Cells(*keys), Box.from_json(item).window))
    return boxes.intersect(search.boxes, kept)


def _items(search: Search) -> list[dict[str, Any]]:
    proposal = search.decision.proposal
    assert proposal is not None
    return proposal.items


def _start_token(item: Mapping[str, Any]) -> str:
    return f"window_from:{item['window_from']}"


def _may_share(asked: Box, scope: Sequence[Box], policy: Policy) -> bool:
    """Terms may have been merged since the scope was fixed, and a limit must not be lost by that."""
    keys = (
        frozenset(old for key in asked.cells.on(axis) for old in policy.lineage(axis, key)) for axis in AXES
    )
    wide = Box(Cells(*keys), asked.window)
    return any(wide.overlap(box) for box in scope)
