"""Whether a model's dates follow from the words that it quotes. Where code can read those, code decides."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from directive.engine.policy import Policy
from directive.validation import iso_date
from intake.triage.reading.cleaning import clean
from intake.triage.reading.dates import events_of
from intake.triage.reading.dates.periods import Bounds, Period, combine, find_periods
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.model import reply

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})", re.IGNORECASE)


def period_in(
    phrase: str, given: reply.Period, received: date, policy: Policy, matters: Sequence[str]
) -> Period:
    """It has no windows if the words rule out the dates given, and is vague if they only allow them."""
    text, claimed = clean(phrase).text, _claimed(given, received)
    found = combine(find_periods(text, Calendar(received, policy), events_of(policy, matters)))
    if len(found) == 1 and _is_all_of(found[0], text) and not (found[0].vague or found[0].guessed_year):
        (only,) = found
        # One quote may hold the periods of two items: "2021 and 2023".
        return replace(only, windows=(claimed,)) if claimed in only.windows and not only.problem else only
    if claimed is None:
        # Events are dated by the office, and the model is not told when they were.
        return found[0] if len(found) == 1 else Period(0, 0)
    first, last = claimed
    if first and last and first > last:
        return Period(0, 0, problem="backwards")
    years = [day.year for day in claimed if day] + ([received.year] if last is None else [])
    written = {int(year) for year in _YEAR.findall(text)}
    # A fiscal year or a winter runs over the turn of the year that names it.
    if written and not all(min(written) - 1 <= day.year for day in claimed if day):
        return Period(0, 0)
    if written and not (max(written) <= max(years) + 1 and (not first or first.year <= min(written) + 1)):
        return Period(0, 0)
    ends = {day for one in found if not one.vague for window in one.windows for day in window}
    is_exact = all(day in ends or _is_written(day, text, received) for day in claimed if day)
    return Period(0, len(text), (claimed,), vague=not is_exact)


def _claimed(given: reply.Period, received: date) -> Bounds | None:
    try:
        first, last = (iso_date(day) if day else None for day in (given.first, given.last))
    except ValueError:
        return None
    return (first, last and min(last, received)) if first or last else None


def _is_all_of(period: Period, text: str) -> bool:
    rest = f"{text[: period.start]} {text[period.end :]}"
    return not (re.search(r"\d", rest) or _MONTH.search(rest))


def _is_written(day: date, text: str, received: date) -> bool:
    """Whether the words give this day, or the month or year that it begins or ends."""
    numbers = {int(number) for number in re.findall(r"\d+", text)}
    months = {_MONTHS.index(name.lower()) + 1 for name in _MONTH.findall(text)}
    if day == received:
        return True
    if not (day.year in numbers or day.year % 100 in numbers or (months and not _YEAR.search(text))):
        return False
    if day.month in months:
        return day.day in {*numbers, 1, calendar.monthrange(day.year, day.month)[1]}
    return len(months) < 2 and (day.month, day.day) in ((1, 1), (12, 31))
