"""Two requests side by side: the terms that they share, and those that stand in each other's place."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from math import log1p

from rapidfuzz import fuzz, process

from directive.engine.days import Window
from directive.engine.names import Name
from intake.triage.repeats.profile import TermKind
from intake.triage.repeats.rarity import Weighted
from intake.triage.repeats.terms import of_one_series

NUMBERS = (TermKind.IDENTIFIER, TermKind.REFERENCE)
PARTICULARS = (TermKind.NAME, TermKind.IDENTIFIER, TermKind.ADDRESS)
# The rarity from which a name or a number picks something out.
NAMED = 0.45
_RARE_NUMBER = 0.65
_CLEARLY_RARER = 0.1
_SAME_WORDING = 0.5
_SHORTEST_MISSPELT = 6
_SAME_SPELLING = 87


@dataclass(frozen=True)
class Gap:
    """A run of terms that only one request has, with the shared terms around it. An end of the text is ""."""

    places: range
    before: str
    after: str


class Side:
    """One request of a pair. `matched` are its terms that the other has too, however spelt."""

    def __init__(self, weighted: Weighted, matched: set[str]) -> None:
        self.profile, self.kinds, self.rarity = weighted.profile, weighted.kinds, weighted.rarity
        self.matched = matched
        self.coverage = weighted.share_of(matched)

    def unmatched(self, kind: TermKind) -> list[str]:
        return [term for term, own in self.kinds.items() if own == kind and term not in self.matched]

    def runs(self, *, matched: bool) -> Iterator[range]:
        terms, start = self.profile.terms, 0
        for is_matched, run in groupby(terms, self.matched.__contains__):
            stop = start + len(list(run))
            if is_matched == matched:
                yield range(start, stop)
            start = stop

    @cached_property
    def gaps(self) -> list[Gap]:
        terms = ("", *self.profile.terms, "")
        return [Gap(run, terms[run.start], terms[run.stop + 1]) for run in self.runs(matched=False)]

    def rarest(self, places: range, kinds: Collection[str]) -> float:
        terms = self.profile.terms[places.start : places.stop]
        return max((self.rarity[term] for term in terms if self.kinds[term] in kinds), default=0)


class Pair:
    """`cosine` is of their vectors, or None without the embedding model."""

    def __init__(self, new: Weighted, earlier: Weighted, cosine: float | None) -> None:
        common = (term for term in new.kinds if term in earlier.kinds)
        self.shared = [term for term in common if not _is_of_another_series(term, new, earlier)]
        respelt = dict(_respellings(new, earlier))
        alike = {*self.shared, *respelt, *respelt.values()}
        namesakes = {*_namesakes(new, earlier, alike), *_namesakes(earlier, new, alike)}
        self.shared = [term for term in self.shared if term not in namesakes]
        self.new = Side(new, {*self.shared, *respelt})
        self.earlier = Side(earlier, {*self.shared, *respelt.values()})
        self.cosine = cosine

    def rarest_shared(self, *kinds: TermKind) -> float:
        terms = (term for term in self.new.matched if self.new.kinds[term] in kinds)
        return max((self.new.rarity[term] for term in terms), default=0)

    @cached_property
    def shared_periods(self) -> list[Window]:
        """Ranges that only meet, as one week's end and the next week's start, share nothing."""
        both = ((one, other) for one in self.new.profile.periods for other in self.earlier.profile.periods)
        return [
            common
            for one, other in both
            if (common := one.overlap(other)) and (common.days > 1 or 1 in (one.days, other.days))
        ]

    @property
    def has_other_period(self) -> bool:
        return bool(self.new.profile.periods and self.earlier.profile.periods and not self.shared_periods)

    @cached_property
    def rival_numbers(self) -> list[tuple[str, str]]:
        """Numbers of one length, or addresses, of which each request has its own."""
        return [
            (mine, theirs)
            for kind in (TermKind.IDENTIFIER, TermKind.ADDRESS)
            for mine in self.new.unmatched(kind)[:10]
            for theirs in self.earlier.unmatched(kind)[:10]
            if kind == TermKind.ADDRESS or len(mine) == len(theirs)
        ]

    @cached_property
    def swaps(self) -> list[tuple[Gap, Gap]]:
        """Where one request says one thing and the other another, between the same words."""
        theirs = {(gap.before, gap.after): gap for gap in self.earlier.gaps}
        return [(gap, other) for gap in self.new.gaps if (other := theirs.get((gap.before, gap.after)))]

    def swapped_names(self, mine: Gap, theirs: Gap) -> float:
        return min(self._names_in(mine, theirs))

    def _names_in(self, mine: Gap, theirs: Gap) -> tuple[float, float]:
        return self.new.rarest(mine.places, PARTICULARS), self.earlier.rarest(theirs.places, PARTICULARS)

    @property
    def quotes_one_record(self) -> bool:
        """Whether they share a rare number, and no other number or period tells them apart."""
        numbers = (term for term in self.shared if self.new.kinds[term] in NUMBERS)
        rare = (
            self.new.profile.as_written(term) for term in numbers if self.new.rarity[term] >= _RARE_NUMBER
        )
        has_rival = any(self.new.kinds[mine] == TermKind.IDENTIFIER for mine, _ in self.rival_numbers)
        return any(not Name.of(one).is_short for one in rare) and not has_rival and not self.has_other_period

    @property
    def is_refilled_form(self) -> bool:
        """Whether they are worded alike but for a name that says more than anything that they share."""
        if any(len(side.matched) < _SAME_WORDING * len(side.kinds) for side in (self.new, self.earlier)):
            return False
        telling = self.rarest_shared(*TermKind) + _CLEARLY_RARER
        return any(
            self.swapped_names(mine, theirs) >= NAMED and max(self._names_in(mine, theirs)) > telling
            for mine, theirs in self.swaps
        )

    def features(self) -> dict[str, float]:
        """What the learned weights are given."""
        number = self.rarest_shared(*NUMBERS)
        phrases, wording = self._phrases()
        found = {
            "coverage": max(self.new.coverage, self.earlier.coverage),
            "rarest_term": self.rarest_shared(TermKind.WORD, TermKind.DAY, *PARTICULARS),
            "further_details": sum(phrases[1:3]),
            "same_wording": log1p(wording),
            "same_number": number,
            "same_day": self.rarest_shared(TermKind.DAY),
            "other_period": self.has_other_period,
            "other_number": bool(self.rival_numbers),
            "number_not_found": not number and bool(self.new.unmatched(TermKind.IDENTIFIER)),
            "swapped_name": max((self.swapped_names(*swap) for swap in self.swaps), default=0),
            "rival_name": self._rival_name(),
        }
        return found if self.cosine is None else found | {"meaning": self.cosine}

    def _phrases(self) -> tuple[list[float], float]:
        """The rarity of each shared phrase, and the weight of the words that merely continue one.

        Five words of one long name, or of a form's wording, prove less than five separate details.
        """
        theirs, rarity = set(pairwise(self.earlier.profile.terms)), self.new.rarity
        phrases: list[float] = []
        continued: dict[tuple[str, str], float] = {}
        for before, term in pairwise(("", *self.new.profile.terms)):
            if (before, term) in theirs and phrases:
                phrases[-1] = max(phrases[-1], rarity[term])
                continued[before, term] = min(rarity[before], rarity[term]) ** 2
            elif term in self.new.matched:
                phrases.append(rarity[term])
        return sorted(set(phrases), reverse=True), sum(continued.values())

    def _rival_name(self) -> float:
        """As a swap, but the two names need share only the word before them or the word after."""

        def by_neighbour(side: Side) -> dict[tuple[int, str], float]:
            found: dict[tuple[int, str], float] = {}
            for gap in side.gaps:
                for neighbour in enumerate((gap.before, gap.after)):
                    found[neighbour] = max(found.get(neighbour, 0), side.rarest(gap.places, PARTICULARS))
            return found

        mine, theirs = by_neighbour(self.new), by_neighbour(self.earlier)
        return max((min(mine[key], theirs[key]) for key in mine.keys() & theirs if key[1]), default=0)


def _is_of_another_series(term: str, one: Weighted, other: Weighted) -> bool:
    is_number = one.kinds[term] in NUMBERS
    return is_number and not of_one_series(one.profile.as_written(term), other.profile.as_written(term))


def _respellings(one: Weighted, other: Weighted) -> Iterator[tuple[str, str]]:
    def own_words(side: Weighted, rest: Weighted) -> list[str]:
        long = (term for term in side.kinds if len(term) >= _SHORTEST_MISSPELT and term.isalpha())
        return [term for term in long if term not in rest.kinds]

    theirs = own_words(other, one)
    for term in own_words(one, other):
        if best := process.extractOne(term, theirs, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING):
            yield term, best[0]


def _namesakes(one: Weighted, other: Weighted, alike: set[str]) -> Iterator[str]:
    """The shared half of a two-word name whose other half differs: Dana Clark is not Beth Clark."""
    is_caseless = other.profile.text.islower()
    for name in one.two_word_names:
        for half in (0, 1):
            kept, changed = name[half], name[1 - half]
            if kept in alike and changed not in alike:
                rivals = (
                    words[1 - half] for words in other.profile.neighbours().values() if words[half] == kept
                )
                # Dan may be Daniel.
                others = [rival for rival in rivals if rival not in alike and rival[:3] != changed[:3]]
                if any(is_caseless or other.kinds[rival] == TermKind.NAME for rival in others):
                    yield kept
