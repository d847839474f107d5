"""Where two readings of one request differ, in plain words."""

from collections.abc import Iterator
from datetime import date

from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Item
from intake.triage.reading.result import Reading

_READERS = {"offline": "the offline reader", "model": "the language model", "form": "the form"}


def differences(first: Reading, second: Reading, policy: Policy) -> list[str]:
    """One sentence for each difference. Empty if both state and ask the same."""
    names = (_READERS[first.reader], _READERS[second.reader])
    if first.reader == second.reader:
        names = ("the first reading", "the second reading")
    ours, theirs = (dict.fromkeys(_points(reading, policy)) for reading in (first, second))
    sentences = [f"Only {names[0]} {point}" for point in ours if point not in theirs]
    sentences += [f"Only {names[1]} {point}" for point in theirs if point not in ours]
    if not sentences and _grouping(first, policy) != _grouping(second, policy):
        sentences.append("Both find the same values, but they divide them into items differently.")
    return sentences


def _points(reading: Reading, policy: Policy) -> Iterator[str]:
    for item in reading.items:
        yield from _stated(item.stated, policy)
        yield from (f"limits the search to “{limit}”." for limit in item.limits)
    yield from (f"refers records to {referral.body}." for referral in reading.referrals)
    yield from (f"asks: {question.text}" for question in reading.questions)


def _stated(item: Item, policy: Policy) -> Iterator[str]:
    for axis in AXES:
        for verb, keys in (("finds", item.stated(axis)), ("leaves out", item.exclude.get(axis, ()))):
            yield from (f"{verb} the {AXIS_NOUNS[axis]} “{policy.label(axis, key)}”." for key in keys)
    if item.window_from or item.window_to:
        yield f"finds the period {_period(item.window_from, item.window_to)}."
    yield from (f"leaves out the period {_period(gap.first, gap.last)}." for gap in item.exclude_periods)


def _grouping(reading: Reading, policy: Policy) -> set[frozenset[str]]:
    return {frozenset(_stated(item.stated, policy)) for item in reading.items}


def _period(first: date | None, last: date | None) -> str:
    ends = (("from", first), ("to", last))
    return " ".join(
        f"{word} {day.day} {day:%b %Y}" for word, day in ends if day and date.min < day < date.max
    )
