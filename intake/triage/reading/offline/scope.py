"""Rid a draft of what it repeats, overrules or only compares with."""

from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from directive.engine.scope import AXES
from intake.triage.reading.dates.periods import Period, combine
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.mentions import SHAKY, Field
from intake.triage.reading.patterns import closing, cue

_EXAMPLES = cue(r"includ\w+|such as|e\.g|for (example|instance)")
_ANY_OTHER = closing(r"(and|or|plus|as well as) ((any|all)( other)?|other|everything else|anything else)")
_PICKS = cue(r"just|only|specifically|namely|that is|i\.e|mean|limit\w*|narrow\w*|precisely|exactly|\(")
_SECOND_THOUGHT = closing(r"for \d{4},? read")
_A_LIST = cue("and|or|nor")
_LIST_GAP = len(", and again in ")


@dataclass(frozen=True)
class Scope:
    wanted: list[Found]
    refused: list[Found]
    # Exclusions that cut across two axes, which an item cannot hold.
    unheld: list[Found]


def scope_of(draft: Draft) -> Scope:
    found = list(dict.fromkeys(draft.found))
    wanted = _with_every_kind([one for one in found if not one.mention.excluded and not one.mention.period])
    settled = {one.mention.field for one in wanted if one.mention.key}
    wanted = [_softened(one) if one.mention.field in settled else one for one in wanted]
    wanted += _periods([one for one in found if not one.mention.excluded and one.mention.period])
    exclusions = [one for one in found if one.mention.excluded and _rules_something_out(one)]
    if any(one.mention.period and not one.mention.period.vague for one in exclusions):
        exclusions = [one for one in exclusions if not (one.mention.period and one.mention.period.vague)]
    if not any(one.mention.period for one in wanted):
        rest = [kept for one in exclusions if (kept := _from_then_on(one))]
        wanted += rest[:1]
        exclusions = [one.at_most(SHAKY) if one.mention.period and not rest else one for one in exclusions]
    scope = Scope(wanted, [], [])
    for source in dict.fromkeys(one.source for one in exclusions):
        group = _differing([one for one in exclusions if one.source is source], wanted)
        if _is_a_list(group):
            scope.refused.extend(group)
        elif not _is_beside_the_point(group, wanted):
            scope.unheld.extend(group)
    return scope


def _with_every_kind(wanted: list[Found]) -> list[Found]:
    """In "all records, including emails", the emails are only an example."""
    kinds = [one for one in wanted if one.mention.field == "record_types"]
    for one in kinds:
        if one.mention.state == "every":
            examples = any(
                other.source is one.source and _EXAMPLES.search(one.after, 0, other.start - one.end)
                for other in kinds
            )
            if examples or _ANY_OTHER.search(one.before):
                return [other for other in wanted if other is one or other not in kinds]
    return wanted


def _from_then_on(found: Found) -> Found | None:
    """To rule out all that is before a day is to ask for all that is after it."""
    period = found.mention.period
    if not period or len(period.windows) != 1 or period.windows[0][0] or not (last := period.windows[0][1]):
        return None
    rest = replace(period, windows=((last + timedelta(days=1), None),))
    return replace(found, mention=replace(found.mention, period=rest, excluded=False))


def _softened(found: Found) -> Found:
    """Words that fit no term matter less where other words do."""
    mention = found.mention
    return (
        replace(found, mention=replace(mention, sure=max(mention.sure, SHAKY)))
        if mention.state == "unplaced"
        else found
    )


def _rules_something_out(found: Found) -> bool:
    mention = found.mention
    if mention.period:
        return not (mention.period.problem == "unknown_event" and mention.period.bare)
    return bool(mention.key) or (mention.state == "unknown" and mention.field == "custodians")


def _is_a_list(group: list[Found]) -> bool:
    """Not "the lawyers' emails", which rules out neither the lawyers nor the emails."""
    return all(
        left.mention.field == right.mention.field or _A_LIST.search(left.after, 0, right.start - left.end)
        for left, right in pairwise(group)
    )


def _is_beside_the_point(group: list[Found], wanted: list[Found]) -> bool:
    """Whether what is ruled out was never asked for."""
    keys = [(_values(group, axis), _values(wanted, axis)) for axis in AXES]
    return any(refused and asked and refused.isdisjoint(asked) for refused, asked in keys)


def _values(found: list[Found], name: Field) -> set[object]:
    mentions = (one.mention for one in found if one.mention.field == name)
    return {one.period.windows if one.period else one.key for one in mentions if one.period or one.key}


def _differing(group: list[Found], wanted: list[Found]) -> list[Found]:
    """In "not the 2023 reports", said of a request for reports, only the year is ruled out."""
    return [
        one
        for one in group
        if one.mention.state == "unknown"
        or _values(group, one.mention.field) != _values(wanted, one.mention.field)
    ]


def _periods(found: list[Found]) -> list[Found]:
    """A stated range outranks a lone date, and exact days outrank a season or an undated event."""
    placed = {one.start: one for one in sorted(found, key=lambda one: one.start)}
    withdrawn = {old for old, new in pairwise(placed) if _SECOND_THOUGHT.search(placed[new].before)}
    periods = combine(
        replace(one.mention.period, start=one.start, end=one.end)
        for one in placed.values()
        if one.mention.period and one.start not in withdrawn
    )
    periods = [one for one in periods if not one.vague] or periods
    periods = [one for one in periods if not (one.guessed_year and one.is_one_day)] or periods
    if any(one.is_closed for one in periods):
        periods = [one for one in periods if not (one.problem == "unknown_event" and one.bare)]
    if any(not one.problem for one in periods):
        periods = [one for one in periods if one.problem != "future"]
    if any(not one.bare and one.problem != "unknown_event" for one in periods):
        periods = [one for one in periods if not one.bare or one.problem or _is_listed(one, periods)]
    picked = [
        one for one in periods if _PICKS.search(placed[one.start].before[-30:] + placed[one.start].after[:8])
    ]
    periods = [one for one in periods if not any(_narrows(other, one) for other in picked)]
    closed = [one for one in periods if one.is_closed and not one.may_open and not one.is_one_day]
    periods = [
        one
        for one in periods
        if not (one.may_open and not one.bare and any(one.starts_before(other) for other in closed))
    ]
    periods = list({one.windows: one for one in periods}.values())
    doubtful = len(periods) > 1 and not all(_is_listed(one, periods) for one in periods)
    return [_holding(placed[one.start], one).at_most(SHAKY if doubtful else 1) for one in periods]


def _is_listed(period: Period, periods: list[Period]) -> bool:
    gaps = (max(period.start, other.start) - min(period.end, other.end) for other in periods)
    return any(0 < gap <= _LIST_GAP for gap in gaps)


def _narrows(later: Period, earlier: Period) -> bool:
    """Whether a later period picks a part of an earlier one: "2024, just March"."""
    return later.start > earlier.start and earlier.holds(later) and not later.is_one_day


def _holding(found: Found, period: Period) -> Found:
    end = found.mention.start + period.end - period.start
    return replace(found, mention=replace(found.mention, end=end, period=period))
