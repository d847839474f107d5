"""The ways in which one point in time is written. Where two overlap, the earlier form here wins."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from directive.engine.days import months_before
from intake.triage.reading.dates.numbers import COUNT, ORDINAL, SPOKEN_YEAR, number
from intake.triage.reading.dates.points import Calendar, Point

Build = Callable[[re.Match[str], Calendar], Point | None]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:u?a?ry)?|feb(?:r?u?ary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = rf"(?P<day>[0-3]?\d(?:st|nd|rd|th)?(?!\w|[/:]\d)|{ORDINAL})"
_FISCAL = r"(?:fiscal|financial|budget(?=\syear))"
_FISCAL_YEAR = rf"(?:[sf]?fye?|f\.y\.|f/y|{_FISCAL}(?:[\s-](?:year|yr\.?)(?P<many>s)?)?)"
_LAST = r"(?:last|past|previous|prior|preceding|most\srecent|latest|trailing)"
_UNIT = r"(?P<unit>day|week|wk|fortnight|month|mo|quarter|year|yr|decade)s?"
_UNIT_MONTHS = {"month": 1, "mo": 1, "quarter": 3, "half": 6, "year": 12, "yr": 12, "decade": 120}
_UNIT_DAYS = {"day": 1, "week": 7, "wk": 7, "fortnight": 14}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_ALONE = r"(?<![$#£€§])"
_FORMS: list[tuple[re.Pattern[str], Build]] = []


def find_points(text: str, calendar: Calendar) -> list[Point]:
    """Every point in clean text, in order."""
    lowered = text.lower()
    taken = bytearray(len(text))
    points = []
    for pattern, build in _FORMS:
        for match in pattern.finditer(lowered):
            if any(taken[match.start() : match.end()]):
                continue
            with suppress(ValueError, OverflowError):  # a count that leaves the calendar is no date
                if point := build(match, calendar):
                    taken[point.start : point.end] = b"\1" * (point.end - point.start)
                    points.append(point)
    return sorted(points, key=lambda point: point.start)


def _form(pattern: str) -> Callable[[Build], Build]:
    def register(build: Build) -> Build:
        _FORMS.append((re.compile(r"(?<![a-z\d])(?:" + _loosely(pattern) + ")"), build))
        return build

    return register


def _loosely(pattern: str) -> str:
    """Let each space that stands outside a character class be a few."""
    return re.sub(r"(?<!\[)\\s(?!\?)", r"\\s{1,3}", pattern)


def _month(match: re.Match[str]) -> int:
    return _MONTHS.index(match["month"][:3]) + 1


def _stretch(match: re.Match[str], first: date, last: date, vague: bool = False) -> Point:
    return Point("stretch", *match.span(), fixed=(first, last), vague=vague)


def moved(day: date, count: int, unit: str) -> date:
    """So many days, weeks, months or years later."""
    if unit in _UNIT_DAYS:
        return day + timedelta(days=count * _UNIT_DAYS[unit])
    return months_before(day, -count * _UNIT_MONTHS[unit])


def _ago(calendar: Calendar, count: int, unit: str) -> date:
    return moved(calendar.received, -count, unit)


@_form(r"(?P<year>(?:19|20)\d\d)(?P<by>[-/.])(?P<month>\d\d?)(?P=by)(?P<day>\d\d?)(?!\d)")
def _year_first(match: re.Match[str], _: Calendar) -> Point:
    return Point("day", *match.span(), int(match["year"]), int(match["month"]), int(match["day"]))


@_form(_ALONE + r"(\d\d?)(?P<by>[-/.])(\d\d?)(?P=by)((?:19|20)\d\d|\d\d)(?![a-z\d])")
def _numeric(match: re.Match[str], calendar: Calendar) -> Point | None:
    month, day, year = match[1], match[3], match[4]
    if calendar.policy.date_order == "YMD" and len(year) == 2:
        year, month, day = month, day, year
    elif calendar.policy.date_order == "DMY":
        month, day = day, month
    swapped = int(month) > 12 >= int(day)
    if swapped:
        month, day = day, month
    if match["by"] != "/" and (int(month) > 12 or int(day) > 31):
        return None
    return Point("day", *match.span(), calendar.full_year(year), int(month), int(day), vague=swapped)


@_form(rf"(?P<day>\d\d?)[-/]?{_MONTH}[-/]?(?P<year>(?:19|20)?\d\d)\b")
def _stamped(match: re.Match[str], calendar: Calendar) -> Point:
    return Point("day", *match.span(), calendar.full_year(match["year"]), _month(match), int(match["day"]))


@_form(
    rf"(?:the\s)?(?P<end>first|last|final|opening|closing)\s(?P<count>{COUNT})\s(?P<unit>month|quarter)s"
    r"(?=\sof\b)"
)
def _months_of(match: re.Match[str], _: Calendar) -> Point:
    months = number(match["count"]) * _UNIT_MONTHS[match["unit"]]
    month = 1 if match["end"] in ("first", "opening") else 13 - months
    return Point("part", *match.span(), month=month, months=months)


@_form(
    r"(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|final|latter|back|last(?=\s\w+\sof\b))"
    r"(?P<wait>(?=(?:,?\s(?:and|&|through|to|or)|,)\s(?:the\s)?(?:second|third|fourth|2nd|3rd|4th)\b))?"
    rf"(?(wait)|[\s-](?:(?P<fiscal>{_FISCAL})\s|calendar\s)?(?P<unit>quarter|qtr|half)s?\b)"
)
def _nth_part(match: re.Match[str], _: Calendar) -> Point | None:
    if match["wait"] is not None and not re.search(r"q(?:uar)?te?r", match.string[match.end() :][:40]):
        return None
    months = 6 if match["unit"] == "half" else 3
    at_end = match["nth"] in ("final", "latter", "back", "last")
    month = 13 - months if at_end else (number(match["nth"]) - 1) * months + 1
    return Point("part", *match.span(), month=month, months=months, fiscal=bool(match["fiscal"]))


@_form(r"(?P<fiscal>fiscal\s)?(?:(?:q|quarter\s)(?P<quarter>[1-4])|h(?P<half>[12])|(?P<before>[1-4])q)\b")
def _short_part(match: re.Match[str], _: Calendar) -> Point:
    months = 6 if match["half"] else 3
    month = (int(match["quarter"] or match["half"] or match["before"]) - 1) * months + 1
    return Point("part", *match.span(), month=month, months=months, fiscal=bool(match["fiscal"]))


@_form(
    rf"{_LAST}\s(?:(?P<count>{COUNT})\s)?(?P<whole>(?:full|completed?|whole)\s)?"
    rf"(?:(?P<fiscal>{_FISCAL}\s(?:year|yr)|fy)|calendar\syear)s?\b"
)
def _last_whole_years(match: re.Match[str], calendar: Calendar) -> Point:
    fiscal = bool(match["fiscal"])
    this_year = calendar.this_year(fiscal)
    if not match["count"]:
        return Point("year", *match.span(), this_year - 1, fiscal=fiscal)
    first = calendar.year_start(this_year - number(match["count"]), fiscal)
    return _stretch(match, first, calendar.year_start(this_year, fiscal) - timedelta(days=1))


@_form(
    rf"(?:{_LAST}|(?:going|dating|go|reaching)\sback)\s(?:(?P<count>{COUNT})|(?P<few>few|several|couple"
    r"(?:\sof)?))"
    rf"(?:\s\(\d+\))?[\s-]?{_UNIT}\b(?P<half>\sand\sa\shalf)?"
)
def _last_few(match: re.Match[str], calendar: Calendar) -> Point:
    count = number(match["count"]) if match["count"] else 2 if "couple" in match["few"] else 3
    first = months_before(_ago(calendar, count, match["unit"]), 6 if match["half"] else 0)
    return _stretch(match, first, calendar.received, bool(match["few"]) or match["unit"] == "quarter")


@_form(
    rf"(?:past|(?<=the )last|(?<=the )trailing|last(?=\s(?:decade|fortnight)))\s{_UNIT}\b"
    r"(?P<half>\sand\sa\shalf)?"
)
def _past_unit(match: re.Match[str], calendar: Calendar) -> Point:
    first = months_before(_ago(calendar, 1, match["unit"]), 6 if match["half"] else 0)
    return _stretch(match, first, calendar.received, match["unit"] == "quarter")


@_form(r"this\syear\sand\slast\b(?!\s(?:year|month))")
def _this_year_and_last(match: re.Match[str], calendar: Calendar) -> Point:
    return _stretch(match, date(calendar.received.year - 1, 1, 1), calendar.received)


@_form(
    rf"(?:(?:this|current|present)\s(?:(?P<fiscal>{_FISCAL}\s)|calendar\s)?year|(?P<fy>(?:this|current)\sfy"
    r"|fytd)"
    rf"|(?P<so_far>{_FISCAL}\s)?(?:year[\s-]to[\s-]date|ytd))\b(?:\s(?P<year>20\d\d))?"
)
def _this_year(match: re.Match[str], calendar: Calendar) -> Point:
    fiscal = bool(match["fiscal"] or match["fy"] or match["so_far"])
    return Point("year", *match.span(), int(match["year"] or calendar.this_year(fiscal)), fiscal=fiscal)


@_form(r"(?P<before>year\sbefore\slast)|(?:last|previous|prior|preceding)\s(?:year|yr)\b")
def _last_year(match: re.Match[str], calendar: Calendar) -> Point:
    return Point("year", *match.span(), calendar.received.year - (2 if match["before"] else 1))


@_form(
    r"(?P<which>last|previous|prior|preceding|this|current)\s(?:(?:full|complete|completed)\s)?"
    rf"(?:(?P<fiscal>{_FISCAL})\s|calendar\s)?(?P<unit>month|quarter|week)\b"
)
def _this_or_last(match: re.Match[str], calendar: Calendar) -> Point:
    back = match["which"] not in ("this", "current")
    if match["unit"] == "week":
        monday = calendar.received - timedelta(days=calendar.received.weekday() + 7 * back)
        return _stretch(match, monday, monday + timedelta(days=6), vague=True)
    months, fiscal = _UNIT_MONTHS[match["unit"]], bool(match["fiscal"])
    first = calendar.year_start(calendar.this_year(fiscal), fiscal)
    while months_before(first, -months) <= calendar.received:
        first = months_before(first, -months)
    first = months_before(first, months * back)
    return _stretch(match, first, months_before(first, -months) - timedelta(days=1))


@_form(rf"(?:(?P<count>{COUNT})|an?)\s{_UNIT}\sago\b|yesterday")
def _days_ago(match: re.Match[str], calendar: Calendar) -> Point:
    day = _ago(calendar, number(match["count"] or "1"), match["unit"] or "day")
    return Point("day", *match.span(), fixed=(day, day), vague=bool(match["unit"]))


@_form(
    rf"{_FISCAL_YEAR}(?:\s(?:ending|ended)(?:\sin)?(?:\s\d\d?)?(?:\s[a-z]+)?(?:\s\d\d?,)?)?[ '-]{{0,2}}"
    r"(?P<year>(?:19|20)?\d\d)(?:(?P<by>[-/])(?P<next>(?:19|20)?\d\d))?\b"
)
def _fiscal_year(match: re.Match[str], calendar: Calendar) -> Point:
    year = calendar.full_year(match["year"])
    last = calendar.full_year(match["next"]) if match["next"] else year
    if last == year or (last == year + 1 and not (match["many"] and len(match["next"]) == 4)):
        return Point("year", *match.span(), last, fiscal=True)
    days = calendar.year_start(year, True), calendar.year_start(last + 1, True) - timedelta(days=1)
    return _stretch(match, *days)


@_form(
    rf"(?P<year>(?:19|20)\d\d)(?:(?P<by>[-/])(?P<next>(?:19|20)?\d\d))?\s(?:{_FISCAL}(?:\syears?)?|fy)\b"
    r"(?!\s(?:records?|statements?|reports?|audits?|documents?))(?P<many>(?<=years))?"
)
def _fiscal_year_after(match: re.Match[str], calendar: Calendar) -> Point | None:
    return _fiscal_year(match, calendar)


@_form(_ALONE + r"(?P<year>(?:19|20)\d\d)(?P<by>[-/])(?P<next>\d\d|(?<=/)20\d\d)(?![a-z\d]|/\d)")
def _split_year(match: re.Match[str], calendar: Calendar) -> Point | None:
    year, last = int(match["year"]), calendar.full_year(match["next"])
    if last == year + 1 and (match["by"] == "/" or calendar.policy.date_order == "DMY"):
        return Point("year", *match.span(), last, fiscal=True)
    if year < last <= calendar.received.year + 1:
        return _stretch(match, date(year, 1, 1), date(last, 12, 31), vague=last == year + 1)
    month = int(match["next"])
    return Point("month", *match.span(), year, month, months=1) if 1 <= month <= 12 else None


@_form(rf"{_DAY}(?:\s(?:day\s)?of)?\s{_MONTH}(?!\s\d\d?(?:st|nd|rd|th)?\b(?![/:]))")
@_form(rf"{_MONTH},?\s(?:the\s)?{_DAY}(?!\s(?:quarter|half))")
def _day_of_month(match: re.Match[str], _: Calendar) -> Point:
    return Point("day", *match.span(), month=_month(match), day=number(match["day"]))


@_form(_ALONE + r"(?<!/)(?P<month>0?[1-9]|1[0-2])/(?P<year>(?:19|20)\d\d)\b")
def _numeric_month(match: re.Match[str], _: Calendar) -> Point:
    return Point("month", *match.span(), int(match["year"]), int(match["month"]), months=1)


@_form(_ALONE + r"(?<!/)(\d\d?)/(\d\d?)(?![\w/])")
def _numeric_day(match: re.Match[str], calendar: Calendar) -> Point:
    month, day = (match[2], match[1]) if calendar.policy.date_order == "DMY" else (match[1], match[2])
    return Point("day", *match.span(), month=int(month), day=int(day), needs_company=True)


@_form(rf"(?:(?P<last>last|this\spast)\s|this\s)?(?:{_MONTH}|(?P<season>{'|'.join(_SEASONS)})\b)")
def _month_or_season(match: re.Match[str], calendar: Calendar) -> Point:
    month = _SEASONS[match["season"]] if match["season"] else _month(match)
    point = Point("month", *match.span(), month=month, months=3 if match["season"] else 1)
    if match["last"]:
        over = month + point.months <= calendar.received.month
        point = replace(point, year=calendar.received.year - (not over))
    return replace(point, vague=bool(match["season"]), needs_company=not match["last"])


@_form(r"(?P<decade>(?:19|20)\d0)'?s\b")
def _decade(match: re.Match[str], _: Calendar) -> Point:
    return _stretch(match, date(int(match["decade"]), 1, 1), date(int(match["decade"]) + 9, 12, 31))


@_form(
    rf"(?:(?:calendar(?:\syears?)?|cy)\s?|{_ALONE}"
    r"(?:(?<!\d[.,])|(?<=[a-z] \d,)|(?<=[a-z] \d\d,)))(?P<year>(?:19|20)\d\d)(?![a-z\d]"
    r"|[.,]\d{1,3}\b)"
    rf"|(?:'|cy\s?)(?P<short>\d\d)\b|(?P<spoken>{SPOKEN_YEAR})"
)
def _year(match: re.Match[str], calendar: Calendar) -> Point:
    year = number(match["spoken"]) if match["spoken"] else calendar.full_year(match["year"] or match["short"])
    return Point("year", *match.span(), year)


@_form(
    r"(?:present(?:\s(?:day|date|time))?|today(?:'s\sdate)?|(?:right\s)?now|current(?:\sdate)?|ongoing"
    r"|most\srecent|(?:date|day|time)\b(?:\s(?:of|that|on\swhich|this|the|my|your?|request|is|search"
    r"|processed"
    r"|response|receipt|receive|letter|conducted|fulfill?ment|processing|run|process)\b){0,8})\b"
)
def _present(match: re.Match[str], calendar: Calendar) -> Point:
    return Point("present", *match.span(), fixed=(calendar.received,) * 2, needs_company=True)
