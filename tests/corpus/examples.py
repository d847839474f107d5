"""The corpus as training examples for the tagger, each also with other names, neighbours and capitals."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from intake.triage.reading.cleaning import clean
from intake.triage.reading.dates.points import Calendar
from intake.triage.reading.meaning import load_embedder
from intake.triage.reading.offline.features import features_of
from intake.triage.reading.offline.tagger import TAGS, meanings_of
from intake.triage.reading.offline.tagging import named_sheet
from intake.triage.reading.offline.vocabulary import Vocabulary
from tests.corpus.requests import Piece

TAG_NAMES = {
    "": "ask",
    "n": "nothing",
    "me": "requester",
    "m": "site",
    "s": "site",
    "d": "documents",
    "p": "people",
    "k": "keywords",
    "l": "limit",
    "x": "more",
    "t": "topics",
    "c": "custodians",
    "r": "record_types",
    "w": "period",
    "o": "body",
}
UNLABELLED = -100
_ONE_MORE = (
    "Also _.",
    "And _ too.",
    "Likewise _.",
    "Plus _, please.",
    "Same for _.",
    "Or rather _.",
    "Add _.",
)
_CASES = (str.upper, str.lower, lambda text: re.sub(r"\b[a-z](?=\w\w)", lambda one: one[0].upper(), text))


@dataclass(frozen=True)
class Example:
    office: str
    meanings: np.ndarray
    features: np.ndarray
    tags: np.ndarray
    opens: np.ndarray


class RememberingEmbedder:
    """Variants of a request share most of their sentences."""

    def __init__(self):
        self.embed_words = lru_cache(maxsize=None)(load_embedder().embed_words)


def examples_of(offices, variants, seed=0):
    chance, embedder = random.Random(seed), RememberingEmbedder()
    spare = _spare_words(offices)
    for office in offices:
        vocabulary = Vocabulary(office.policy, load_embedder())
        for request in office.requests:
            yield _example(office, request, vocabulary, embedder)
            for _ in range(variants):
                yield _example(office, _varied(request, spare, chance), vocabulary, embedder)


def _spare_words(offices):
    spare = defaultdict(list)
    for office in offices:
        spare["more"] += office.more
        spare["nothing"] += office.nothing
        for piece in (piece for request in office.requests for piece in request.pieces):
            spare[piece.tag].append(piece.words)
    spare["s"] += [words for words in spare["m"] if words.istitle()]
    spare["n"] = [words for words in spare["n"] if re.fullmatch(r"[A-Z].{20,}[.?!]", words)]
    return spare


def _varied(request, spare, chance):
    def renamed(piece):
        if piece.tag in ("s", "p", "d", "k", "me") and chance.random() < (0.3 if piece.tag == "me" else 0.6):
            return replace(piece, words=chance.choice(spare[piece.tag]))
        if piece.tag == "m" and chance.random() < 0.25:
            return replace(piece, tag="s", words=chance.choice(spare["s"]))
        return piece

    request = replace(request, pieces=tuple(map(renamed, request.pieces)))
    if request.route == "propose":
        for kind, tag, share in (("more", "x", 0.4), ("nothing", "n", 0.35), ("n", "n", 0.15)):
            if chance.random() < share:
                request = request.with_sentence(chance.choice(spare[kind]), tag)
    if request.route == "propose" and chance.random() < 0.06:
        before, after = chance.choice(_ONE_MORE).split("_")
        request = request.with_sentence(before, "x", Piece(chance.choice(spare["s"]), "s"), Piece(after))
    if chance.random() < 0.15:
        request = replace(
            request, pieces=(Piece(chance.choice(spare["n"]), "n"), Piece(" "), *request.pieces)
        )
    if chance.random() < 0.2:
        recased = chance.choice(_CASES)
        request = replace(
            request, pieces=tuple(replace(one, words=recased(one.words)) for one in request.pieces)
        )
    return request


def _example(office, request, vocabulary, embedder):
    pieces = [replace(piece, words=clean(piece.words).text) for piece in request.pieces]
    text = "".join(piece.words for piece in pieces)
    sheet, periods = named_sheet(text, vocabulary, Calendar(request.received, office.policy))
    tags, opens = np.zeros((2, len(sheet.words)), np.int64)
    start = 0
    for piece in pieces:
        run = sheet.indexes(start, start := start + len(piece.words))
        if piece.tag and run:
            tags[run.start : run.stop], opens[run.start] = TAGS.index(TAG_NAMES[piece.tag]), 1
    if request.route == "clarify":  # The words at issue are often left untagged.
        tags[tags == 0] = UNLABELLED
    slots = features_of(sheet, periods, vocabulary)
    features = np.zeros((len(slots), max(map(len, slots))), np.int16)
    for row, some in zip(features, slots, strict=True):
        row[: len(some)] = some
    return Example(
        office.name, meanings_of(text, sheet.words, embedder).astype(np.float16), features, tags, opens
    )
