"""Find repeats within a list of requests, with no database: the work of `foia repeats`."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from intake.triage.reading.meaning import Embedder
from intake.triage.repeats import vectors
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.profile import TextProfile
from intake.triage.repeats.ranking import shortlist, term_score
from intake.triage.repeats.rarity import Rarity, Weighted

# Only so many requests are visited for each term, so that the work for one does not grow with the log.
_LATEST_WITH_TERM = 100
_NEAREST_BY_SIGNS = 50


class MemoryIndex:
    """Holds a log's requests, oldest first. `add` each in turn."""

    def __init__(self, profiles: Sequence[TextProfile], embedder: Embedder | None) -> None:
        self._profiles, self._embedder = profiles, embedder
        self._rarity = Rarity(Counter(term for one in profiles for term in set(one.terms)), len(profiles))
        self._with_term: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._vectors: list[bytes] = []
        self._signs: NDArray[np.uint64] | None = None

    def add(self, place: int, *, compare: bool = True) -> list[tuple[int, Pair]]:
        """Index the next request, and pair it with the earlier ones that are worth comparing."""
        profile = self._profiles[place]
        if self._embedder:
            self._add_vector(place, vectors.of_request(profile.text, self._embedder))
        pairs = self._pairs(place) if compare else []
        for term in set(profile.terms):
            self._with_term[term].append(place)
        return pairs

    def _add_vector(self, place: int, vector: bytes) -> None:
        signs = vectors.signs(vectors.matrix([vector]))[0]
        if self._signs is None:
            self._signs = np.zeros((len(signs), len(self._profiles)), np.uint64)
        self._signs[:, place] = signs
        self._vectors.append(vector)

    def _pairs(self, place: int) -> list[tuple[int, Pair]]:
        new = Weighted(self._profiles[place], self._rarity)
        chosen = shortlist(self._by_terms(new), self._cosines(place, self._nearest(place)))
        cosines = self._cosines(place, chosen)
        return [
            (one, Pair(new, Weighted(self._profiles[one], self._rarity), cosines.get(one))) for one in chosen
        ]

    def _by_terms(self, new: Weighted) -> dict[int, float]:
        found: dict[int, float] = defaultdict(float)
        for term, weight in new.search_weights().items():
            for place in self._with_term.get(term, ())[-_LATEST_WITH_TERM:]:
                found[place] += weight
        return {place: term_score(weight, self._profiles[place].terms) for place, weight in found.items()}

    def _nearest(self, place: int) -> list[int]:
        if self._signs is None or place <= _NEAREST_BY_SIGNS:
            return list(range(place))
        distances = vectors.sign_distances(vectors.unpacked(self._vectors[place]), self._signs[:, :place])
        return list(np.argpartition(distances, _NEAREST_BY_SIGNS)[:_NEAREST_BY_SIGNS].tolist())

    def _cosines(self, place: int, others: list[int]) -> dict[int, float]:
        if not self._vectors:
            return {}
        stored = [self._vectors[other] for other in others]
        return dict(zip(others, vectors.cosines(stored, vectors.unpacked(self._vectors[place])), strict=True))
