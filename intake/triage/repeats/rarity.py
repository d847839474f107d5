"""How much a term says in this office's log. One that every request uses says nothing."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import log

from intake.triage.repeats.profile import TermKind, TextProfile

# A short log is treated as part of one this much longer, in which ordinary words are fairly common.
_UNSEEN_REQUESTS = 200
_UNSEEN_USES: dict[str, float] = {TermKind.WORD: 2.0, TermKind.NAME: 0.5}
_WORTH: dict[str, float] = {
    TermKind.WORD: 1,
    TermKind.NAME: 1.3,
    TermKind.DAY: 1.3,
    TermKind.ADDRESS: 2,
    TermKind.IDENTIFIER: 2,
    TermKind.REFERENCE: 0,
}
_MOST_SEARCHED = 60


@dataclass(frozen=True)
class Rarity:
    # How many requests have each term, of `total`.
    counts: Mapping[str, int]
    total: int

    def of(self, term: str, kind: str) -> float:
        """From 0 to 1."""
        total = self.total + _UNSEEN_REQUESTS
        share = (self.counts.get(term, 0) + _UNSEEN_USES.get(kind, 0)) / total
        # Rarest is 1 in 500 at a thousand requests, and 1 in 5,000 at a hundred thousand.
        rarest = (250 * total) ** -0.5
        return log(min(share + rarest, 1)) / log(rarest)


class Weighted:
    """A profile whose terms have been weighed against the log."""

    def __init__(self, profile: TextProfile, rarity: Rarity) -> None:
        self.profile = profile
        self.kinds = profile.kind_of()
        self.two_word_names = profile.two_word_names()
        self.rarity = {term: rarity.of(term, kind) for term, kind in self.kinds.items()}
        self.weights = {term: self.rarity[term] ** 2 * _WORTH[kind] for term, kind in self.kinds.items()}

    def share_of(self, terms: Collection[str]) -> float:
        """How much of its weight these terms hold, from 0 to 1."""
        held = sum(weight for term, weight in self.weights.items() if term in terms)
        return held and held / sum(self.weights.values())

    def search_weights(self) -> dict[str, float]:
        """What it is worth to find each term in another request, the most first."""
        weights = ((term, weight or _WORTH[TermKind.IDENTIFIER]) for term, weight in self.weights.items())
        return dict(sorted(weights, key=lambda pair: -pair[1])[:_MOST_SEARCHED])
