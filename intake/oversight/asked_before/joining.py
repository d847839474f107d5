"""Work two open cases on one search. Each keeps its own clock and its own letters."""

from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import back_to_officer
from intake.casework.cases.models import Case, Decision, Kind, State
from intake.casework.cases.moves import Move, allows, require_move, why_not
from intake.casework.decisions.recording import record_decision
from intake.oversight.review.actions import may_set_aside, set_aside


def leader_and_follower(case: Case, other: Case) -> tuple[Case, Case]:
    """The search is made on the case that is further on, or else on the one that came first."""
    leader, follower = sorted(map(_lead_case, (case, other)), key=_precedence)
    return leader, follower


def why_not_together(case: Case, other: Case, user: User) -> str:
    if case == other:
        return "Choose another request."
    if finished := next((one for one in (case, other) if not one.is_open), None):
        return f"{finished} is no longer open."
    leader, follower = leader_and_follower(case, other)
    if leader == follower:
        return f"{case} and {other} are already worked together."
    if follower.is_undecided:
        return why_not(follower, Move.JOIN, user)
    if follower.releases.exists() or follower.searches.exclude(found=None).exists():
        return f"Both have been decided, and {follower} has results of its own already."
    if not may_set_aside(follower, user):
        return f"Both are decided. Only a supervisor, or whoever decided {follower}, can set that aside."
    return ""


@writing()
def work_together(case: Case, other: Case, shown: int, *, actor: User) -> Decision:
    """`shown` is the number of the case that the page said would do the search."""
    for one in (case, other):
        one.refresh_from_db()
    if reason := why_not_together(case, other, actor):
        raise RefusedError(reason)
    leader, follower = leader_and_follower(case, other)
    if leader.number != shown:
        raise RefusedError("One of them was decided while this page was open. Check them again.")
    if follower.decision and not allows(follower, Move.JOIN):
        set_aside(follower.decision, f"To be worked together with {leader}.", actor=actor)
    require_move(follower, Move.JOIN, actor)
    leader.audit("case.joined", f"{follower} is worked together with this case", actor=actor)
    return record_decision(follower, Kind.TOGETHER, joins_id=leader.pk, actor=actor)


@writing()
def work_separately(case: Case, *, actor: User) -> None:
    require_move(case, Move.LEAVE, actor)
    assert case.leader is not None
    case.leader.audit("case.left", f"{case} is no longer worked together with this case", actor=actor)
    case.audit("case.left", f"No longer worked together with {case.leader}", actor=actor)
    back_to_officer(case, Move.LEAVE)


def _lead_case(case: Case) -> Case:
    return _lead_case(case.leader) if case.leader else case


def _precedence(case: Case) -> tuple[object, ...]:
    has_results = case.searches.exclude(found=None).exists() or case.releases.exists()
    # One that waits on its requester cannot follow, but may lead.
    stage = [State.DECIDED, State.WITH_SUPERVISOR, State.WITH_REQUESTER, case.state].index(State(case.state))
    return not has_results, stage, case.received_on, case.number
