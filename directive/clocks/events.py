"""What can happen to a clock. Each event has its own date, so the order of entry does not matter."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum


class EventKind(StrEnum):
    EXTENDED = "extended"
    PROMISED = "promised"
    CLARIFICATION_ASKED = "clarification_asked"
    CLARIFICATION_ANSWERED = "clarification_answered"
    FEE_ASKED = "fee_asked"
    FEE_SETTLED = "fee_settled"
    COMMERCIAL = "commercial"


@dataclass(frozen=True)
class ClockEvent:
    kind: EventKind
    day: date
    # The date named in a promise, or in an extension that is not of the fixed length.
    until: date | None = None
    # The letter that asked for clarification warned that silence withdraws the request.
    warned: bool = False

    def __post_init__(self) -> None:
        if self.kind == EventKind.PROMISED and self.until is None:
            raise ValueError("until: a promise needs the date that was promised")
        if self.until and self.until < self.day:
            raise ValueError(f"until: {self.until} is before the notice itself, dated {self.day}")


@dataclass(frozen=True)
class Wait:
    """A question to the requester and its answer. With no `answered`, the office is still waiting."""

    asked: date
    answered: date | None


def waits(events: Sequence[ClockEvent], question: EventKind, answer: EventKind) -> list[Wait]:
    """A question asked while waiting is a reminder. An answer to no question is a wait of no days."""
    questions = Counter(event.day for event in events if event.kind == question)
    answers = Counter(event.day for event in events if event.kind == answer)
    found: list[Wait] = []
    since: date | None = None
    for day in sorted(questions.keys() | answers.keys()):
        if since and answers[day]:
            found.append(Wait(since, day))
            since = None
            answers[day] -= 1
        if answers[day] and (questions[day] or not found):
            found.append(Wait(day, day))
        if questions[day] > answers[day]:
            since = since or day
    return [*found, Wait(since, None)] if since else found
