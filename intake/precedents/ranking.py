"""Bring the candidates by keyword and by meaning to one order, and leave out what is not close."""

from collections import defaultdict
from dataclasses import dataclass

from intake.precedents import nearest, vectors
from intake.precedents.filters import Filters
from intake.precedents.gist import Gist
from intake.precedents.keywords import Keywords
from intake.precedents.models import Entry, Progress
from intake.precedents.roots import roots_in
from intake.reading.meaning import Embedder, Vector, load_embedder

MOST_WORDS = 40
# A score is the cosine, plus this for holding every word of the query.
_WORDS_WORTH = 0.15
# What scores further than this behind the best is noise beside it.
_REACH = 0.25


@dataclass(frozen=True)
class Bar:
    """What counts as close. An entry with every word of the query always does."""

    # The score that the best must reach for any to be close, and that the rest must reach.
    best: float
    rest: float
    # Where there is no vector to compare, the share of the words that an entry must hold.
    share: float


@dataclass(frozen=True)
class Match:
    """A case or a prior."""

    case_id: int | None
    prior_id: int | None


@dataclass(frozen=True)
class Ranking:
    matches: list[Match]
    roots: frozenset[str]
    by_meaning: bool


@dataclass(frozen=True)
class _Candidate:
    match: Match
    share: float
    cosine: float | None

    @property
    def score(self) -> float:
        return (self.cosine or 0) + _WORDS_WORTH * self.share


def rank(gist: Gist, filters: Filters, bar: Bar, *, other_than: int | None = None) -> Ranking:
    """`other_than` is the number of a case to leave out."""
    progress, roots = Progress.current(), roots_in(gist.text)[:MOST_WORDS]
    embedder = _embedder_for(progress)
    vector = gist.vector(embedder) if embedder and roots else None
    found = _candidates(Keywords(roots, progress), vector, filters, progress)
    if other_than:
        found = [one for one in found if one.match.case_id != other_than]
    best = max((one.score for one in found), default=0)
    lowest = max(bar.rest, best - _REACH) if best >= bar.best else bar.best

    def is_close(one: _Candidate) -> bool:
        return one.share == 1 or (one.share >= bar.share if one.cosine is None else one.score >= lowest)

    close = sorted(filter(is_close, found), key=lambda one: (one.share < 1, -one.score))
    return Ranking(list(dict.fromkeys(one.match for one in close)), frozenset(roots), embedder is not None)


def _embedder_for(progress: Progress) -> Embedder | None:
    embedder = load_embedder()
    is_another = embedder and progress.model_sample and not vectors.made_by(embedder, progress.model_sample)
    return None if is_another else embedder


def _candidates(
    keywords: Keywords, vector: Vector | None, filters: Filters, progress: Progress
) -> list[_Candidate]:
    """The newest first."""
    ids = keywords.candidates(filters)
    if vector is not None:
        ids |= nearest.candidates(vector, filters, progress)
    entries = Entry.objects.filter(pk__in=ids).order_by("-pk")
    rows = list(entries.values_list("pk", "case", "prior", "words", "vector"))
    stored = {pk: own for pk, *_, own in rows if own}
    cosines = {}
    if vector is not None:
        cosines = dict(zip(stored, vectors.cosines(list(stored.values()), vector), strict=True))
    # A query's words may be divided between a request and the reasons for its decisions.
    words: dict[Match, str] = defaultdict(str)
    for _, case_id, prior_id, own_words, _ in rows:
        words[Match(case_id, prior_id)] += f" {own_words}"
    matches = ((pk, Match(case_id, prior_id)) for pk, case_id, prior_id, *_ in rows)
    return [_Candidate(match, keywords.share_in(words[match]), cosines.get(pk)) for pk, match in matches]
