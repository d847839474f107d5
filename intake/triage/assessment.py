"""From a reading to a route and, where it can be proposed, a disposition. No database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, NotRequired, TypedDict

from directive.engine.fill import FilledItem, fill
from directive.engine.holding import Demand
from directive.engine.names import as_written
from directive.engine.policy import Policy
from directive.engine.reconcile import Reconciliation, reconcile
from directive.engine.reuse import PriorSearch
from directive.engine.scope import SELECTORS, Axis, Box
from intake.triage.reading.result import Reading, ReadItem

Route = Literal["propose", "clarify", "refer"]
FindPriors = Callable[[Sequence[Box]], Iterable[PriorSearch]]

# A wrong re-release is worse than a needless search, so it needs the surer reading.
SURE_TO_SEARCH = 0.5
SURE_TO_RELEASE = 0.8


class ReadingJson(TypedDict):
    reader: str
    # Each as `FilledItem.as_json` writes it.
    items: list[dict[str, Any]]


class ProposalJson(TypedDict):
    """A proposal as it is stored, and as `foia check --json` and the API print it."""

    route: Route
    disposition: str | None
    clause: str | None
    matched_priors: list[str]
    reading: ReadingJson
    # Each as `Box.as_json` writes it.
    residual: list[dict[str, Any]]
    residual_from: str | None
    residual_to: str | None
    residual_custodians: list[str]
    residual_topics: list[str]
    residual_matters: list[str]
    # Missing from what version 1 of the rules proposed.
    residual_subjects: NotRequired[list[str]]
    reason: str | None
    contested: bool
    # Why each prior that touches the request cannot be reused.
    not_reusable: dict[str, list[str]]


@dataclass(frozen=True)
class Assessment:
    route: Route
    reader: str
    items: tuple[FilledItem, ...]
    reason: str = ""
    reconciliation: Reconciliation | None = None
    # What would have stopped a re-release, on a proposal that sends nothing again.
    doubts: tuple[str, ...] = ()

    @property
    def demand(self) -> list[Box]:
        return [item.box for item in self.items if not item.problem]

    def as_line(self) -> ProposalJson:
        result = self.reconciliation
        residual = result.residual if result else ()

        def left(axis: Axis) -> list[str]:
            return sorted({key for box in residual for key in box.cells.on(axis)})

        return {
            "route": self.route,
            "disposition": result.disposition.value if result else None,
            "clause": result.clause if result else None,
            "matched_priors": list(result.matched_priors) if result else [],
            "reading": {"reader": self.reader, "items": [item.as_json() for item in self.items]},
            "residual": [box.as_json() for box in residual],
            "residual_from": min((box.window.first.isoformat() for box in residual), default=None),
            "residual_to": max((box.window.last.isoformat() for box in residual), default=None),
            "residual_custodians": left("custodians"),
            "residual_topics": left("topics"),
            "residual_matters": left("matters"),
            "residual_subjects": as_written({name for box in residual for name in box.cells.subjects}),
            "reason": self.reason or None,
            "contested": bool(result and result.contested),
            "not_reusable": {key: list(bars) for key, bars in result.not_reusable.items()} if result else {},
        }


def assess(reading: Reading, policy: Policy, received: date, find_priors: FindPriors) -> Assessment:
    """Doubt never stops a search; it stops a re-release."""
    items = tuple(filled for item in reading.items for filled in _fill(item, policy, received))
    asking = Assessment("clarify", reading.reader, items)
    if unsettled := [question.text for question in reading.questions if question.stops_search]:
        return replace(asking, reason=" ".join(dict.fromkeys(unsettled)))
    for number, item in enumerate(items, 1):
        if item.problem:
            return replace(asking, reason=f"Item {number} asks for nothing. {item.problem}")
    doubts = _doubts(reading)
    if not items and reading.referrals and reading.confidence >= SURE_TO_SEARCH and not reading.questions:
        bodies = " and ".join(dict.fromkeys(referral.body for referral in reading.referrals))
        theirs = (item for referral in reading.referrals for item in referral.items)
        items = tuple(filled for item in theirs for filled in _fill(item, policy, received))
        return Assessment("refer", reading.reader, items, f"These records are held by {bodies}.")
    if not items:
        return replace(
            asking, reason=" ".join(doubts) or "No request for records could be found in the text."
        )
    priors = list(find_priors(asking.demand))
    result = reconcile(asking.demand, priors, policy, received)
    if not result.reused:
        return replace(asking, route="propose", reconciliation=result, doubts=doubts)
    sent = [prior for prior in priors if prior.id in result.reused]
    if doubts := doubts + _too_vague(reading, sent, policy, received):
        lead = "This reading would send records out again, so it must be checked first."
        return replace(asking, reason=" ".join((lead, *doubts)))
    return Assessment("propose", reading.reader, items, reconciliation=result)


def _doubts(reading: Reading) -> tuple[str, ...]:
    found = [question.text for question in reading.questions]
    if reading.confidence < SURE_TO_RELEASE:
        found += reading.doubts or ["The reader is not sure of this reading."]
    return tuple(dict.fromkeys(found))


def _too_vague(reading: Reading, sent: list[PriorSearch], policy: Policy, received: date) -> tuple[str, ...]:
    """An item that says nothing of what its records are about matches a wide prior only by default."""
    for item in reading.items if reading.reader != "form" else ():
        stated = item.stated
        if stated.matters or stated.subjects or stated.topics or stated.custodians:
            continue
        demand = Demand([filled.box for filled in fill(stated, policy, received)], policy, received)
        for prior in sent:
            if not any(map(prior.cells.named, SELECTORS)) and demand.held_by(prior):
                return ("It does not say what the records are about, or which office holds them.",)
    return ()


def _fill(item: ReadItem, policy: Policy, received: date) -> list[FilledItem]:
    filled = [replace(one, limits=item.limits) for one in fill(item.stated, policy, received)]
    if not item.unknown_matter or item.stated.matters or item.stated.subjects:
        return filled
    return [
        replace(
            one,
            cells=replace(one.cells, matters=frozenset()),
            assumed=tuple(name for name in one.assumed if name != "matters"),
        )
        for one in filled
    ]
