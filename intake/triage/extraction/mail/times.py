"""Times as mail programs write them, in a header or above a forward."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime

from dateutil import parser as dates

_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1}
_ZONES |= {"CET": 1, "CEST": 2, "UTC": 0, "GMT": 0, "Z": 0}
_IN_FIGURES = re.compile(r"\b\d\d?([/.-])\d\d?\1(\d{4}|\d\d)\b")
_IN_WORDS = re.compile(r"(?i)\d{4}[-/]\d\d?[-/]\d\d?|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)")
_WEEKDAY = re.compile(r"(?i)\b(mon|tue|wed|thu|fri|sat|sun)")


def moment(text: str, zone: tzinfo, not_after: datetime | None = None) -> datetime | None:
    """A time in the office's zone, which is also assumed when none is given. None if it is unclear.

    03/04/2026 is unclear, unless its weekday or `not_after` rules one of the two days out.
    """
    found = set()
    for day_first in (False, True) if _IN_FIGURES.search(text) else (False,):
        try:
            time = _standard_time(text) or _written_time(text, day_first)
            if time and 1971 <= time.year < 2100:
                found.add(time if time.tzinfo else time.replace(tzinfo=zone))
        except (ValueError, ArithmeticError):
            continue
    if len(found) > 1 and (weekday := _WEEKDAY.search(text)):
        found = {time for time in found if time.ctime().lower().startswith(weekday[1].lower())}
    if len(found) > 1 and not_after:
        found = {time for time in found if time <= not_after + timedelta(days=1)}
    return found.pop().astimezone(zone) if len(found) == 1 else None


def _standard_time(text: str) -> datetime | None:
    if not re.match(r"\s*(\w{3}, *)?\d\d? \w{3} \d{2,4} \d\d?:\d\d(:\d\d)? +([+-]\d{4}|GMT|UT)", text):
        return None
    found = parsedate_to_datetime(text)
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def _written_time(text: str, day_first: bool) -> datetime | None:
    text = re.sub(r"\(.*?\)|\bat\b", " ", text[:100])
    if not (_IN_WORDS.search(text) or _IN_FIGURES.search(text)):
        return None
    text = re.sub(r"\b(?:GMT|UTC)(?=[+-]\d)", "", text)
    one, other = (
        dates.parse(text, default=default, tzinfos=_offset, dayfirst=day_first)
        for default in (datetime(1, 1, 1), datetime(2, 3, 3))
    )
    return one if one == other else None


def _offset(name: str | None, seconds: int | None) -> int | None:
    return _ZONES[name] * 3600 if seconds is None and name in _ZONES else seconds
