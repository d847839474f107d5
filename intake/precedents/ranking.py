"""Bring the candidates by keyword and by meaning to one order, and leave out what is not close."""

from dataclasses import dataclass

from intake.precedents import nearest, vectors
from intake.precedents.filters import Filters
from intake.precedents.keywords import Keywords
from intake.precedents.models import Progress
from intake.precedents.roots import roots_in
from intake.reading.meaning import load_embedder

MOST_WORDS = 40
# What holding every word of the query adds to the cosine.
_WORDS_WORTH = 0.3


@dataclass(frozen=True)
class Bar:
    """What counts as close: a score, or with no vector to compare, a share of the words."""

    score: float
    share: float


@dataclass(frozen=True)
class Match:
    """A case or a prior, by its best entry."""

    case_id: int | None
    prior_id: int | None


@dataclass(frozen=True)
class Ranking:
    matches: list[Match]
    roots: frozenset[str]
    by_meaning: bool


def rank(text: str, filters: Filters, bar: Bar) -> Ranking:
    progress, embedder, roots = Progress.current(), load_embedder(), roots_in(text)[:MOST_WORDS]
    if embedder and progress.model_sample and not vectors.made_by(embedder, progress.model_sample):
        embedder = None
    if not roots:
        return Ranking([], frozenset(), embedder is not None)
    keywords, vector = Keywords(roots, progress), embedder.embed(text) if embedder else None
    ids = keywords.candidates(filters)
    if vector is not None:
        ids |= nearest.candidates(vector, filters, progress)
    rows = list(filters.entries().filter(pk__in=ids).values_list("pk", "case", "prior", "words", "vector"))
    stored = {pk: own for pk, *_, own in rows if own}
    cosines = (
        {} if vector is None else dict(zip(stored, vectors.cosines([*stored.values()], vector), strict=True))
    )
    close = []
    for pk, case_id, prior_id, words, _ in rows:
        share = keywords.share_in(words)
        score = cosines.get(pk, 0) + _WORDS_WORTH * share
        if share == 1 or (score >= bar.score if pk in cosines else share >= bar.share):
            close.append((share == 1, score, pk, Match(case_id, prior_id)))
    best_first = (match for *_, match in sorted(close, reverse=True))
    return Ranking(list(dict.fromkeys(best_first)), frozenset(roots), embedder is not None)
