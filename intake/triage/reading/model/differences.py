"""Where two readings of one request differ, in plain words."""

from collections.abc import Iterator
from datetime import date

from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, NAME_LISTS, NAME_NOUNS, Item
from intake.triage.reading.result import Reading

_READERS = {"offline": "the offline reader", "model": "the language model", "form": "the form"}


def differences(first: Reading, second: Reading, policy: Policy) -> list[str]:
    """One sentence for each difference. Empty if both state and ask the same."""
    names = (_READERS[first.reader], _READERS[second.reader])
    if first.reader == second.reader:
        names = ("the first reading", "the second reading")
    ours, theirs = ({fold(point): point for point in _points(one, policy)} for one in (first, second))
    sentences = [f"Only {names[1]} {point}" for key, point in theirs.items() if key not in ours]
    if first.reader == "form":  # What an officer has put in needs no second reader's word.
        return sentences
    sentences[:0] = [f"Only {names[0]} {point}" for key, point in ours.items() if key not in theirs]
    if not sentences and _grouping(first, policy) != _grouping(second, policy):
        sentences.append("Both find the same values, but they divide them into items differently.")
    return sentences


def _points(reading: Reading, policy: Policy) -> Iterator[str]:
    for item in reading.items:
        yield from _stated(item.stated, policy)
        yield from (f"limits the search to “{limit}”." for limit in item.limits)
    yield from (f"refers records to {referral.body}." for referral in reading.referrals)
    for asked in reading.questions:
        is_unread = asked.kind == "not_understood" and asked.phrase
        yield f"does not understand “{asked.phrase}”." if is_unread else f"asks: {asked.text}"


def _stated(item: Item, policy: Policy) -> Iterator[str]:
    for axis in AXES:
        for verb, keys in (("finds", item.stated(axis)), ("leaves out", item.exclude.get(axis, ()))):
            yield from (f"{verb} the {AXIS_NOUNS[axis]} “{policy.label(axis, key)}”." for key in keys)
    for kind in NAME_LISTS:
        yield from (f"finds the {NAME_NOUNS[kind]} “{name}”." for name in item.stated(kind))
    if item.window_from or item.window_to:
        yield f"finds the period {_period(item.window_from, item.window_to)}."
    yield from (f"leaves out the period {_period(gap.first, gap.last)}." for gap in item.exclude_periods)


def _grouping(reading: Reading, policy: Policy) -> set[frozenset[str]]:
    return {frozenset(map(fold, _stated(item.stated, policy))) for item in reading.items}


def _period(first: date | None, last: date | None) -> str:
    ends = (("from", first), ("to", last))
    return " ".join(
        f"{word} {day.day} {day:%b %Y}" for word, day in ends if day and date.min < day < date.max
    )
