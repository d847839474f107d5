"""Dates, as logs spell them."""

import re
from datetime import date, timedelta
from functools import lru_cache

from directive.engine.policy import DateOrder
from priors.logs.cells import plain_words

ORDERS: tuple[DateOrder, ...] = ("MDY", "DMY", "YMD")

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
)
_MONTHS = {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in range(3, 10)
    if name[:length] != "jui"
}
_WEEKDAY = re.compile(
    r"^'?(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|mer|jeu|ven|sam|dim)[a-z]*\.?,? +)?", re.I
)
_BETWEEN = r"(?: ?[-/.\u2010-\u2015]{1,2} ?| )"
_NUMERIC = re.compile(rf"(\d{{4}}|\d\d?){_BETWEEN}(\d\d?){_BETWEEN}(\d{{4}}|\d\d?)(?![\d/]|[-.]\d\d?[-.]\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_NAMED = tuple(
    re.compile(pattern + r"(?!\d)")
    for pattern in (
        rf"(?P<month>[a-z]+) ?{_DAY} (?:\d\d \d\d \d\d (?:[a-z]+ )?(?=\d{{4}}))?(?P<year>\d{{4}}|\d\d)",
        rf"{_DAY} ?(?:of )?(?P<month>[a-z]+) ?(?P<year>\d{{4}}|\d\d)",
        rf"(?P<year>\d{{4}}) ?(?P<month>[a-z]+) ?{_DAY}",
    )
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:\.0|T?\d{6}Z?)?")
_SERIAL = re.compile(r"([2-5]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_TIME = re.compile(r"[T, ]*(?:at )?\d\d?[:.h]\d\d[\d:.,]* ?(?:[ap]\.?m\.?)? ?(?:[a-z]{1,4})? ?[-+\d:]*", re.I)


def readings(cell: str) -> dict[DateOrder, date]:
    """The date with which the cell begins, under each order that makes a real date of it."""
    return _readings(cell[:48]) if cell else {}


def is_date(cell: str) -> bool:
    """Surely a date and nothing else: neither a bare number nor a sentence that opens with a date."""
    if len(cell) > 48 or not readings(cell) or _SERIAL.fullmatch(cell) or _COMPACT.fullmatch(cell):
        return False
    if found := _NUMERIC.match(cell):
        return found.end() == len(cell) or bool(_TIME.fullmatch(cell, found.end()))
    return len(re.findall(r"[^\W\d]{4,}", cell)) <= 2


@lru_cache(maxsize=20_000)
def _readings(cell: str) -> dict[DateOrder, date]:
    cell = _WEEKDAY.sub("", " ".join(cell.split()))
    if found := _NUMERIC.match(cell):
        first, second, third = found.groups()
        if len(first) < 4:
            spelled: dict[DateOrder, date | None] = {
                "MDY": _date(third, first, second),
                "DMY": _date(third, second, first),
                "YMD": _date(first, second, third),
            }
            return {order: day for order, day in spelled.items() if day}
        certain = _date(first, second, third)
    else:
        certain = _in_any_order(cell)
    return dict.fromkeys(ORDERS, certain) if certain else {}


def _in_any_order(cell: str) -> date | None:
    if found := _SERIAL.fullmatch(cell):
        return _SERIAL_ZERO + timedelta(int(found[1]))
    if found := _COMPACT.fullmatch(cell):
        return _date(found[1], found[2], found[3])
    words = plain_words(cell)
    for pattern in _NAMED:
        if (found := pattern.match(words)) and found["month"] in _MONTHS:
            return _date(found["year"], _MONTHS[found["month"]], found["day"])
    return None


def _date(year: str, month: str | int, day: str) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        # Systems write 1900 and 9999 for "no date".
        return date(number, int(month), int(day)) if 1950 <= number < 2100 else None
    except ValueError:
        return None
