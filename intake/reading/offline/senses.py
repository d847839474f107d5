"""Which term a phrase means: by the words it shares with the term's wording, and by the embedding model."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from intake.reading.english import Phrase, families, listed
from intake.reading.meaning import Embedder, Vector
from intake.reading.offline.mentions import LIKELY, SHAKY, SMALL_WORDS, UNSURE
from intake.reading.words import forms_of, root

_IN_NAME, _IN_DESCRIPTION, _RELATED = 1.0, 0.8, 0.45
_BY_FAMILY = 0.8
_WORD_WORTH = 0.4
_MOST_WORDS = 1.6
_LONGEST_PHRASE = 4
_IDLE = (
    SMALL_WORDS
    | listed("any_record")
    | {"staff", "office", "department", "unit", "division", "team", "people"}
)


@dataclass(frozen=True)
class Wording:
    key: str
    names: tuple[str, ...]
    description: str
    related: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fit:
    key: str = ""
    score: float = 0.0
    # The part of the score that shared words gave: 1 for one word of the term's own name.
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
    def __init__(
        self, wordings: Sequence[Wording], embedder: Embedder | None, idle: Iterable[str] = ()
    ) -> None:
        self._wordings = wordings
        self._embedder = embedder
        ignored = _IDLE | set(idle)
        weights: dict[Phrase, dict[int, float]] = defaultdict(dict)
        for index, wording in enumerate(wordings):
            for phrase, weight in _weighted(wording, ignored):
                weights[phrase][index] = max(weight, weights[phrase].get(index, 0))
        self._weights = {phrase: _shared_out(by_term) for phrase, by_term in weights.items()}

    def knows(self, form: str) -> bool:
        return (root(form),) in self._weights

    def uses(self, key: str, form: str) -> bool:
        """Whether a term's own wording has this word."""
        wordings = (one for one in self._wordings if one.key == key)
        return any(form in forms_of(" ".join((*one.names, one.description))) for one in wordings)

    def fit(self, phrase: str, forms: Sequence[str]) -> Fit:
        """The best term for a phrase, of which `forms` are the words that count."""
        if not self._wordings:
            return Fit()
        words = np.zeros(len(self._wordings))
        for piece in dict.fromkeys(_pieces([root(form) for form in forms])):
            if piece == ("staf",) and not {"staffing", "staffed"} & set(forms):
                continue
            for index, weight in self._weights.get(piece, {}).items():
                words[index] += weight
        scores = np.array([_worth(one) for one in words])
        if self._embedder:
            scores += (self._vectors @ self._embedder.embed(phrase)).mean(axis=1)
        else:
            scores *= 1.6
        best, *others = np.argsort(-scores)[:2]
        second = self._wordings[others[0]].key if others else ""
        margin = scores[best] - (scores[others[0]] if others else 0)
        return Fit(self._wordings[best].key, float(scores[best]), float(words[best]), float(margin), second)

    @cached_property
    def _vectors(self) -> Vector:
        assert self._embedder
        embed = self._embedder.embed
        return np.array(
            [
                [
                    embed(f"{', '.join(one.names[:4])}. {one.description}"),
                    embed(one.description or one.names[0]),
                ]
                for one in self._wordings
            ]
        )


def _worth(words: float) -> float:
    return _WORD_WORTH * min(words, _MOST_WORDS + 0.1 * words)


def _pieces(roots: Sequence[str]) -> Iterator[Phrase]:
    for start in range(len(roots)):
        for end in range(start + 1, min(len(roots), start + _LONGEST_PHRASE) + 1):
            yield tuple(roots[start:end])


def _weighted(wording: Wording, ignored: frozenset[str]) -> Iterator[tuple[Phrase, float]]:
    sources = [
        *((name, _IN_NAME) for name in wording.names),
        (wording.description, _IN_DESCRIPTION),
        *((text, _RELATED) for text in wording.related),
    ]
    for text, weight in sources:
        forms = forms_of(text)
        yield from (((root(form),), weight) for form in forms if form not in ignored)
        pieces = set(_pieces([root(form) if form not in ignored else form for form in forms]))
        for family in families("subjects"):
            if any(tuple(map(root, sign)) in pieces for sign in family.signs):
                yield from ((tuple(map(root, member)), weight * _BY_FAMILY) for member in family.members)


def _shared_out(weights: dict[int, float]) -> dict[int, float]:
    """A word that several terms use says less for each, and least for those that use it loosely."""
    most = max(weights.values())
    ties = sum(weight == most for weight in weights.values())
    return {index: weight * (weight / most) ** 2 / ties**0.5 for index, weight in weights.items()}
