"""Join neighbouring points: a month to its year, a start to its end, the entries of a list."""

import re
from dataclasses import dataclass, replace

from intake.triage.reading.dates.points import Calendar, Point

_CLOCK = r"(?:\d\d?(?::\d\d)? ?[ap]\.?m\.?(?: \w{3})?(?: on)? )?"
_RANGE = re.compile(
    r",? ?(?:\(?inclusive\)?,? )?(?:(?:and |right |all the way |continuing |running |going ){0,2}"
    r"(?:up (?:to|until|till|through)|to|through(?: to)?|thru|until|untill|till?|'til"
    r"|ending(?: on| in| with)?)"
    rf"(?: and including)?:?|-{{1,3}}>?|\.\.) ?{_CLOCK}(?:the )?"
)
_LIST = re.compile(r"(?:, ?|,? ?(?:and|or|&|and/or|plus|\+|/) ?)(?:in |for |of )?(?:all of )?(?:the )?")
_OF_YEAR = re.compile(r",? ?(?:(?:of|in|during) )?(?:the )?(?:year )?|[-/]")
_BETWEEN = re.compile(r"\b(?:between|btwn?|betw\.?) (?:the )?(?:(?:dates?|years|months|period)(?: of)? )?$")
_EDGE = re.compile(
    r"\b(?:(?P<start>start|beginning|first day)|(?P<end>end|close|last day)) of (?:the )?$"
    r"|\b(?P<loose>early|mid|late|middle of|around|about|roughly|approximately|circa)[ -]$"
)
_DAY_AFTER = re.compile(r" ?(?:-|to|through|thru|and) ?(?:the )?([0-3]?\d)(?:st|nd|rd|th)?\b(?![/:])")
_DAY_BEFORE = re.compile(r"(?<![\w/-])([0-3]?\d)(?:st|nd|rd|th)? ?(?:-|to|through|thru|and) ?(?:the )?$")
_WIDEST_GAP = 60


@dataclass(frozen=True)
class Run:
    """From one point to another, which may be the same."""

    first: Point
    last: Point


def before(text: str, offset: int, width: int = _WIDEST_GAP) -> str:
    """The words that lead up to an offset, in lower case and evenly spaced."""
    return re.sub(r"\s+", " ", text[max(0, offset - width) : offset].lower())


def chain(text: str, points: list[Point], calendar: Calendar) -> list[list[Run]]:
    """Each chain is one written period: a list of runs."""
    chains: list[list[Run]] = []
    for point in (_with_edge(text, one) for one in _with_years(text, _with_bare_days(text, points))):
        run = chains[-1][-1] if chains else None
        gap = _gap(text, run.last, point) if run else "\0"
        single = run is not None and run.first is run.last and run.first.kind != "present"
        if run and single and (_RANGE.fullmatch(gap) or _closes_between(text, run.first, gap)):
            chains[-1][-1] = Run(run.first, point)
        elif point.kind == "present":
            continue
        elif run and _LIST.fullmatch(gap):
            chains[-1].append(Run(point, point))
        else:
            chains.append([Run(point, point)])
    return [_share_years(runs, calendar) for runs in chains]


def _gap(text: str, left: Point, right: Point) -> str:
    return before(text, right.start, right.start - left.end) if right.start - left.end < _WIDEST_GAP else "\0"


def _closes_between(text: str, first: Point, gap: str) -> bool:
    return bool(re.fullmatch(r",? ?(?:and|&) (?:the )?", gap) and _BETWEEN.search(before(text, first.start)))


def _with_bare_days(text: str, points: list[Point]) -> list[Point]:
    """Add the day that has no month of its own, in "May 1-15" and "1 to 15 May"."""
    found: list[Point] = []
    for index, point in enumerate(points):
        floor = found[-1].end if found else 0
        ceiling = points[index + 1].start if index + 1 < len(points) else len(text)
        named = point.kind == "day" and point.needs_year and not point.needs_company
        day_first = text[point.start].isdigit()
        if (
            named
            and day_first
            and (day := _DAY_BEFORE.search(text, max(floor, point.start - 20), point.start))
        ):
            end = day.end(1) + 2 * (text[day.end(1) : day.end(1) + 2] in ("st", "nd", "rd", "th"))
            found.append(replace(point, start=day.start(), end=end, day=int(day[1])))
        found.append(point)
        if named and not day_first and (day := _DAY_AFTER.match(text, point.end, ceiling)):
            found.append(replace(point, start=day.start(1), end=day.end(), day=int(day[1])))
    return found


def _with_years(text: str, points: list[Point]) -> list[Point]:
    joined: list[Point] = []
    for point in points:
        last = joined[-1] if joined else None
        gap = _gap(text, last, point) if last else "\0"
        if last and last.needs_year and point.kind == "year" and _OF_YEAR.fullmatch(gap):
            fiscal = last.fiscal or point.fiscal
            joined[-1] = replace(last, end=point.end, year=point.year, fiscal=fiscal, needs_company=False)
        elif last and last.kind == "year" and point.kind == "part" and gap in (" ", "-", ", ", "'s "):
            joined[-1] = replace(point, start=last.start, year=last.year, fiscal=last.fiscal or point.fiscal)
        else:
            joined.append(point)
    return joined


def _with_edge(text: str, point: Point) -> Point:
    edge = _EDGE.search(text[max(0, point.start - 24) : point.start].lower())
    if not edge:
        return point
    point = replace(point, start=point.start - len(edge[0]), vague=point.vague or bool(edge["loose"]))
    return replace(point, edge="start" if edge["start"] else "end" if edge["end"] else "")


def _share_years(runs: list[Run], calendar: Calendar) -> list[Run]:
    points = [point for run in runs for point in (run.first, run.last)]
    years = [point for point in points if point.kind == "year"]
    if any(point.fiscal for point in years) and not any(_says_calendar(point) for point in years):
        points = [replace(point, fiscal=True) if point.kind == "year" else point for point in points]
    for index in range(len(points) - 2, -1, -1):
        points[index] = _borrow_year(points[index], points[index + 1], -1, calendar)
    for index in range(1, len(points)):
        points[index] = _borrow_year(points[index], points[index - 1], 1, calendar)
    return [Run(*points[index : index + 2]) for index in range(0, len(points), 2)]


def _says_calendar(point: Point) -> bool:
    # A year written with more than its figures ("calendar 2024", "last year") has said which kind it is.
    return not point.fiscal and point.end - point.start > 4


def _borrow_year(point: Point, neighbour: Point, direction: int, calendar: Calendar) -> Point:
    if not point.needs_year or neighbour.needs_year:
        return point
    if neighbour.fixed:
        day = neighbour.fixed[0]
        neighbour = replace(neighbour, year=day.year, month=day.month, day=day.day)
    wraps = neighbour.kind != "year" and (point.month - neighbour.month) * direction < 0
    year = (neighbour.year or calendar.received.year) + direction * wraps
    fiscal = point.fiscal or (neighbour.fiscal and neighbour.kind == point.kind)
    return replace(point, year=year, fiscal=fiscal, needs_company=False)
