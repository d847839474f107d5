"""An officer's decision on a case, and a supervisor's verdict on the decision."""

from collections.abc import Collection, Sequence
from datetime import date

from directive import wording
from directive.clocks import ClockEvent, EventKind
from directive.engine.reconcile import Disposition
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions import clock
from intake.casework.cases.actions.proposing import back_to_officer, bring_back_followers
from intake.casework.cases.actions.rereading import read_for_new_date
from intake.casework.cases.draft_proposal import draft_proposal
from intake.casework.cases.models import Case, Decision, Kind, Proposal, RequesterAnswer, Verdict
from intake.casework.cases.moves import Move, allows, apply_move, require_move
from intake.casework.cases.sentences import proposal_sentence
from intake.casework.cautions.files import StoredFiles
from intake.casework.cautions.marking import mark_of
from intake.casework.decisions.custodians import residual_for
from intake.casework.decisions.overriding import effect_of
from intake.casework.decisions.recording import record_decision
from intake.casework.searches.actions.assigning import assign_searches, cancel_searches, stop_resends
from priors.models import Prior


def confirm(
    case: Case,
    shown: int,
    *,
    actor: User,
    acknowledged: Collection[str] = (),
    custodians: Collection[str] | None = None,
) -> Decision:
    """`shown` is the id of the proposal that the officer saw; `acknowledged`, the keys of its cautions.

    `custodians` are those to search, of the ones that were only assumed. None leaves them all.
    """
    require_move(case, Move.CONFIRM, actor)
    # Marking reads the files that would go out, so it is done before other writers are kept waiting.
    on_page = case.proposals.filter(pk=shown, route="propose").first()
    mark = mark_of(on_page, in_force()) if on_page else None
    with writing():
        proposal = _still_true(case, Move.CONFIRM, shown, actor)
        assert mark is not None
        if mark.blockers:
            raise RefusedError(f"This cannot be confirmed. {' '.join(map(str, mark.blockers))}")
        if unseen := [one.concern.value.lower() for one in mark.cautions if one.key not in acknowledged]:
            raise RefusedError(f"Nothing was recorded. First acknowledge that {wording.listed(unseen)}.")
        residual = (
            proposal.residual if custodians is None else residual_for(proposal, custodians, in_force().policy)
        )
        return record_decision(
            case,
            Kind.CONFIRM,
            actor=actor,
            reused=[match.prior for match in proposal.reused if match.prior],
            cautions=mark.cautions,
            disposition=proposal.disposition,
            residual=[box.as_json() for box in residual],
            waits_because=" ".join(proposal.contests),
        )


def override(
    case: Case, shown: int, disposition: Disposition, reused: Sequence[Prior], reason: str, *, actor: User
) -> Decision:
    require_move(case, Move.OVERRIDE, actor)
    require_intact(reused)
    with writing():
        proposal = _still_true(case, Move.OVERRIDE, shown, actor)
        if not reason.strip():
            raise RefusedError("An override needs a reason.")
        reused = list(
            Prior.objects.filter(pk__in=[prior.pk for prior in reused]).select_related("production")
        )
        effect = effect_of(proposal, disposition, reused, in_force().policy)
        return record_decision(
            case,
            Kind.OVERRIDE,
            actor=actor,
            reused=reused,
            disposition=disposition,
            residual=[box.as_json() for box in effect.residual],
            reason=reason,
            waits_because=effect.waits_because,
        )


@writing()
def ask_requester(
    case: Case, question: str, asked_on: date, *, actor: User, warned: bool = False
) -> Decision:
    """`warned`: the requester was told that silence withdraws the request."""
    require_move(case, Move.ASK, actor)
    if not question.strip():
        raise RefusedError("Say what the requester is asked.")
    decision = record_decision(case, Kind.CLARIFY, reason=question, actor=actor)
    clock.enter_event(
        case, ClockEvent(EventKind.CLARIFICATION_ASKED, asked_on, warned=warned), question, actor=actor
    )
    return decision


@writing()
def record_answer(case: Case, answer: str, answered_on: date, *, actor: User | None) -> None:
    require_move(case, Move.RECORD_ANSWER, actor)
    if not answer.strip():
        raise RefusedError("Say what the requester answered.")
    asked = case.clock_entries.filter(kind=EventKind.CLARIFICATION_ASKED, struck_out=False).last()
    if answered_on < (asked.day if asked else case.received_on):
        raise RefusedError("The answer cannot have come before the question.")
    if answered_on > max(in_force().today(), case.received_on):
        raise RefusedError("The answer cannot have come after today.")
    assert case.decision is not None
    RequesterAnswer.objects.create(case=case, question=case.decision, answered_on=answered_on, text=answer)
    case.audit("case.answered", "The requester answered", actor=actor, after={"reason": answer})
    # A question that was struck out never stopped the clock, so its answer must not restart it.
    if asked:
        event = ClockEvent(EventKind.CLARIFICATION_ANSWERED, answered_on)
        clock.enter_event(case, event, answer, actor=actor)
    back_to_officer(case, Move.RECORD_ANSWER)


@writing()
def refer(case: Case, body: str, reason: str, *, actor: User) -> Decision:
    require_move(case, Move.REFER, actor)
    if not body.strip():
        raise RefusedError("Name the body that holds the records.")
    decision = record_decision(case, Kind.REFER, referred_to=body, reason=reason, actor=actor)
    bring_back_followers(case)
    return decision


def uphold(decision: Decision, comment: str, *, actor: User) -> Verdict:
    if _holds_up(_require_reviewable(decision, actor), decision):
        require_intact(decision.reused)
    with writing():
        case = _require_reviewable(decision, actor)
        takes_effect = _holds_up(case, decision)
        if takes_effect:
            _require_unchanged(decision, case)
        verdict = _give_verdict(decision, case, comment, actor, upheld=True)
        if takes_effect:
            apply_move(case, Move.UPHOLD)
            assign_searches(decision, actor=actor)
        return verdict


@writing()
def send_back(decision: Decision, comment: str, *, actor: User) -> Verdict:
    case = _require_reviewable(decision, actor)
    if not comment.strip():
        raise RefusedError("Say why it is sent back.")
    verdict = _give_verdict(decision, case, comment, actor, upheld=False)
    if case.decision == decision and case.is_open:
        undo(case, decision.author if decision.author.is_active else None, actor=actor)
    elif case.decision == decision:
        stop_resends(case, actor=actor)
    return verdict


@writing()
def undo(case: Case, assignee: User | None, *, actor: User) -> None:
    """For actions that have said why: the decision stops counting, and the case is to be decided again."""
    cancel_searches(case, actor=actor)
    case.update(assignee=assignee)
    was_redated = case.proposal and case.proposal.received_on != case.received_on
    # Reopening has already done so, if the decision was reviewed while the case was closed.
    if case.decision:
        back_to_officer(case, Move.DECIDE_AGAIN)
    if was_redated:
        read_for_new_date(case, actor=actor)
    clock.catch_up_clock(case)


def _still_true(case: Case, move: Move, shown: int, actor: User) -> Proposal:
    """The proposal that the officer saw, provided that the engine would still say the same."""
    require_move(case, move, actor)
    proposal, policy = case.proposals.filter(pk=shown).first(), in_force().policy
    if proposal is None or case.proposal is None:
        raise RefusedError(f"{case} has no such proposal.")
    now = draft_proposal(case.proposal.reading.reading, policy, case.received_on)
    if proposal != case.proposal or not now.matches(proposal):
        was, current = (proposal_sentence(line, policy) for line in (proposal.line, now.assessment.as_line()))
        difference = (
            f"It was: {was} It is now: {current}"
            if was != current
            else "Its reading, or a prior that it rests on, was edited."
        )
        raise RefusedError(
            f"The proposal changed while this page was open, so nothing was recorded. {difference}"
        )
    return proposal


def why_not_reviewable(decision: Decision, user: User) -> str:
    """A verdict is on a decision, whatever has become of its case."""
    if not decision.disposition:
        return "A decision that sends and searches nothing is not reviewed."
    if decision.author_id == user.pk:
        return "You made this decision, so another supervisor must review it."
    if earlier := getattr(decision, "verdict", None):
        return f"{earlier.supervisor} has already reviewed this decision ({str(earlier).lower()})."
    return ""


def _require_reviewable(decision: Decision, actor: User) -> Case:
    require(actor, Role.SUPERVISOR)
    decision.refresh_from_db()
    if reason := why_not_reviewable(decision, actor):
        raise RefusedError(reason)
    return Case.objects.get(pk=decision.case_id)


def _holds_up(case: Case, decision: Decision) -> bool:
    return case.decision == decision and allows(case, Move.UPHOLD)


def _require_unchanged(decision: Decision, case: Case) -> None:
    proposal = decision.proposal
    assert proposal is not None
    # An answer from an earlier request rests on the officer's word, and not on what the engine proposed.
    is_same = decision.kind == Kind.FROM_PRIOR or draft_proposal(
        proposal.reading.reading, in_force().policy, case.received_on
    ).matches(proposal)
    if not is_same or any(one.version != one.prior.version for one in decision.bases.select_related("prior")):
        raise RefusedError(
            "The log or the directive has changed since this was decided. Send it back to be decided again."
        )


def require_intact(priors: Sequence[Prior]) -> None:
    """It reads their files, so call it before taking the write lock."""
    if damaged := list(StoredFiles(priors).damaged(priors)):
        raise RefusedError(f"This cannot go out. {' '.join(map(str, damaged))}")


def _give_verdict(decision: Decision, case: Case, comment: str, actor: User, *, upheld: bool) -> Verdict:
    verdict = Verdict.objects.create(
        decision=decision, supervisor=actor, decided_by=decision.author, upheld=upheld, comment=comment
    )
    action = "case.upheld" if upheld else "case.sent_back"
    case.audit(action, str(verdict), actor=actor, before={"decision": decision.pk}, after={"reason": comment})
    return verdict
