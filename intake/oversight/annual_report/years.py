"""A fiscal year, with the office's rules as they stood on its last day."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from directive.clock_setting import parse_clock
from directive.clocks import Regime
from directive.clocks.counting import YEARS
from directive.clocks.workdays import DAY, SATURDAY, is_open
from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy
from directive.in_force import InForce
from directive.models import Revision
from foia.refusal import RefusedError
from intake.casework.cases.tracking_numbers import fiscal_year_of

# Each is compared with the year before, which may begin in the year before that.
REPORT_YEARS = range(YEARS.start + 2, YEARS.stop)


class PastRules:
    """The directive's revisions, so that a later change to it does not rewrite an earlier year."""

    def __init__(self) -> None:
        columns = ("made_at", "rules__time_zone", "pk", "rules__outcome_meanings")
        self._revisions = list(Revision.objects.values_list(*columns))

    @property
    def first_day(self) -> date:
        return self.day_of(self._revisions[0][0])

    def day_of(self, moment: datetime) -> date:
        """In the time zone that the office then had."""
        place = bisect_right(self._revisions, moment, key=lambda revision: revision[0])
        return moment.astimezone(ZoneInfo(self._revisions[max(place - 1, 0)][1])).date()

    def on(self, day: date) -> InForce:
        """At the end of the day. For the time before the desk, those that it was set up with."""
        day, meanings = max(day, self.first_day), dict[str, Meaning]()
        for made_at, _, pk, then_meant in self._revisions:
            if self.day_of(made_at) <= day:
                number = pk
                meanings |= {outcome: Meaning(meant) for outcome, meant in (then_meant or {}).items()}
        revision = Revision.objects.get(pk=number)
        policy = revision.policy()
        # A case may have closed with an outcome that the office went on to drop.
        dropped = {
            outcome: meant for outcome, meant in meanings.items() if outcome not in policy.release_status
        }
        policy = replace(policy, outcome_meanings={**dropped, **policy.outcome_meanings})
        return InForce(number, policy, parse_clock(revision.rules["clock"], policy, str(revision)))


@dataclass(frozen=True)
class FiscalYear:
    """It is named for the calendar year in which it ends, and divided as the office divides years today."""

    number: int
    office: InForce
    past: PastRules

    @classmethod
    def of(cls, office: InForce, number: int | None = None) -> "FiscalYear":
        """With no number, the present one."""
        if number is not None and number not in REPORT_YEARS:
            raise RefusedError(f"The year must be from {REPORT_YEARS[0]} to {REPORT_YEARS[-1]}.")
        return cls(number or fiscal_year_of(office.today(), office.policy), office, PastRules())

    def __str__(self) -> str:
        return f"Fiscal year {self.number}"

    @cached_property
    def first(self) -> date:
        return _first_day(self.number, self.office.policy)

    @cached_property
    def last(self) -> date:
        return _first_day(self.number + 1, self.office.policy) - DAY

    @cached_property
    def as_of(self) -> date:
        """Its last day or, until that has come, today."""
        return min(self.last, self.office.today())

    @cached_property
    def previous(self) -> "FiscalYear":
        return replace(self, number=self.number - 1)

    @cached_property
    def rules(self) -> InForce:
        return self.past.on(self.last)

    @property
    def is_federal(self) -> bool:
        return bool(self.rules.clock and self.rules.clock.key == "us-federal")

    def title(self, federal_number: str, words: str) -> str:
        """Of a table."""
        return f"{federal_number} {words}" if self.is_federal else words

    def working_days(self, start: date, end: date) -> int:
        """Day 1 is the day after `start`."""
        years = (_working_days_in(self.rules.clock, year) for year in range(start.year, end.year + 1))
        return sum(max(bisect_right(days, end) - bisect_right(days, start), 0) for days in years)


def _first_day(number: int, policy: Policy) -> date:
    month, day = map(int, policy.fiscal_year_starts.split("-"))
    return date(number - ((month, day) != (1, 1)), month, day)


@lru_cache(maxsize=256)
def _working_days_in(clock: Regime | None, year: int) -> list[date]:
    days = map(date.fromordinal, range(date(year, 1, 1).toordinal(), date(year + 1, 1, 1).toordinal()))
    return [day for day in days if (is_open(clock, day) if clock else day.weekday() < SATURDAY)]
