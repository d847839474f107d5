"""From a reading to a route and, where it can be proposed, a disposition. No database."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal

from directive.engine.fill import FilledItem, fill
from directive.engine.policy import Policy
from directive.engine.reconcile import Reconciliation, reconcile
from directive.engine.reuse import PriorSearch
from directive.engine.scope import Axis, Box
from intake.triage.reading.result import Reading, ReadItem

Route = Literal["propose", "clarify", "refer"]
FindPriors = Callable[[Sequence[Box]], Iterable[PriorSearch]]

# A wrong re-release is worse than a needless search, so it needs the surer reading.
SURE_TO_SEARCH = 0.5
SURE_TO_RELEASE = 0.8


@dataclass(frozen=True)
class Assessment:
    route: Route
    reader: str
    items: tuple[FilledItem, ...]
    reason: str = ""
    reconciliation: Reconciliation | None = None
    # The reader doubts its own reading, so a better reader might settle it.
    unsure: bool = False

    @property
    def demand(self) -> list[Box]:
        return [item.box for item in self.items if not item.problem]

    def as_line(self) -> dict[str, Any]:
        """The public form, as `foia check --json` and the API give it."""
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
            "reason": self.reason or None,
            "contested": bool(result and result.contested),
            "not_reusable": {key: list(bars) for key, bars in result.not_reusable.items()} if result else {},
        }


def assess(reading: Reading, policy: Policy, received: date, find_priors: FindPriors) -> Assessment:
    items = tuple(filled for item in reading.items for filled in _fill(item, policy, received))
    unsure = reading.confidence < SURE_TO_SEARCH
    asking = Assessment("clarify", reading.reader, items, unsure=unsure)
    if reading.questions:
        return replace(
            asking, reason=" ".join(dict.fromkeys(question.text for question in reading.questions))
        )
    for number, item in enumerate(items, 1):
        if item.problem:
            return replace(asking, reason=f"Item {number} asks for nothing. {item.problem}")
    if unsure:
        return replace(asking, reason=_doubts(reading, "The reader is not sure of this reading."))
    if not items and reading.referrals:
        bodies = " and ".join(dict.fromkeys(referral.body for referral in reading.referrals))
        theirs = (item for referral in reading.referrals for item in referral.items)
        items = tuple(filled for item in theirs for filled in _fill(item, policy, received))
        return Assessment("refer", reading.reader, items, f"These records are held by {bodies}.")
    if not items:
        return replace(asking, reason="No request for records could be found in the text.")
    result = reconcile(asking.demand, find_priors(asking.demand), policy, received)
    if result.reused and reading.confidence < SURE_TO_RELEASE:
        reason = _doubts(
            reading, "This reading would send records out again, and the reader is not sure enough."
        )
        return replace(asking, reason=reason, unsure=True)
    return Assessment("propose", reading.reader, items, reconciliation=result)


def _fill(item: ReadItem, policy: Policy, received: date) -> list[FilledItem]:
    filled = fill(item.stated, policy, received)
    if not item.unknown_matter or item.stated.matters:
        return filled
    return [
        replace(
            one,
            cells=replace(one.cells, matters=frozenset()),
            assumed=tuple(name for name in one.assumed if name != "matters"),
        )
        for one in filled
    ]


def _doubts(reading: Reading, lead: str) -> str:
    return " ".join((lead, *reading.doubts))
