"""What two requests share and what tells them apart, in words for an officer."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from directive.engine.days import Window, subtract
from directive.wording import day, listed, period
from intake.triage.reading import english
from intake.triage.reading.words import forms_of
from intake.triage.repeats.pair import NUMBERS, PARTICULARS, Pair, Side
from intake.triage.repeats.profile import TermKind

_MOST_PHRASES = 4
_LONGEST_PHRASE = 9
_WORTH_SAYING = 0.35
_TELLING = 0.55
# Above this share on both sides, the two are one form filled in twice, and any word that changed matters.
SAME_FORM = 0.6
_EVERYTHING = re.compile(
    r"\b(?:all|any)(?: \w+)? (?:records|documents|materials)\b|\beverything\b", re.IGNORECASE
)
_SAID = (TermKind.WORD, *PARTICULARS)


def shared(pair: Pair) -> list[str]:
    new, earlier = pair.new, pair.earlier
    numbers = [term for term in pair.shared if new.kinds[term] in NUMBERS]
    found = [new.profile.as_written(term) for term in numbers[:_MOST_PHRASES]]
    kinds = (TermKind.WORD, TermKind.NAME, TermKind.ADDRESS)
    found += _rarest(new, _phrases(new, new.runs(matched=True), kinds), _WORTH_SAYING)
    if any(earlier.profile.as_written(term) == earlier.profile.reference for term in numbers):
        found[0] += " (its reference is quoted)"
    return [*found[:_MOST_PHRASES], *map(_days, pair.shared_periods[:2])]


def differs(pair: Pair) -> list[str]:
    new, earlier = pair.new, pair.earlier
    said, mine, theirs = [], list[str](), list[str]()
    for one, other in _replacements(pair):
        if not any(one in words for words in mine):
            said.append(f"{one} instead of {other}")
            mine.append(one)
            theirs.append(other)
    # One report may be described in any words, so beside a shared number other names do not count.
    is_numbered = pair.rarest_shared(*NUMBERS) >= _TELLING
    only_here = _unmatched(new, (TermKind.IDENTIFIER,) if is_numbered else PARTICULARS, mine)
    told = " ".join([*mine, *only_here])
    if only_here := only_here + [words for words in _further_records(pair) if words not in told]:
        said.append(_not_asked_for(only_here))
    if only_there := _unmatched(earlier, () if is_numbered else PARTICULARS, theirs):
        said.append(f"only the earlier request names {listed(only_there)}")
    return [*_other_days(pair, is_numbered), *said][:_MOST_PHRASES]


def _not_asked_for(things: list[str]) -> str:
    is_plural = len(things) > 1 or (things[0].islower() and things[0].endswith("s"))
    return f"{listed(things, 3)} {'were' if is_plural else 'was'} not asked for"


def _replacements(pair: Pair) -> Iterator[tuple[str, str]]:
    new, earlier = pair.new, pair.earlier
    for one, other in pair.rival_numbers[:1]:
        yield new.profile.as_written(one), earlier.profile.as_written(other)
    kinds = _SAID if min(new.coverage, earlier.coverage) >= SAME_FORM else PARTICULARS
    for mine, theirs in pair.swaps:
        here = _rarest(new, _phrases(new, [mine.places], kinds), _WORTH_SAYING)
        there = _rarest(earlier, _phrases(earlier, [theirs.places], kinds), _WORTH_SAYING)
        if here and there and not _is_rewording(here[0], there[0]):
            yield here[0], there[0]


def _is_rewording(one: str, other: str) -> bool:
    """Whether either says nothing of what is wanted, or both name one kind of record."""
    both, slight = (forms_of(one), forms_of(other)), english.listed("prepositions", "grammar", "filler")
    if any(slight.issuperset(forms) for forms in both):
        return not (one[0].isupper() and other[0].isupper())
    return any(set(both) <= set(family.members) for family in english.families("records"))


def _unmatched(side: Side, kinds: tuple[TermKind, ...], told: list[str]) -> list[str]:
    phrases = _rarest(side, _phrases(side, side.runs(matched=False), kinds), _TELLING)
    return [phrase for phrase in phrases if not any(phrase in one or one in phrase for one in told)][:3]


def _further_records(pair: Pair) -> list[str]:
    """The kinds of record that only the new request names, where the earlier one names kinds of its own."""
    new, earlier = pair.new, pair.earlier
    theirs = f" {' '.join(forms_of(earlier.profile.text))} "
    every = english.families("records")
    held = [family for family in every if any(f" {' '.join(words)} " in theirs for words in family.members)]
    if not held or _EVERYTHING.search(earlier.profile.text):
        return []
    lacking = {words for family in every for words in family.signs if len(words) == 1}
    lacking.difference_update(words for family in held for words in family.members)
    written = map(new.profile.as_written, new.unmatched(TermKind.WORD))
    return [word for word in written if forms_of(word) in lacking]


def _other_days(pair: Pair, is_numbered: bool) -> Iterator[str]:
    mine, theirs = list(pair.new.profile.periods), list(pair.earlier.profile.periods)
    if pair.has_other_period:
        yield f"{_all_days(mine)} instead of {_all_days(theirs)}"
    elif theirs and (left := subtract(mine, theirs)):
        yield _not_asked_for([_days(window) for window in left])
    elif theirs and not mine and not is_numbered:
        yield f"the earlier request is only for {_all_days(theirs)}"


def _phrases(side: Side, runs: Iterable[range], kinds: tuple[TermKind, ...]) -> Iterator[range]:
    """The runs, cut at punctuation, at long gaps and at terms of other kinds."""
    profile = side.profile
    for run in runs:
        start = run.start
        for place in run:
            is_wanted = side.kinds[profile.terms[place]] in kinds
            is_break = not re.fullmatch(r"[-' ]{0,3}(?:(?:of|and|the|&|[A-Z]\.?) )*", profile.before(place))
            if not is_wanted or is_break or place - start == _LONGEST_PHRASE:
                yield from filter(None, [range(start, place)])
                start = place if is_wanted else place + 1
        yield from filter(None, [range(start, run.stop)])


def _rarest(side: Side, phrases: Iterable[range], least: float) -> list[str]:
    """As written, the rarest first, leaving out one that adds no term to those before it."""
    found, seen = [], set[str]()
    for places in sorted(phrases, key=lambda places: (-side.rarest(places, _SAID), -len(places))):
        terms = side.profile.terms[places.start : places.stop]
        if any(side.rarity[term] >= least for term in terms if term not in seen):
            found.append(side.profile.written(places))
            seen.update(terms)
    return found


def _all_days(windows: list[Window]) -> str:
    return listed(map(_days, windows), 2)


def _days(window: Window) -> str:
    first, last = window.first, window.last
    if first == date.min:
        return f"the time up to {day(last)}"
    if (first.month, first.day, last.month, last.day) == (1, 1, 12, 31):
        return str(first.year) if first.year == last.year else f"{first.year} to {last.year}"
    return period(window)
