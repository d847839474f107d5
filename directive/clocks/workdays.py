"""Which days an office is open, and counting through them."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import lru_cache
from types import MappingProxyType

from directive.clocks.holiday_lists import LISTS, Holiday
from directive.clocks.regimes import Regime

DAY = timedelta(1)
SATURDAY, SUNDAY = 5, 6


@lru_cache(maxsize=128)
def holidays_of(regime: Regime, year: int) -> Mapping[date, str]:
    """The office's holidays in a year, in order, with their names."""
    removed = {name.casefold() for name in regime.removed_holidays}
    # Next year too: a New Year's Day on a Saturday is kept on 31 December.
    listed = [
        kept
        for holiday in LISTS[regime.holiday_list](year) + LISTS[regime.holiday_list](year + 1)
        if holiday.name.casefold().removesuffix(" (observed)") not in removed
        for kept in _with_substitute(holiday, regime)
        if kept.day not in regime.removed_days
    ]
    names: dict[date, list[str]] = {}
    for holiday in sorted({*listed, *regime.added_holidays}):
        if holiday.day.year == year:
            names.setdefault(holiday.day, []).append(holiday.name)
    return MappingProxyType({day: " and ".join(both) for day, both in names.items()})


def _with_substitute(holiday: Holiday, regime: Regime) -> Iterator[Holiday]:
    yield holiday
    if holiday.day.weekday() == SATURDAY and regime.saturday_holiday_on_friday:
        yield Holiday(holiday.day - DAY, f"{holiday.name} (observed)")
    if holiday.day.weekday() == SUNDAY and regime.sunday_holiday_on_monday:
        yield Holiday(holiday.day + DAY, f"{holiday.name} (observed)")


def is_open(regime: Regime, day: date) -> bool:
    return day.weekday() < SATURDAY and day not in holidays_of(regime, day.year)


def first_open_day(regime: Regime, day: date) -> date:
    """That day if it is a working day, else the next."""
    while not is_open(regime, day):
        day += DAY
    return day


def advance(regime: Regime, start: date, days: int) -> date:
    """The last of so many days, counted the regime's way from the day after `start`."""
    if regime.counting == "calendar":
        return start + timedelta(days)
    for _ in range(days):
        start = first_open_day(regime, start + DAY)
    return start


def days_counted(regime: Regime, start: date, end: date) -> int:
    """How many days after `start`, up to and including `end`, the regime counts."""
    return sum(regime.counting == "calendar" or is_open(regime, day) for day in _days_after(start, end))


def weekday_holidays(regime: Regime, start: date, end: date) -> list[Holiday]:
    return [
        Holiday(day, holidays_of(regime, day.year)[day])
        for day in _days_after(start, end)
        if day.weekday() < SATURDAY and not is_open(regime, day)
    ]


def _days_after(start: date, end: date) -> Iterator[date]:
    return map(date.fromordinal, range(start.toordinal() + 1, end.toordinal() + 1))
