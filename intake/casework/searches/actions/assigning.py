"""Give each custodian its own part of a residual, and take it back when the decision is set aside."""

from collections.abc import Sequence
from copy import copy

from directive import wording
from directive.engine import boxes
from directive.engine.scope import Box
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from intake.casework.cases.models import Case, Decision
from intake.casework.searches import scopes
from intake.casework.searches.actions.shared_steps import add_search
from intake.casework.searches.actions.waiting import settle_waiters
from intake.casework.searches.models import Resend, Search, SearchState


@writing()
def assign_searches(decision: Decision, *, actor: User) -> None:
    """Called when a decision with a disposition takes effect."""
    sent_again = [prior.production_id for prior in decision.reused]
    Resend.objects.filter(release__case=decision.case, production__in=sent_again).update(is_set_aside=False)
    policy, parts = in_force().policy, scopes.by_custodian(decision.residual_boxes)
    for custodian, scope in parts.items():
        if left := _keep_finished_work(decision, custodian, scope):
            add_search(decision, custodian, left)
    if parts:
        summary = f"Assigned searches to {wording.terms(policy, 'custodians', parts, most=5)}"
        decision.case.audit("case.searches_assigned", summary, actor=actor, after={"custodians": list(parts)})


@writing()
def cancel_searches(case: Case, *, actor: User) -> None:
    """Called when the decision in effect is sent back or superseded."""
    stop_resends(case, actor=actor)
    if case.searches.exclude(state=SearchState.CANCELLED).update(state=SearchState.CANCELLED):
        case.audit("case.searches_cancelled", "Cancelled its searches", actor=actor)
        settle_waiters(case)


@writing()
def stop_resends(case: Case, *, actor: User) -> None:
    """What a decision that no longer holds sent again leaves the case's zip and its letters."""
    if Resend.objects.filter(release__case=case, is_set_aside=False).update(is_set_aside=True):
        case.audit("case.resends_stopped", "What it sent again is no longer to go out", actor=actor)


def _keep_finished_work(decision: Decision, custodian: str, scope: Sequence[Box]) -> list[Box]:
    """Bring back the case's finished searches that are still wanted, and return what they leave."""
    left = list(scope)
    finished = decision.case.searches.filter(custodian=custodian, state=SearchState.CANCELLED).exclude(
        found=None
    )
    for search in finished.order_by("-pk"):
        limits = scopes.limits_on(search.boxes, decision, in_force().policy)
        if not boxes.subtract(search.boxes, left) and _still_answers(search, decision, limits):
            search.update(state=SearchState.DONE, decision=decision, limits=limits)
            left = boxes.subtract(left, search.boxes)
    return left


def _still_answers(search: Search, decision: Decision, limits: Sequence[str]) -> bool:
    """Not if the request now asks for other words, or states an assumed value that was not searched."""
    if search.narrowed_to and set(search.limits) != set(limits):
        return False
    moved = copy(search)
    moved.decision = decision
    return not boxes.subtract(scopes.vouched_for(moved), scopes.vouched_for(search))
