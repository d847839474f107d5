"""A single date, month, quarter or year as it was written, and the days that it stands for."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from directive.engine.days import months_before
from directive.engine.policy import Policy

Kind = Literal["day", "month", "part", "year", "stretch", "present", "event"]


@dataclass(frozen=True)
class Calendar:
    """What a date needs besides its own words."""

    received: date
    policy: Policy

    def year_start(self, year: int, fiscal: bool) -> date:
        """A fiscal year takes the number of the year in which it ends."""
        month, day = map(int, self.policy.fiscal_year_starts.split("-")) if fiscal else (1, 1)
        return date(year if (month, day) == (1, 1) else year - 1, month, day)

    def this_year(self, fiscal: bool) -> int:
        year = self.received.year
        return year + 1 if fiscal and self.year_start(year + 1, fiscal) <= self.received else year

    def full_year(self, digits: str) -> int:
        year = int(digits)
        if len(digits) > 2:
            return year
        return year + (2000 if 2000 + year <= self.received.year + 10 else 1900)


@dataclass(frozen=True)
class Point:
    kind: Kind
    start: int
    end: int
    year: int | None = None
    # For a part of a year, `month` counts from the year's first month, fiscal or not.
    month: int = 1
    day: int = 1
    months: int = 12
    fiscal: bool = False
    # The days of a point that needs no further working out.
    fixed: tuple[date, date] | None = None
    edge: Literal["", "start", "end"] = ""
    # People would differ over its days, as with "last spring".
    vague: bool = False
    # It could as well be an ordinary word or number, as with "may" and "1/16".
    needs_company: bool = False

    @property
    def needs_year(self) -> bool:
        return self.year is None and self.fixed is None

    def days(self, calendar: Calendar) -> tuple[date, date]:
        """Its first and last day. Raises ValueError if there is no such date."""
        first, last = self.fixed or self._in_year(calendar)
        return (last if self.edge == "end" else first, first if self.edge == "start" else last)

    def _in_year(self, calendar: Calendar) -> tuple[date, date]:
        year = self.year or calendar.received.year
        if self.kind in ("day", "month") and self.fiscal:
            opening = calendar.year_start(year, fiscal=True)
            year = opening.year + (self.month < opening.month)
        if self.kind == "day":
            return (date(year, self.month, self.day),) * 2
        if self.kind == "month":
            first = date(year, self.month, 1)
        else:
            first = months_before(calendar.year_start(year, self.fiscal), 1 - self.month)
        return first, months_before(first, -self.months) - timedelta(days=1)
