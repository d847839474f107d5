"""The periods that a stretch of clean text states."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from directive.engine.policy import Event
from intake.triage.reading.dates.chains import Run, before, chain
from intake.triage.reading.dates.events import find_events
from intake.triage.reading.dates.forms import find_points, moved
from intake.triage.reading.dates.non_periods import is_deadline, is_non_period
from intake.triage.reading.dates.numbers import COUNT, number
from intake.triage.reading.dates.points import Calendar, Point
from intake.triage.reading.patterns import closing

Bounds = tuple[date | None, date | None]
Problem = Literal["", "impossible", "backwards", "future", "unknown_event"]

_DAY = timedelta(days=1)
_LEAD = re.compile(
    r"\b(?:(?P<since>since|(?:starting|beginning|commencing|effective)(?: (?:on|in|from|with|at))?"
    r"|(?:on|in|during) (?:or|and) after|(?:no|not|nothing) (?:earlier than|older than|before|prior to)"
    r"|(?:as far )?back (?:to|as)|(?:start|begin|from)(?: date)?:|start date(?: is| of)?)"
    r"|(?P<until>until|till|up (?:to|until|through)(?: and including)?|through|thru|ending(?: on| in)?"
    r"|(?:on|in) (?:or|and) before|(?:no|not|nothing) (?:later than|newer than|after)|(?:end|to)(?: date)?:"
    r"|end date(?: is| of)?)"
    r"|(?P<after>(?<!'m )(?<!\bam )(?<!'re )after|following|post|later than|newer than|subsequent to)"
    r"|(?P<before>before|prior to|pre|earlier than|older than|predating|preceding|leading up to)"
    r"|(?P<origin>from))[ :-]+(?:the )?(?:(?:year|month of|date of|day of) )?$"
)
_TAIL = re.compile(
    r",? ?(?:(?P<since>(?:and )?(?:onwards?|forwards?)|on(?= ?(?:[,.;)]|$))|going forward"
    r"|(?:and|or) (?:later|after|newer|since|beyond)(?! (?:the|\d|[a-z]+ \d)))"
    r"|(?P<until>(?:and|or) (?:earlier|before|prior|older)(?! (?:to|the|\d|[a-z]+ \d))))\b",
    re.IGNORECASE,
)
_LENGTH = closing(
    rf"(?:(?P<count>{COUNT})[ -]|the (?!\w+s ))(?P<unit>day|week|month|year)s?(?: period)? "
    "(?:immediately )?"
    "(?:(?P<before>before|prior to|preceding|leading up to)|(?P<ending>to|up to|end(?:ing|ed)(?: on| in)?)"
    "|(?P<after>after|following)|from|(?:starting|beginning)(?: on| in)?)(?: the)?"
)
_DATING = re.compile(
    r"\b(?:in|during|for|from|since|of|between|before|after|until|through|this"
    r"|but|except|excluding|than|not) $"
)


@dataclass(frozen=True)
class Period:
    start: int
    end: int
    # One for each stretch: "2021 and 2023" has two.
    windows: tuple[Bounds, ...] = ()
    problem: Problem = ""
    vague: bool = False
    # One date or year with no word to make it a range. It may only be when something happened.
    bare: bool = False
    # It follows "from", so an end given elsewhere would make it a start.
    may_open: bool = False
    # No year was written, so the latest that fits was taken.
    guessed_year: bool = False

    @property
    def is_one_day(self) -> bool:
        return self.bare and len({day for window in self.windows for day in window}) == 1

    @property
    def is_closed(self) -> bool:
        """Whether it is sound, and has both a start and an end."""
        return not self.problem and all(first and last for first, last in self.windows)

    def starts_before(self, other: "Period") -> bool:
        """Whether this one is open at its end, and the other lies inside it."""
        first, last = self.windows[0] if self.windows else (None, None)
        return bool(
            first and not last and all(start and first.year <= start.year for start, _ in other.windows)
        )

    def holds(self, other: "Period") -> bool:
        """Whether every day of the other is one of this one's."""
        return (self.is_closed and other.is_closed) and all(
            any((start or first) <= first and last <= (end or last) for start, end in self.windows)
            for first, last in other.windows
            if first and last
        )


def find_periods(
    text: str, calendar: Calendar, events: Sequence[Event] = (), year: int | None = None
) -> list[Period]:
    """`year` is for dates written without one, until the text gives another."""
    points = find_points(text, calendar)
    known, unknown = find_events(text, events, points)
    points = [
        point
        for point in points
        if not any(event.start <= point.start < event.end for event in known)
        and not is_non_period(text, point)
    ]
    chains = chain(text, sorted(points + known, key=lambda point: point.start), calendar)
    periods = [Period(one.start, one.end, problem="unknown_event", bare=not one.firm) for one in unknown]
    for runs in chains:
        if _stands(text, runs):
            periods.append(_period(text, runs, calendar, year))
            year = runs[-1].last.year or year
    return sorted(periods, key=lambda period: period.start)


def combine(periods: Iterable[Period]) -> list[Period]:
    """Put together a start and an end that were written apart."""
    combined: list[Period] = []
    for period in periods:
        both = combined and (_closed_by(combined[-1], period) or _closed_by(period, combined[-1]))
        if both:
            combined[-1] = both
        else:
            combined.append(period)
    return combined


def _closed_by(opening: Period, closing: Period) -> Period | None:
    if len(opening.windows) != 1 or len(closing.windows) != 1 or not opening.may_open:
        return None
    first, last = opening.windows[0][0], closing.windows[0][1]
    if closing.windows[0][0] or not first or not last:
        return None
    start, end = min(opening.start, closing.start), max(opening.end, closing.end)
    problem = opening.problem or closing.problem or ("backwards" if first > last else "")
    return Period(start, end, ((first, last),), problem, opening.vague or closing.vague)


def _stands(text: str, runs: list[Run]) -> bool:
    """Whether a chain is surely a date, and not "may", "fall" or a fraction."""
    first = runs[0].first
    if is_deadline(text, first):
        return False
    if not all(run.first.needs_company and run.last.needs_company for run in runs):
        return not (
            first.kind == "part" and first.needs_year and not _DATING.search(before(text, first.start))
        )
    if runs[0].last.start != first.start:
        return True
    return first.kind == "month" and not first.vague and bool(_DATING.search(before(text, first.start)))


def _period(text: str, runs: list[Run], calendar: Calendar, year: int | None) -> Period:
    points = [point for run in runs for point in (run.first, run.last)]
    start, end = points[0].start, points[-1].end
    lead = _LEAD.search(before(text, start))
    tail = _TAIL.match(text, end)
    single = points[0].start == points[-1].start
    word = (tail and tail.lastgroup) or (lead and lead.lastgroup) or ""
    period = Period(
        max(0, start - len(lead[0])) if lead else start,
        tail.end() if tail else end,
        vague=any(point.vague for point in points),
        guessed_year=points[0].needs_year,
    )
    try:
        days = [_days(run, calendar, year) for run in runs]
    except (ValueError, OverflowError):
        return replace(period, problem="impossible")
    if any(first > last for first, last in days):
        ahead = runs[-1].last.kind == "present"
        return replace(period, windows=tuple(days), problem="future" if ahead else "backwards")
    if single and (length := _LENGTH.search(before(text, start))):
        return _measured(replace(period, start=max(0, start - len(length[0]))), length, days[0], calendar)
    if single and word == "origin" and _opens(points[0]):
        word = "since"
    if word == "after" and not single:
        days[0], word = (_days(Run(points[0], points[0]), calendar, year)[1] + _DAY, days[0][1]), ""
    windows = _bounded(_joined(days), word if single else "", calendar.received)
    ahead = all(first and first > calendar.received for first, _ in windows)
    return replace(
        period,
        windows=windows,
        problem="future" if ahead else "",
        bare=single and word in ("", "origin") and points[0].kind != "stretch",
        may_open=single and word in ("since", "after", "origin"),
    )


def _measured(period: Period, length: re.Match[str], days: tuple[date, date], calendar: Calendar) -> Period:
    """A length of time on one side of a date: "the six months before June 2024"."""
    count, (first, last) = number(length["count"] or "1"), days
    try:
        if length["before"] or length["ending"]:
            last = first - _DAY if length["before"] else last
            first = moved(last + _DAY, -count, length["unit"])
        else:
            first = last + _DAY if length["after"] else first
            last = moved(first, count, length["unit"]) - _DAY
    except (ValueError, OverflowError):
        return replace(period, problem="impossible")
    problem: Problem = "future" if first > calendar.received else ""
    return replace(period, windows=_bounded([(first, last)], "", calendar.received), problem=problem)


def _opens(point: Point) -> bool:
    """Whether "from" before this point alone means "from then on"."""
    return (
        point.kind == "event"
        or bool(point.edge)
        or (point.kind == "day" and point.day == 1 and not point.fixed)
    )


def _days(run: Run, calendar: Calendar, year: int | None) -> tuple[date, date]:
    first, last = run.first, run.last
    if first.needs_year:
        today = calendar.received
        year = year or today.year - ((first.month, first.day) > (today.month, today.day))
        first, last = replace(first, year=year), replace(last, year=year + (last.month < first.month))
    return first.days(calendar)[0], last.days(calendar)[1]


def _joined(days: list[tuple[date, date]]) -> list[tuple[date, date]]:
    joined: list[tuple[date, date]] = []
    for first, last in sorted(days):
        if joined and (first - joined[-1][1]).days <= 1:
            joined[-1] = (joined[-1][0], max(last, joined[-1][1]))
        else:
            joined.append((first, last))
    return joined


def _bounded(days: list[tuple[date, date]], word: str, received: date) -> tuple[Bounds, ...]:
    first, last = days[0][0], days[-1][1]
    if word == "since":
        return ((first, received),)
    if word == "after":
        return ((last + _DAY, None),)
    if word == "before":
        return ((None, min(first - _DAY, received)),)
    if word == "until":
        return ((None, min(last, received)),)
    begun = [(first, min(last, received)) for first, last in days if first <= received]
    return tuple(begun or days)
