"""Turn a draft into items, with the words behind each value."""

import itertools
from dataclasses import dataclass, replace

from directive.engine.days import Window
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis, Item
from intake.reading.cleaning import Cleaned
from intake.reading.dates.periods import Period, combine
from intake.reading.dates.points import Calendar
from intake.reading.offline.drafts import Draft, Found
from intake.reading.offline.mentions import SHAKY
from intake.reading.result import Evidence, ReadItem


@dataclass(frozen=True)
class Settled:
    """A draft without what it repeats, overrules or only compares with."""

    wanted: list[Found]
    refused: list[Found]
    # Exclusions that cut across two axes, which an item cannot hold.
    unheld: list[Found]


def settle_draft(draft: Draft) -> Settled:
    found = list(dict.fromkeys(draft.found))
    wanted = [one for one in found if not one.mention.excluded and one.mention.field != "period"]
    wanted += _periods([one for one in found if not one.mention.excluded and one.mention.period])
    for name in ("topics", "record_types"):
        if any(one.mention.key for one in wanted if one.mention.field == name):
            wanted = [_softened(one) if one.mention.field == name else one for one in wanted]
    refused: list[Found] = []
    unheld: list[Found] = []
    exclusions = [
        one
        for one in found
        if one.mention.excluded
        and (
            one.mention.key
            or one.mention.period
            or (one.mention.state == "unknown" and one.mention.field == "custodians")
        )
    ]
    for source in dict.fromkeys(one.source for one in exclusions):
        group = _differing([one for one in exclusions if one.source is source], wanted)
        crossed = len({one.mention.field for one in group}) > 1 and not _is_a_list(group)
        (unheld if crossed else refused).extend(group)
    return Settled(wanted, refused, unheld)


def _softened(found: Found) -> Found:
    return (
        replace(found, mention=replace(found.mention, sure=max(found.mention.sure, SHAKY)))
        if found.mention.state == "unplaced"
        else found
    )


def _is_a_list(group: list[Found]) -> bool:
    text = group[0].source.sheet.text
    return all(
        left.mention.field == right.mention.field
        or {"and", "or", "nor"} & set(text[left.mention.end : right.mention.start].split())
        for left, right in itertools.pairwise(group)
    )


def _differing(group: list[Found], wanted: list[Found]) -> list[Found]:
    """In "not the 2023 reports", said of a request for reports, only the year is ruled out."""

    def values(found: list[Found], name: str) -> set[object]:
        return {
            one.mention.key or (one.mention.period and one.mention.period.windows)
            for one in found
            if one.mention.field == name
        }

    return [one for one in group if values(group, one.mention.field) != values(wanted, one.mention.field)]


def _periods(found: list[Found]) -> list[Found]:
    """A stated range outranks a lone date, and exact days outrank a season."""
    placed = [
        replace(one.mention.period, start=one.start, end=one.end)
        for one in sorted(found, key=lambda one: one.start)
        if one.mention.period
    ]
    periods = combine(placed)
    periods = [one for one in periods if not one.vague] or periods
    periods = (
        [one for one in periods if one.problem not in ("future", "unknown_event")] or periods
        if any(not one.problem for one in periods)
        and not any(one.problem == "unknown_event" for one in periods)
        else periods
    )
    if any(not one.bare and one.problem != "unknown_event" for one in periods):
        periods = [one for one in periods if not one.bare or _is_listed(one, periods, found)]
    return [_holding(period, found) for period in periods]


def _is_listed(period: Period, periods: list[Period], found: list[Found]) -> bool:
    return (
        any(
            0 < max(period.start, other.start) - min(period.end, other.end) <= len(", and again in ")
            and other is not period
            for other in periods
        )
        and len({one.source for one in found}) == 1
    )


def _holding(period: Period, found: list[Found]) -> Found:
    first = next(one for one in found if one.start == period.start)
    end = first.mention.start + period.end - period.start
    return replace(first, mention=replace(first.mention, end=end, period=period))


def build_items(settled: Settled, original: str, cleaned: Cleaned, calendar: Calendar) -> list[ReadItem]:
    """One item for each separate stretch of its period."""
    policy = calendar.policy
    stated = {axis: _keys(settled.wanted, axis, policy) for axis in AXES}
    exclude = {axis: keys for axis in AXES if (keys := _keys(settled.refused, axis, policy, widen=False))}
    holes = [
        Window(first or policy.records_begin, last or calendar.received)
        for one in settled.refused
        if one.mention.period and not one.mention.period.problem
        for first, last in one.mention.period.windows
        if (first or policy.records_begin) <= (last or calendar.received)
    ]
    item = Item(
        stated["matters"],
        stated["topics"],
        stated["custodians"],
        stated["record_types"],
        exclude=exclude,
        exclude_periods=tuple(holes),
    )
    limits = [
        one
        for one in settled.wanted
        if one.mention.field == "limit" or (one.mention.state == "unplaced" and one.mention.sure < SHAKY)
    ]
    read = ReadItem(
        item,
        tuple(
            evidence for one in (*settled.wanted, *settled.refused) if (evidence := _evidence(one, cleaned))
        ),
        tuple(dict.fromkeys(cleaned.original(one.start, one.end).of(original) for one in limits)),
        any(one.mention.field == "matters" and not one.mention.key for one in settled.wanted),
    )
    windows = [
        window for one in settled.wanted if one.mention.period for window in one.mention.period.windows
    ]
    return [
        replace(read, stated=replace(item, window_from=first, window_to=last))
        for first, last in dict.fromkeys(windows)
    ] or [read]


def _keys(found: list[Found], axis: Axis, policy: Policy, widen: bool = True) -> tuple[str, ...]:
    mentions = [one.mention for one in found if one.mention.field == axis]
    keys = tuple(dict.fromkeys(mention.key for mention in mentions if mention.key))
    if widen and axis == "custodians" and any(mention.state == "every" for mention in mentions):
        return tuple(term.key for term in policy.in_use[axis])
    if widen and axis == "matters" and len(keys) > 1:
        return tuple(
            key
            for key in keys
            if key != policy.default_matter or any(one.key == key and one.how == "name" for one in mentions)
        )
    return keys


def _evidence(found: Found, cleaned: Cleaned) -> Evidence | None:
    mention = found.mention
    if mention.field in ("body", "limit", "noise") or not (
        mention.key or mention.period or mention.state == "every"
    ):
        return None
    span = cleaned.original(found.start, found.end)
    return (
        Evidence(mention.field, mention.key, span, mention.how, mention.excluded)
        if mention.key or mention.period
        else None
    )
