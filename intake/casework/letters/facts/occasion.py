from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from directive.clocks import ClockEvent
from directive.in_force import InForce
from intake.casework.cases.models import Case
from intake.casework.letters.fees import FeeSchedule
from intake.casework.letters.stationery import Stationery
from intake.casework.searches.models import ReleasedFile


@dataclass(frozen=True)
class Occasion:
    """The case that a letter is about, and the office that writes it."""

    case: Case
    office: InForce
    stationery: Stationery

    @property
    def today(self) -> date:
        return max(self.office.today(), self.case.received_on)

    @property
    def fee_schedule(self) -> FeeSchedule:
        """With none set, everything is free."""
        return self.stationery.fees or FeeSchedule()

    def said(self, day: date) -> str:
        if self.office.policy.date_order == "MDY":
            return f"{day:%B} {day.day}, {day.year}"
        return f"{day.day} {day:%B} {day.year}"


@dataclass(frozen=True)
class Facts:
    # For the placeholders of this kind of letter.
    values: Mapping[str, str]
    clock_event: ClockEvent | None = None
    # Passages that a rewording should keep, and those without which the letter may not go at all.
    verbatim: tuple[str, ...] = ()
    obligatory: tuple[str, ...] = ()
    enclosures: tuple[ReleasedFile, ...] = ()
