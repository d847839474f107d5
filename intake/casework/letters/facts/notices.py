"""The letters of an open case. What they say of time is counted by the clock itself."""

from datetime import date, timedelta

from directive import wording
from directive.clocks import ClockEvent, EventKind
from directive.clocks.events import waits
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import due
from intake.casework.cases.models import Case, ClockEntry, State
from intake.casework.letters.facts.occasion import Facts, Occasion


def timing(occasion: Occasion, event: ClockEvent | None = None) -> str:
    """When the office will respond, supposing that this letter's event is entered."""
    counted, clock = due(occasion.case, occasion.office, [event] if event else []), occasion.office.clock
    if not (counted and clock):
        return "We will respond as soon as we can."
    if counted.withdrawn_on:
        raise RefusedError("The law takes this request as withdrawn, so no date can be given. See its clock.")
    if counted.paused and counted.counted_from >= occasion.today and clock.clarification == "restart":
        return f"We will respond within {clock.days} {clock.counting} days of your answer."
    if counted.paused:
        return "The time for our response is paused until we hear from you."
    if counted.day < occasion.today:
        if occasion.case.appeals.won_after_an_answer_by(counted.day).exists():
            return (
                "After your appeal we are working on your request again, and will respond as soon as we can."
            )
        return (
            f"Our response was due on {occasion.said(counted.day)}. We are sorry for the delay, "
            "and will respond as soon as we can."
        )
    return f"We will respond by {occasion.said(counted.day)}."


def acknowledgment(occasion: Occasion, promised: date | None = None) -> Facts:
    if promised is None:
        return Facts({"timing": timing(occasion)})
    event = _naming(EventKind.PROMISED, occasion, promised)
    counted = due(occasion.case, occasion.office, [event])
    if counted and promised > counted.day:
        raise RefusedError(
            f"Under this office's clock a promise cannot move the deadline, {wording.day(counted.day)}. "
            "Promise a date no later than that, or write an extension."
        )
    sentence = f"We will respond by {occasion.said(promised)}."
    if counted and promised < counted.day:
        sentence = (
            f"We expect to respond by {occasion.said(promised)}. "
            f"The legal deadline is {occasion.said(counted.day)}."
        )
    last = occasion.case.clock_entries.filter(struck_out=False).exclude(until=None).last()
    return Facts({"timing": sentence}, None if last and last.until == promised else event)


def unanswered(case: Case, question: EventKind, answer: EventKind) -> list[ClockEntry]:
    """The entries that began, and repeated, a wait which is still running."""
    entries = list(case.clock_entries.filter(struck_out=False))
    found = waits([entry.event() for entry in entries], question, answer)
    if not found or found[-1].answered:
        return []
    return [entry for entry in entries if entry.kind == question and entry.day >= found[-1].asked]


def open_questions(case: Case) -> list[ClockEntry]:
    return unanswered(case, EventKind.CLARIFICATION_ASKED, EventKind.CLARIFICATION_ANSWERED)


def clarification(occasion: Occasion, question: str, warn: bool = False) -> Facts:
    asked, clock = open_questions(occasion.case), occasion.office.clock
    warned_on = next((entry.day for entry in asked if entry.warned), None)
    is_news = not asked or (warn and not warned_on)
    event = ClockEvent(EventKind.CLARIFICATION_ASKED, occasion.today, warned=warn) if is_news else None
    sentences = timing(occasion, event)
    if clock and clock.withdrawn_after_days and (warn or warned_on):
        last_day = (warned_on or occasion.today) + timedelta(clock.withdrawn_after_days)
        sentences += f" If we have no answer by {occasion.said(last_day)}, the request is taken as withdrawn."
    return Facts({"question": question, "timing": sentences}, event, verbatim=(question,))


def extension(occasion: Occasion, reason: str, until: date | None = None) -> Facts:
    """An extension that is already on the clock is notified, and not taken a second time."""
    now = due(occasion.case, occasion.office)
    assert now is not None
    event = None
    if not (now.extended and until in (None, now.day)):
        event = _naming(EventKind.EXTENDED, occasion, until)
    then = due(occasion.case, occasion.office, [event] if event else [])
    assert then is not None
    if then.promised_late:
        # The deadline stays missed, but the requester is still owed a date.
        if then.promised_late < occasion.today:
            raise RefusedError(
                "The time for an extension has passed. Give the date on which you will respond."
            )
        sentences = f"We will respond by {occasion.said(then.promised_late)}."
        return Facts({"reason": reason, "timing": sentences}, event, verbatim=(reason,))
    if until and until > now.day and then.day != until:
        raise RefusedError(f"The law allows no extension past {wording.day(then.day)}.")
    if event and (then.day <= now.day or not then.extended):
        raise RefusedError(f"Give a new date that is later than the present one, {wording.day(now.day)}.")
    if then.day < occasion.today:
        raise RefusedError(f"The extension ends on {wording.day(then.day)}, which has passed.")
    sentences = f"We will respond by {occasion.said(then.day)}."
    if then.paused:
        sentences = (
            f"Our deadline is extended to {occasion.said(then.day)}, "
            "and moves later for as long as we are waiting to hear from you."
        )
    return Facts({"reason": reason, "timing": sentences}, event, verbatim=(reason,))


def referral(occasion: Occasion, holder: str, part: str = "") -> Facts:
    if occasion.case.state == State.REFERRED:
        text = f"This office does not hold these records. Please ask {holder} for them."
    else:
        text = (
            f"This office does not hold the following records. Please ask {holder} for them.\n\n{part}\n\n"
            f"We are dealing with the rest of your request. {timing(occasion)}"
        )
    return Facts({"referral": text}, verbatim=(holder, part))


def proof_of_identity(occasion: Occasion, proof: str) -> Facts:
    return Facts(
        {"proof": proof, "timing": timing(occasion) if occasion.case.is_open else ""}, verbatim=(proof,)
    )


def _naming(kind: EventKind, occasion: Occasion, until: date | None) -> ClockEvent:
    if until and until < occasion.today:
        raise RefusedError(f"{wording.day(until)} has passed. Name today or a later date.")
    return ClockEvent(kind, occasion.today, until)
