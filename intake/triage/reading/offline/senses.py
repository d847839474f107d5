"""Which term a phrase means: by the words it shares with the term's wording, and by the embedding model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from intake.triage.reading.english import Phrase, families, listed
from intake.triage.reading.meaning import Embedder, Vector
from intake.triage.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, SMALL_WORDS, UNSURE
from intake.triage.reading.offline.record_words import LISTING
from intake.triage.reading.words import forms_of, root

# What a shared word counts for, by where the term uses it.
_IN_NAME, _IN_DESCRIPTION, _RELATED = 1.0, 0.8, 0.45
# The share of that which passes to the words of its family, from a sign of the family and from a member.
_FROM_SIGN, _FROM_MEMBER = 0.8, 0.5
# Shared words, weighed against the model's likeness of two phrases, which runs from 0 to 1.
_WORD_WORTH, _MOST_WORDS, _WITHOUT_MODEL = 0.4, 1.6, 1.6
# Below this likeness, two single words have nothing to do with each other.
_UNRELATED = 0.4
_LONGEST_PHRASE = 4
_MOST_NEW_WORDS, _MOST_NAMES = 6, 8
_IDLE = SMALL_WORDS | listed("any_record", "surely_offices") | {"staff", "people"}


@dataclass(frozen=True)
class Wording:
    key: str
    names: tuple[str, ...]
    description: str
    related: tuple[str, ...] = ()

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(forms_of(" ".join((*self.names, self.description))))


@dataclass(frozen=True)
class Fit:
    key: str = ""
    score: float = 0.0
    # What shared words count for: 1 for one word of the term's own name.
    words: float = 0.0
    # How far behind the second choice is.
    margin: float = 0.0
    second: str = ""

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(key for key in (self.key, self.second) if key)

    @property
    def sure(self) -> float:
        if self.margin > 0.12 and self.score > 0.42:
            return LIKELY
        return SHAKY if self.margin > 0.04 else UNSURE

    @property
    def likeness(self) -> float:
        """The part of the score that the model gave."""
        return self.score - _worth(self.words)


class Senses:
    """The terms of one axis. `idle` are words that say nothing of which term is meant."""

    def __init__(
        self, wordings: Sequence[Wording], embedder: Embedder | None, idle: Iterable[str] = ()
    ) -> None:
        self._wordings = wordings
        self._embedder = embedder
        self._idle = _IDLE | set(idle)
        weights: dict[Phrase, dict[int, float]] = defaultdict(dict)
        for index, wording in enumerate(wordings):
            for phrase, weight in _weighted(wording, self._idle):
                weights[phrase][index] = max(weight, weights[phrase].get(index, 0))
        self._weights = {phrase: _shared_out(by_term) for phrase, by_term in weights.items()}
        self._own_roots = {root(form) for one in wordings for form in one.forms - self._idle}
        self._known = {
            phrase[0]
            for phrase, by_term in weights.items()
            if len(phrase) == 1 and max(by_term.values()) > 0.5
        }

    def knows(self, form: str) -> bool:
        """Whether a word belongs to some term's wording, or to a family that the wording is a sign of."""
        return root(form) in self._known

    def says(self, form: str) -> bool:
        """Whether some term's own wording has this word, in any of its forms."""
        return root(form) in self._own_roots

    def uses(self, key: str, form: str) -> bool:
        """Whether one term's own wording has this word."""
        return any(one.key == key and form in one.forms for one in self._wordings)

    def fit(self, phrase: str, forms: Sequence[str]) -> Fit:
        """The best term for a phrase, of which `forms` are the words that count."""
        if not self._wordings:
            return Fit()
        words = np.zeros(len(self._wordings))
        # "Staffing" is a topic, and "staff" has the same root.
        for piece in dict.fromkeys(_pieces([root(form) if form != "staff" else form for form in forms])):
            for index, weight in self._weights.get(piece, {}).items():
                words[index] += weight
        scores = np.array([_worth(one) for one in words])
        scores = (
            scores + self._likeness(self._embedder, phrase, forms)
            if self._embedder
            else scores * _WITHOUT_MODEL
        )
        ranks = (scores + self._nearest_wording(self._embedder, phrase)) / 2 if self._embedder else scores
        best, *others = np.argsort(-ranks)[:2]
        second = self._wordings[others[0]].key if others else ""
        margin = ranks[best] - (ranks[others[0]] if others else 0)
        return Fit(self._wordings[best].key, float(scores[best]), float(words[best]), float(margin), second)

    def _likeness(self, embedder: Embedder, phrase: str, forms: Sequence[str]) -> Vector:
        """Of the phrase to each term, and of each word that no list knows to the term's nearest word."""
        likeness: Vector = (self._phrase_vectors @ embedder.embed(phrase)).mean(axis=1)
        new = [form for form in forms if form.isalpha() and form not in EMPTY_WORDS and not self.knows(form)]
        for form in new[:_MOST_NEW_WORDS]:
            nearest = [(vectors @ embedder.embed(form)).max() for vectors in self._word_vectors]
            likeness += np.maximum(np.array(nearest) - _UNRELATED, 0)
        return likeness

    def _nearest_wording(self, embedder: Embedder, phrase: str) -> Vector:
        """Of the phrase to each term's nearest name, and to the nearest thing that its description lists."""
        wanted = embedder.embed(phrase)
        return np.array([sum((some @ wanted).max() for some in pair) for pair in self._wording_vectors])

    @cached_property
    def _wording_vectors(self) -> list[tuple[Vector, Vector]]:
        described = ([piece.strip() for piece in LISTING.split(one.description)] for one in self._wordings)
        return [
            (
                self._embed(one.names[:_MOST_NAMES]),
                self._embed([*filter(None, pieces)][:_MOST_NAMES] or one.names[:1]),
            )
            for one, pieces in zip(self._wordings, described, strict=True)
        ]

    @cached_property
    def _phrase_vectors(self) -> Vector:
        return np.array(
            [
                self._embed(
                    [f"{', '.join(one.names[:4])}. {one.description}", one.description or one.names[0]]
                )
                for one in self._wordings
            ]
        )

    @cached_property
    def _word_vectors(self) -> list[Vector]:
        return [self._embed(sorted(one.forms - self._idle) or one.names[:1]) for one in self._wordings]

    def _embed(self, texts: Sequence[str]) -> Vector:
        assert self._embedder
        return np.array([self._embedder.embed(text) for text in texts])


def _worth(words: float) -> float:
    return _WORD_WORTH * min(words, _MOST_WORDS + 0.1 * words)


def _pieces(roots: Sequence[str]) -> Iterator[Phrase]:
    for start in range(len(roots)):
        for end in range(start + 1, min(len(roots), start + _LONGEST_PHRASE) + 1):
            yield tuple(roots[start:end])


def _weighted(wording: Wording, idle: frozenset[str]) -> Iterator[tuple[Phrase, float]]:
    sources = [
        *((name, _IN_NAME) for name in wording.names),
        (wording.description, _IN_DESCRIPTION),
        *((text, _RELATED) for text in wording.related),
    ]
    for text, weight in sources:
        forms = forms_of(text)
        yield from (((root(form),), weight) for form in forms if form not in idle)
        pieces = set(_pieces([root(form) for form in forms])) - {(root(form),) for form in idle & set(forms)}
        for signs, members in _rooted_families():
            share = _FROM_SIGN if signs & pieces else _FROM_MEMBER if members & pieces else 0
            yield from ((member, weight * share) for member in members if share)


@cache
def _rooted_families() -> list[tuple[frozenset[Phrase], frozenset[Phrase]]]:
    def rooted(phrases: Iterable[Phrase]) -> frozenset[Phrase]:
        return frozenset(tuple(map(root, phrase)) for phrase in phrases)

    return [(rooted(family.signs), rooted(family.members)) for family in families("subjects")]


def _shared_out(weights: dict[int, float]) -> dict[int, float]:
    """A word that several terms use says less for each, and least for those that use it loosely."""
    most = max(weights.values())
    ties = sum(weight == most for weight in weights.values())
    return {index: weight * (weight / most) ** 2 / ties**0.5 for index, weight in weights.items()}
