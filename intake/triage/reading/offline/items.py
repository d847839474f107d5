"""Turn a scope into items, with the words behind each value."""

from collections.abc import Iterator
from dataclasses import replace

from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis, Item
from intake.triage.reading.cleaning import Cleaned
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.offline.drafts import Found
from intake.triage.reading.offline.mentions import LIKELY
from intake.triage.reading.offline.scope import Scope
from intake.triage.reading.result import Evidence, ReadItem


def build_items(scope: Scope, original: str, cleaned: Cleaned, calendar: Calendar) -> list[ReadItem]:
    """One item for each separate stretch of its period."""
    item = Item(
        _matters(scope.wanted, calendar.policy),
        _keys(scope.wanted, "topics"),
        _custodians(scope.wanted, calendar.policy),
        _keys(scope.wanted, "record_types"),
        exclude={axis: keys for axis in AXES if (keys := _keys(scope.refused, axis))},
        exclude_periods=tuple(_holes(scope.refused, calendar)),
    )
    limits = (cleaned.original(one.start, one.end).of(original) for one in scope.wanted if _is_a_limit(one))
    read = ReadItem(
        item,
        tuple(_evidence([*scope.wanted, *scope.refused], cleaned)),
        tuple(dict.fromkeys(limits)),
        any(one.mention.field == "matters" and not one.mention.key for one in scope.wanted),
    )
    windows = dict.fromkeys(
        window for one in scope.wanted if one.mention.period for window in one.mention.period.windows
    )
    return [
        replace(read, stated=replace(item, window_from=first, window_to=last)) for first, last in windows
    ] or [read]


def _keys(found: list[Found], axis: Axis) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(one.mention.key for one in found if one.mention.field == axis and one.mention.key)
    )


def _matters(found: list[Found], policy: Policy) -> tuple[str, ...]:
    """Beside a site, a word such as "site-wide" does not add the default matter."""
    keys = _keys(found, "matters")
    named = any(one.mention.key == policy.default_matter and one.mention.how == "name" for one in found)
    return keys if named else tuple(key for key in keys if key != policy.default_matter) or keys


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
    return mention.field == "limit" or (mention.state == "unplaced" and mention.sure < LIKELY)


def _evidence(found: list[Found], cleaned: Cleaned) -> Iterator[Evidence]:
    for one in found:
        mention = one.mention
        if mention.field not in ("body", "limit", "noise") and (mention.key or mention.period):
            span = cleaned.original(one.start, one.end)
            yield Evidence(mention.field, mention.key, span, mention.how, mention.excluded)
