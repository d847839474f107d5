"""What a requester can do on their page. Staff's refusals may name staff, so each check has its own words."""

from directive.clocks import ClockEvent, EventKind
from directive.in_force import in_force
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.api.public.portal.progress import RequestProgress
from intake.casework.appeals.actions import appeal_case
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import Case, State
from intake.casework.decisions.actions import record_answer
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.models import AppealSubject
from intake.casework.tracks.actions import record_request
from intake.casework.tracks.models import RequestKind


@writing()
def answer_question(case: Case, shown: str, answer: str) -> None:
    """`shown` is the key of the question that they saw."""
    question = _now(case).question
    if question is None:
        raise RefusedError("We are no longer waiting for an answer. If you sent one just now, we have it.")
    if question.key != shown:
        raise RefusedError("Our question has changed since you opened this page. Read it, and answer again.")
    today = max(in_force().today(), case.received_on)
    if case.state == State.WITH_REQUESTER:
        record_answer(case, answer, today, actor=None)
    else:
        # It was asked by letter after the case was decided, so only the clock was waiting.
        enter_event(case, ClockEvent(EventKind.CLARIFICATION_ANSWERED, today), answer, actor=None)
        case.audit("case.answered", "The requester answered", actor=None, after={"reason": answer})


@writing()
def withdraw(case: Case, reason: str) -> None:
    if not _now(case).may_withdraw:
        raise RefusedError("This request is no longer open, so it cannot be withdrawn.")
    case.audit("case.withdrawn_by_requester", "The requester withdrew it on their page", actor=None)
    close_as_withdrawn(case, reason, actor=None)


@writing()
def appeal(case: Case, against: AppealSubject, grounds: str) -> None:
    if against not in _now(case).may_appeal:
        raise RefusedError("There is no decision to appeal against, or we already have your appeal.")
    appeal_case(case, in_force().today(), grounds, against, actor=None)


@writing()
def ask_for(case: Case, kind: RequestKind, grounds: str) -> None:
    if kind not in _now(case).may_ask_for:
        raise RefusedError("You have already asked for this, or it no longer applies to your request.")
    record_request(case, kind, max(in_force().today(), case.received_on), grounds, actor=None)


def _now(case: Case) -> RequestProgress:
    case.refresh_from_db()
    return RequestProgress(case)
