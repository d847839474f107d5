"""What each word of a request is doing, by a small learned head on the embedding model.

`make train` learns its weights from tests/corpus. It is a two-way recurrent network, run here with NumPy.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Literal, get_args

import numpy as np

from intake.triage.reading.meaning import DIMENSIONS, Embedder, Vector
from intake.triage.reading.words import Word

Tag = Literal[
    "ask",  # the rest of the request: "please send all"
    "nothing",  # courtesy, fees, format, why
    "requester",
    "site",  # a matter or a subject
    "documents",
    "people",
    "keywords",
    "limit",
    "more",  # asks for more, in a way that no value can state
    "topics",
    "custodians",
    "record_types",
    "period",
    "body",  # held by another body
]
TAGS: tuple[Tag, ...] = get_args(Tag)
Weights = Mapping[str, Vector]

_SENTENCE_ENDS = re.compile(r"\n|[a-z0-9)]{3}[.?!] ", re.IGNORECASE)
_MOST_WORDS_AT_ONCE = 80


@dataclass(frozen=True)
class Tagging:
    """For each word, the chance of each tag, and the chance that it opens a new phrase."""

    chances: Vector
    opens: Vector
    # The likeliest run of tags, in which a name seldom changes its kind half-way.
    tags: Sequence[Tag]


def tag(meanings: Vector, features: list[list[int]], weights: Weights | None = None) -> Tagging:
    weights = weights or _weights()
    written = np.array([weights["features"][slots].sum(axis=0) for slots in features])
    state = np.maximum(meanings @ weights["meaning"] + written, 0)
    state = np.hstack([state, _lstm(state, weights, "ahead"), _lstm(state[::-1], weights, "back")[::-1]])
    scores = state @ weights["out"] + weights["out_bias"]
    odds = np.exp(scores[:, :-1] - scores[:, :-1].max(axis=1, keepdims=True))
    chances, opens = odds / odds.sum(axis=1, keepdims=True), _sigmoid(scores[:, -1])
    return Tagging(chances, opens, _likeliest(chances, opens))


def _likeliest(chances: Vector, opens: Vector) -> list[Tag]:
    """Viterbi: any tag but `ask` either goes on from the word before, or opens a phrase."""
    same = np.eye(len(TAGS), dtype=bool)
    best, steps = np.ones(len(TAGS)), []
    for here, opening in zip(chances, opens.clip(0.01, 0.99), strict=True):
        moves = np.where(same, max(opening, 1 - opening), opening)
        moves[:, 0] = 1 - opening
        paths = best[:, None] * moves
        steps.append(paths.argmax(axis=0))
        best = paths.max(axis=0) * here
        best /= best.sum()
    path = [int(best.argmax())]
    for step in steps[:0:-1]:
        path.append(step[path[-1]])
    return [TAGS[index] for index in reversed(path)]


def meanings_of(text: str, words: Sequence[Word], embedder: Embedder | None) -> Vector:
    """Each word's vector in its sentence. Without the model they are zero, as in some of the training."""
    if not embedder:
        return np.zeros((len(words), DIMENSIONS), np.float32)
    return np.vstack([embedder.embed_words(sentence) for sentence in _sentences(text, words)])


def _sentences(text: str, words: Sequence[Word]) -> Iterator[tuple[str, ...]]:
    edges = [*(word.start for word in words), len(text)]
    sentence: list[str] = []
    for start, end in pairwise(edges):
        word = text[start:end][:60]  # with the punctuation after it
        sentence.append(word.strip().lower())
        if end == edges[-1] or len(sentence) == _MOST_WORDS_AT_ONCE or _SENTENCE_ENDS.search(word):
            yield tuple(sentence)
            sentence = []


def _lstm(inputs: Vector, weights: Weights, way: str) -> Vector:
    recurrent = weights[f"{way}_hidden"]
    width = len(recurrent)
    hidden, cell = np.zeros((2, width), np.float32)
    outputs = np.empty((len(inputs), width), np.float32)
    for index, given in enumerate(inputs @ weights[f"{way}_input"] + weights[f"{way}_bias"]):
        gates = given + hidden @ recurrent
        admit, keep, _, show = _sigmoid(gates).reshape(4, width)
        cell = keep * cell + admit * np.tanh(gates[2 * width : 3 * width])
        outputs[index] = hidden = show * np.tanh(cell)
    return outputs


def _sigmoid(scores: Vector) -> Vector:
    chances: Vector = 0.5 + 0.5 * np.tanh(0.5 * scores)
    return chances


@cache
def _weights() -> Weights:
    with files(__package__).joinpath("tagger.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
