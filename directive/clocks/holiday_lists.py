"""Each law's holidays, on the days that it names, before any move off a weekend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import FR, MO, TH, relativedelta, weekday

HolidayList = Literal["us-federal", "us-ca", "us-ny", "us-wa", "us-tx", "uk", "none"]


@dataclass(frozen=True, order=True)
class Holiday:
    day: date
    name: str


@dataclass(frozen=True)
class _Rule:
    """A fixed day, or with `then` the first such weekday on or after it."""

    name: str
    month: int
    day: int
    then: weekday | None = None
    days_later: int = 0
    since: int = date.min.year
    until: int = date.max.year

    def in_year(self, year: int) -> Holiday:
        day = date(year, self.month, self.day) + relativedelta(weekday=self.then)
        return Holiday(day + timedelta(self.days_later), self.name)


_EVERY_STATE = (
    _Rule("New Year's Day", 1, 1),
    _Rule("Martin Luther King Jr. Day", 1, 15, MO, since=1986),
    _Rule("Washington's Birthday", 2, 15, MO),
    _Rule("Memorial Day", 5, 25, MO),
    _Rule("Independence Day", 7, 4),
    _Rule("Labor Day", 9, 1, MO),
    _Rule("Veterans Day", 11, 11),
    _Rule("Thanksgiving Day", 11, 22, TH),
    _Rule("Christmas Day", 12, 25),
)
_COLUMBUS = _Rule("Columbus Day", 10, 8, MO)
_LINCOLN = _Rule("Lincoln's Birthday", 2, 12)
_AFTER_THANKSGIVING = _Rule("Day after Thanksgiving", 11, 23, FR)

_FEDERAL = (_Rule("Juneteenth", 6, 19, since=2021), _COLUMBUS)
_CALIFORNIA = (
    _LINCOLN,
    _Rule("Cesar Chavez Day", 3, 31, since=2001),
    _Rule("Juneteenth", 6, 19, since=2023),
    _Rule("Native American Day", 9, 22, FR, since=2022),
    _Rule("Columbus Day", 10, 8, MO, until=2021),
    _AFTER_THANKSGIVING,
)
# New York's Flag Day is left out: it is always a Sunday, and does not move.
_NEW_YORK = (*_FEDERAL, _LINCOLN, _Rule("Election Day", 11, 1, MO, days_later=1))
_WASHINGTON = (_Rule("Juneteenth", 6, 19, since=2022), _AFTER_THANKSGIVING)
_TEXAS = (
    _Rule("Confederate Heroes Day", 1, 19),
    _Rule("Texas Independence Day", 3, 2),
    _Rule("San Jacinto Day", 4, 21),
    _Rule("Juneteenth", 6, 19, since=1980),
    _Rule("Lyndon Baines Johnson Day", 8, 27),
    _AFTER_THANKSGIVING,
    _Rule("Christmas Eve", 12, 24),
    _Rule("Day after Christmas", 12, 26),
)


def _american(own: tuple[_Rule, ...]) -> Callable[[int], list[Holiday]]:
    return lambda year: [
        rule.in_year(year) for rule in _EVERY_STATE + own if rule.since <= year <= rule.until
    ]


def _british(year: int) -> list[Holiday]:
    """A bank holiday in any nation counts in all four. These lists hold their own substitute days."""
    from holidays import country_holidays  # slow to import, and only this list needs it

    nations = [country_holidays("GB", subdiv=nation, years=year) for nation in ("ENG", "WLS", "SCT", "NIR")]
    return sorted(
        {Holiday(day, name) for nation in nations for day in nation for name in nation.get_list(day)}
    )


LISTS: Mapping[HolidayList, Callable[[int], list[Holiday]]] = {
    "us-federal": _american(_FEDERAL),
    "us-ca": _american(_CALIFORNIA),
    "us-ny": _american(_NEW_YORK),
    "us-wa": _american(_WASHINGTON),
    "us-tx": _american(_TEXAS),
    "uk": _british,
    "none": lambda year: [],
}
