"""Dates, as logs spell them."""

import re
from datetime import UTC, date, datetime, timedelta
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
# What may come before a date: a word that says it is the date of receipt, a time of day, a weekday.
_LEAD = re.compile(
    r"^'?(?:(?:rec['’]?v?d|rcvd|received)\.?:? (?:on )?)?(?:\d\d?:\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?,? )?"
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mardi|mer|jeu|ven|sam|dim)[a-z]*\.?,? +)?",
    re.I,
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
_EPOCH = re.compile(r"(?:/Date\()?(1\d{9})\d{3}(?:\)/|\.0)?")
_SERIAL_ZERO = date(1899, 12, 30)
_TIME = re.compile(r"[T, ]*(?:at )?\d\d?[:.h]\d\d[\d:.,]* ?(?:[ap]\.?m\.?)? ?(?:[a-z]{1,4})? ?[-+\d:]*", re.I)


def readings(cell: str) -> dict[DateOrder, date]:
    """The date with which the cell begins, under each order that makes a real date of it."""
    return _readings(cell[:48]) if cell else {}


def month_number(cell: str) -> int | None:
    """From "3", "03", "Mar" or "March"."""
    words = plain_words(cell[:20])
    return int(words) if re.fullmatch("0?[1-9]|1[0-2]", words) else _MONTHS.get(words)


def month_of(cell: str) -> date | None:
    """The first day of the month, if the cell is a month and a year and no more."""
    words = plain_words(cell[:24]).split()
    if len(words) != 2:
        return None
    month, year = words[::-1] if re.fullmatch(r"\d{4}", words[0]) else words
    number = month_number(month)
    return _date(year, number, "1") if number and re.fullmatch(r"\d{4}", year) else None


def is_date(cell: str) -> bool:
    """Surely a date and nothing else: neither a bare number nor a sentence that opens with a date."""
    if (
        len(cell) > 48
        or not readings(cell)
        or any(bare.fullmatch(cell) for bare in (_SERIAL, _COMPACT, _EPOCH))
    ):
        return False
    if found := _NUMERIC.match(cell):
        return found.end() == len(cell) or bool(_TIME.fullmatch(cell, found.end()))
    return len(re.findall(r"[^\W\d]{4,}", cell)) <= 2


@lru_cache(maxsize=20_000)
def _readings(cell: str) -> dict[DateOrder, date]:
    cell = _LEAD.sub("", " ".join(cell.split()))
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
    if found := _EPOCH.fullmatch(cell):
        return datetime.fromtimestamp(int(found[1]), UTC).date()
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
