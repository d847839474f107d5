"""Put decisions on the supervisors' list, talk them over, and open one to be superseded."""

import secrets

from django.core.exceptions import PermissionDenied

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, Decision, Kind, State
from intake.casework.decisions.actions import undo
from intake.casework.decisions.overriding import SENDS_AGAIN
from intake.casework.searches.actions.reopening import reopen
from intake.oversight.review.models import Cause, Comment, Review, Sampling, SetAside

BATCH = 2_000
SUBJECT = "review:sample"


def list_new_decisions() -> None:
    """Each is considered once, after it was made, so that no officer can know if theirs will be drawn."""
    while Decision.objects.filter(pk__gt=Sampling.current().considered_up_to).exists():
        _list_a_batch()


@writing()
def set_share(percent: int, *, actor: User) -> None:
    require(actor, Role.SUPERVISOR)
    if not 0 <= percent <= 100:
        raise RefusedError("The share must be from 0 to 100 per cent.")
    # Decisions made so far are drawn by the share that was in force when they were made.
    list_new_decisions()
    sampling = Sampling.current()
    before, sampling.percent = sampling.percent, percent
    if before != percent:
        sampling.save()
        record(
            "review.share_set", SUBJECT, f"Now draws {sampling}", actor=actor, before=before, after=percent
        )


@writing()
def require_second_person(is_required: bool, *, actor: User) -> None:
    """For every answer from an earlier request, from now on."""
    require(actor, Role.SUPERVISOR)
    sampling = Sampling.current()
    if sampling.second_person_for_answers != is_required:
        sampling.second_person_for_answers = is_required
        sampling.save()
        summary = f"A second person for answers from earlier requests: {'on' if is_required else 'off'}"
        record(
            "review.second_person_set",
            SUBJECT,
            summary,
            actor=actor,
            before=not is_required,
            after=is_required,
        )


@writing()
def add_comment(decision: Decision, text: str, *, actor: User) -> Comment:
    require(actor, Role.OFFICER)
    if not text.strip():
        raise RefusedError("The comment is empty.")
    after = {"decision": decision.pk, "reason": text}
    decision.case.audit("case.commented", f"Commented on “{decision}”", actor=actor, after=after)
    return Comment.objects.create(decision=decision, author=actor, text=text)


def may_set_aside(case: Case, user: User) -> bool:
    """A supervisor may, at any time. An officer may take back their own until the case is closed."""
    if case.decision is None or case.decision.kind in (Kind.CLARIFY, Kind.TOGETHER) or case.is_erased:
        return False
    is_their_own = case.decision.author_id == user.pk and case.state != State.CLOSED
    return user.holds(Role.OFFICER if is_their_own else Role.SUPERVISOR)


@writing()
def set_aside(decision: Decision, reason: str, *, actor: User) -> None:
    """The case is proposed afresh, and whatever is decided next supersedes this decision."""
    require(actor, Role.OFFICER)
    case = Case.objects.get(pk=decision.case_id)
    if case.decision != decision or decision.kind == Kind.CLARIFY:
        raise RefusedError(f"That is not the decision in effect on {case}, so it cannot be superseded.")
    if not may_set_aside(case, actor):
        raise PermissionDenied("Only a supervisor can supersede this decision.")
    if not reason.strip():
        raise RefusedError("Say why it is superseded.")
    if case.state == State.CLOSED:
        reopen(case, "To supersede its decision.", actor=actor)
    SetAside.objects.create(decision=decision, author=actor, reason=reason)
    case.audit(
        "case.set_aside",
        f"Set aside “{decision}”, to decide again",
        actor=actor,
        before={"decision": decision.pk, "state": case.state},
        after={"reason": reason},
    )
    undo(case, actor, actor=actor)


@writing()
def _list_a_batch() -> None:
    sampling = Sampling.current()
    new = Decision.objects.filter(pk__gt=sampling.considered_up_to).select_related("supersedes__verdict")
    decisions = list(new.defer("residual", "supersedes__residual")[:BATCH])
    if not decisions:
        return
    reviews = Review.objects.bulk_create(
        Review(decision=one, cause=cause) for one in decisions if (cause := _cause(one, sampling.percent))
    )
    sampling.considered_up_to = decisions[-1].pk
    sampling.save()
    if drawn := [review.pk for review in reviews if review.cause == Cause.DRAWN]:
        record("review.drawn", SUBJECT, f"Drew {len(drawn):,} for review", actor=None, after=drawn)


def _cause(decision: Decision, percent: int) -> Cause | None:
    if decision.kind not in (Kind.CONFIRM, Kind.FROM_PRIOR):
        return Cause.OVERRIDE if decision.kind == Kind.OVERRIDE else None
    if decision.waits_because:
        return Cause.CONTESTED if decision.kind == Kind.CONFIRM else Cause.FROM_PRIOR
    if decision.disposition in SENDS_AGAIN and secrets.randbelow(100) < percent:
        return Cause.DRAWN
    earlier = getattr(decision.supersedes, "verdict", None)
    return Cause.REPEATED if earlier and not earlier.upheld else None
