"""Undo a closing. Nothing is deleted: the case keeps its history and its clock."""

from foia.accounts.models import Role, User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import catch_up_clock
from intake.casework.cases.actions.proposing import back_to_officer, refresh_proposal
from intake.casework.cases.actions.rereading import queue_reading
from intake.casework.cases.models import Case, State, Verdict
from intake.casework.cases.moves import Move, apply_move, require_move, state_to_decide
from intake.casework.searches.actions.assigning import cancel_searches
from intake.casework.searches.models import Closing, Reopening, SearchState
from priors.actions import lift, restrict
from priors.models import Production


@writing()
def reopen(case: Case, reason: str, *, actor: User) -> Reopening:
    """Its priors stop being reusable until it closes again."""
    require_move(case, Move.REOPEN, actor)
    if not reason.strip():
        raise RefusedError("Give the reason.")
    closing = Closing.objects.standing().get(case=case)
    reopening = Reopening.objects.create(closing=closing, author=actor, reason=reason)
    state = State(closing.state_before)
    if was_being_read := state == State.READING:
        state = State.WITH_REQUESTER if case.decision else state_to_decide(case)
    apply_move(case, Move.REOPEN, state)
    case.audit(
        "case.reopened", "Reopened", actor=actor, before={"closing": closing.pk}, after={"reason": reason}
    )
    # Their custodians' pages said that nothing more was needed, so the links may be in anybody's hands.
    for search in case.searches.filter(state=SearchState.PENDING, order__is_revoked=False):
        search.order.revoke_links(actor)
    for origin in closing.origins.all():
        restrict(origin.production, "reopened", actor=actor)
    _change_reason(case, "superseded", "reopened", actor)
    if was_being_read:
        queue_reading(case)
    elif case.leader:
        back_to_officer(case, Move.LEAVE)
    elif _was_reviewed_while_closed(case):
        cancel_searches(case, actor=actor)
        back_to_officer(case, Move.DECIDE_AGAIN)
    else:
        refresh_proposal(case)
    catch_up_clock(case)
    return reopening


def settle_earlier_productions(case: Case, actor: User | None) -> None:
    """On closing again. Those that the case did not stand by stay barred, but not for being open."""
    _change_reason(case, "reopened", "superseded", actor)


def _change_reason(case: Case, old: str, new: str, actor: User | None) -> None:
    for production in Production.objects.filter(pk__in=case.closings.values("origins__production")):
        if old in production.restricted:
            restrict(production, new, actor=actor)
            lift(production, old, actor=actor, role=Role.OFFICER)


def _was_reviewed_while_closed(case: Case) -> bool:
    """Such a verdict took no effect and cannot be given twice, so the case must be decided again."""
    verdict = case.decision and Verdict.objects.filter(decision=case.decision).first()
    return bool(verdict and (case.state == State.WITH_SUPERVISOR or not verdict.upheld))
