"""A year's holidays as the admin sees them: those kept, and those on which the office works."""

from dataclasses import dataclass, replace
from datetime import date

from directive.clocks import Regime, holidays_of


@dataclass(frozen=True)
class CalendarDay:
    day: date
    name: str
    is_added: bool
    is_worked: bool


def year_of(clock: Regime, year: int) -> list[CalendarDay]:
    kept, added = holidays_of(clock, year), {holiday.day for holiday in clock.added_holidays}
    listed = holidays_of(replace(clock, removed_days=(), removed_holidays=()), year)
    return [
        CalendarDay(day, kept.get(day, name), day in added, day not in kept) for day, name in listed.items()
    ]
