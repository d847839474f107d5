"""Whether the record contradicts a reason for closing, which the letter would then state.

Silence is no contradiction: an office may ask by telephone, or bill in another system.
"""

from directive import wording
from directive.clocks.events import EventKind, Wait, waits
from intake.casework.cases.actions.clock import without_reminders
from intake.casework.cases.models import Case, State
from intake.casework.searches.models import ClosingKind
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.casework.tracks.queries import standing_answer


def contradiction(case: Case, kind: ClosingKind) -> str:
    """In words for the officer. Empty if there is none."""
    if kind == ClosingKind.NO_REPLY:
        return _has_replied(case)
    return _owes_nothing(case) if kind == ClosingKind.FEES_UNPAID else ""


def _has_replied(case: Case) -> str:
    wait = _last_wait(case, EventKind.CLARIFICATION_ASKED, EventKind.CLARIFICATION_ANSWERED)
    if case.state == State.WITH_REQUESTER or not (wait and wait.answered):
        return ""
    return (
        f"The requester answered the last question on file, on {wording.day(wait.answered)}. "
        "If you have asked another, record it first, or close for another reason and explain."
    )


def _owes_nothing(case: Case) -> str:
    wait = _last_wait(case, EventKind.FEE_ASKED, EventKind.FEE_SETTLED)
    invoiced = sum(one.amount for one in case.invoices.standing())
    paid = sum(one.amount for one in case.payments.standing())
    if invoiced > paid or (wait and not wait.answered):
        return ""
    advice = "If more is owed, record it first, or close for another reason and explain."
    if invoiced:
        return f"All that was invoiced has been paid. {advice}"
    waiver = standing_answer(case, RequestKind.FEE_WAIVER)
    return (
        f"The fees were waived in full. {advice}"
        if waiver and waiver.result == DeterminationResult.GRANTED
        else ""
    )


def _last_wait(case: Case, question: EventKind, answer: EventKind) -> Wait | None:
    events = without_reminders([entry.event() for entry in case.clock_entries.filter(struck_out=False)])
    found = waits(events, question, answer)
    return found[-1] if found else None
