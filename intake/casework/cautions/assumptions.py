"""Whether a re-release would come out differently if the request meant something else by its silence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from directive import wording
from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.reconcile import residual_after
from directive.engine.reuse import PriorSearch
from directive.engine.scope import AXIS_NOUNS, SELECTORS, Axis, Box
from intake.casework.cases.models import Proposal
from intake.casework.cautions.alerts import CautionEvidence

# An unsaid end date is the day of receipt, which is all that it can mean, so it is not among these.
_OPEN_TO_DOUBT = ("topics", "custodians", "record_types", "window_from")


def deciding_assumptions(proposal: Proposal, policy: Policy) -> Iterator[CautionEvidence]:
    sent = [match.entry.search() for match in proposal.reused]
    if not sent:
        return
    if any("matters" in item["assumed"] and not any(map(item.get, SELECTORS)) for item in proposal.items):
        matter = policy.label("matters", policy.default_matter)
        yield CautionEvidence(
            f"The request names no matter, so “{matter}” was assumed. These records are about it."
        )
    for field in _OPEN_TO_DOUBT:
        if not any(_is_in_doubt(item, field) for item in proposal.items):
            continue
        noun = AXIS_NOUNS[axis] if (axis := _axis(field)) else "start date"
        if proposal.residual:
            if not residual_after(
                _meaning(proposal, field, _narrowest(field, sent)), sent, policy, proposal.received_on
            ):
                yield CautionEvidence(
                    f"The request gives no {noun}. If it means only what was searched before, "
                    "no new search is needed."
                )
        elif residual_after(
            _meaning(proposal, field, _widest(field, policy)), sent, policy, proposal.received_on
        ):
            yield CautionEvidence(
                f"The request gives no {noun}, so {_assumed(proposal, field, policy)} was assumed. "
                "If it means more, what is sent does not cover it."
            )


def record_types_that_would_do(proposal: Proposal, policy: Policy) -> list[str]:
    """For a number with no kind of record: the kinds sent before, if with only those nothing is left."""
    bare = [item for item in proposal.items if item.get("documents") and "record_types" in item["assumed"]]
    if not (proposal.reused and proposal.residual) or len(bare) < len(proposal.items):
        return []
    sent = [match.entry.search() for match in proposal.reused]
    keys = frozenset(
        policy.successor("record_types", key) for prior in sent for key in prior.cells.record_types
    )
    demand = [_with_keys(box, "record_types", keys) for box in proposal.demand]
    return [] if residual_after(demand, sent, policy, proposal.received_on) else sorted(keys)


def _is_in_doubt(item: Mapping[str, Any], field: str) -> bool:
    """A number says which record is meant, whatever else is left unsaid."""
    return field in item["assumed"] and not item.get("documents")


def _meaning(proposal: Proposal, field: str, instead: Callable[[Box], Box]) -> list[Box]:
    """The demand, with another reading of each item that left this field unsaid."""
    return [
        instead(box) if _is_in_doubt(item, field) else box
        for item, box in zip(proposal.items, proposal.demand, strict=True)
    ]


def _widest(field: str, policy: Policy) -> Callable[[Box], Box]:
    def widen(box: Box) -> Box:
        if axis := _axis(field):
            return _with_keys(box, axis, frozenset(term.key for term in policy.in_use[axis]))
        return Box(box.cells, Window(min(policy.records_begin, box.window.first), box.window.last))

    return widen


def _narrowest(field: str, sent: Sequence[PriorSearch]) -> Callable[[Box], Box]:
    def narrow(box: Box) -> Box:
        parts = [part for prior in sent if prior.searched and (part := prior.searched.overlap(box))]
        if not parts:
            return box
        if axis := _axis(field):
            return _with_keys(box, axis, frozenset(key for part in parts for key in part.cells.on(axis)))
        return Box(box.cells, Window(min(part.window.first for part in parts), box.window.last))

    return narrow


def _assumed(proposal: Proposal, field: str, policy: Policy) -> str:
    items = [item for item in proposal.items if _is_in_doubt(item, field)]
    if axis := _axis(field):
        return wording.terms(policy, axis, {key for item in items for key in item[axis]}, most=3)
    return wording.day(min(Box.from_json(item).window.first for item in items))


def _axis(field: str) -> Axis | None:
    return next((axis for axis in AXIS_NOUNS if axis == field), None)


def _with_keys(box: Box, axis: Axis, keys: frozenset[str]) -> Box:
    return Box(box.cells.with_keys(axis, keys), box.window)
