"""Turn a scope into items, with the words behind each value."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from directive.engine.days import Window
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, NAME_LISTS, Axis, Item, NameList
from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.drafts import Found
from intake.triage.reading.offline.mentions import Field, Mention
from intake.triage.reading.offline.scope import Scope
from intake.triage.reading.patterns import closing
from intake.triage.reading.result import Evidence, ReadItem

_LISTED = closing(r"(and|or|plus|as well as|&)( (also|at|for|about|on|from|of))*( the)?")


def build_items(scope: Scope, original: str, cleaned: Cleaned, calendar: Calendar) -> list[ReadItem]:
    """One item for each separate stretch of its period."""
    item = Item(
        _matters(scope.wanted, calendar.policy),
        _keys(scope.wanted, "topics"),
        _custodians(scope.wanted, calendar.policy),
        _keys(scope.wanted, "record_types"),
        exclude={axis: keys for axis in AXES if (keys := _keys(scope.refused, axis))},
        exclude_periods=tuple(_holes(scope.refused, calendar)),
        subjects=_names(scope.wanted, "subjects"),
        documents=_names(scope.wanted, "documents"),
        people=_names(scope.wanted, "people"),
        keywords=_names(scope.wanted, "keywords"),
    )
    limits = (
        cleaned.original(one.start, one.end).of(original)
        for one in (*scope.wanted, *scope.refused)
        if _is_a_limit(one)
    )
    read = ReadItem(
        item,
        tuple(_evidence([*scope.wanted, *scope.refused], cleaned)),
        tuple(dict.fromkeys(limits)),
        any(one.mention.field == "matters" and one.mention.state == "ambiguous" for one in scope.wanted),
        doubtful_subjects=_names(list(_only_narrowing(scope.wanted)), "subjects"),
    )
    windows = dict.fromkeys(
        window for one in scope.wanted if one.mention.period for window in one.mention.period.windows
    )
    return [
        replace(read, stated=replace(item, window_from=first, window_to=last)) for first, last in windows
    ] or [read]


def _field(mention: Mention) -> Field:
    return "subjects" if mention.state == "subject" else mention.field


def _keys(found: list[Found], axis: Axis) -> tuple[str, ...]:
    """A word that is two terms' own asks for both. One that fits two matters is put to a person."""
    mentions = (one.mention for one in found if _field(one.mention) == axis)
    both = axis != "matters"
    keys = (
        (one.key,) if one.key else one.candidates if both and one.state == "ambiguous" else ()
        for one in mentions
    )
    return tuple(dict.fromkeys(key for some in keys for key in some))


def _names(found: list[Found], kind: NameList) -> tuple[str, ...]:
    written = [one.mention.key for one in found if _field(one.mention) == kind]
    return tuple({fold(name): name for name in reversed(written) if fold(name)}.values())[::-1]


def _only_narrowing(found: list[Found]) -> Iterator[Found]:
    """A second site that no "and" joins to the first may be a part of it, or only where it lies."""
    sites = sorted(
        (one for one in found if one.mention.field == "matters" and one.mention.key),
        key=lambda one: one.start,
    )
    listed_last = len(sites) > 1 and _LISTED.search(sites[-1].before)
    for first, second in () if listed_last else pairwise(sites):
        if not _LISTED.search(second.before):
            yield from (first, second)


def _matters(found: list[Found], policy: Policy) -> tuple[str, ...]:
    """Beside a site, a word such as "site-wide" does not add the default matter."""
    keys = _keys(found, "matters")
    named = any(one.mention.key == policy.default_matter and one.mention.how == "name" for one in found)
    sites = tuple(key for key in keys if key != policy.default_matter)
    return keys if named or not (sites or _names(found, "subjects")) else sites


def _custodians(found: list[Found], policy: Policy) -> tuple[str, ...]:
    if any(one.mention.field == "custodians" and one.mention.state == "every" for one in found):
        return tuple(term.key for term in policy.in_use["custodians"])
    return _keys(found, "custodians")


def _holes(refused: list[Found], calendar: Calendar) -> Iterator[Window]:
    for period in (one.mention.period for one in refused):
        for first, last in period.windows if period and not period.problem else ():
            first, last = first or calendar.policy.records_begin, last or calendar.received
            if first <= last:
                yield Window(first, last)


def _is_a_limit(found: Found) -> bool:
    """Words that fit no term ask for less than the cells, too."""
    mention = found.mention
    return (
        mention.field == "limit"
        or mention.state == "unplaced"
        or (mention.excluded and _field(mention) in NAME_LISTS)
    )


def _evidence(found: list[Found], cleaned: Cleaned) -> Iterator[Evidence]:
    for one in found:
        mention = one.mention
        field = _field(mention)
        if field != "body" and field != "limit" and field != "noise" and (mention.key or mention.period):
            span = cleaned.original(one.start, one.end)
            yield Evidence(field, mention.key, span, mention.how, mention.excluded)
