"""Bring the candidates by keyword and by meaning to one order, and leave out what is not close."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import inf

from intake.oversight.precedents import nearest
from intake.oversight.precedents.embedding_input import EmbeddingInput
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.keywords import Keywords
from intake.oversight.precedents.models import Entry, IndexState
from intake.triage.reading.meaning import Embedder, Vector
from intake.triage.repeats import vectors
from intake.triage.repeats.terms import terms_in

MOST_WORDS = 40
# So many candidates are compared with the query word by word. They are chosen by the cosine, plus this for
# holding every word.
_COMPARED = 30
_SHARE_WORTH = 0.15
# What scores further than this behind the best is noise beside it.
_REACH = 0.3


@dataclass(frozen=True)
class Thresholds:
    """What counts as close. An entry with every word of the query always does."""

    # Nothing is close unless one entry reaches both this cosine and this score.
    cosine: float
    best: float
    # The score that the rest must then reach.
    rest: float
    # Where there is no vector to compare, the share of the words that an entry must hold.
    share: float


@dataclass(frozen=True)
class Match:
    """A case, a prior, or an imported row that made no prior."""

    case_id: int | None
    prior_id: int | None
    row_id: int | None


@dataclass(frozen=True)
class Ranking:
    matches: list[Match]
    terms: frozenset[str]
    by_meaning: bool


@dataclass(frozen=True)
class _Candidate:
    match: Match
    terms: str
    wording: str
    cosine: float | None
    share: float
    # The same as the share, until the entry is compared word by word.
    likeness: float

    @property
    def score(self) -> float:
        return (self.cosine or 0) + self.likeness


def rank(
    query: EmbeddingInput, filters: Filters, least: Thresholds, *, other_than: int | None = None
) -> Ranking:
    """`other_than` is the number of a case to leave out."""
    state, words = IndexState.current(), dict(list(terms_in(query.text).items())[:MOST_WORDS])
    keywords, embedder = Keywords(words, state), state.embedder()
    vector = query.vector(embedder) if embedder and words else None
    found = _candidates(keywords, vector, filters, state)
    if other_than:
        found = [one for one in found if one.match.case_id != other_than]
    if embedder:
        found = _compared(found, keywords, embedder)
    close = sorted(_close(found, least), key=lambda one: (one.share < 1, -one.score))
    return Ranking(list(dict.fromkeys(one.match for one in close)), frozenset(words), embedder is not None)


def _compared(found: list[_Candidate], keywords: Keywords, embedder: Embedder) -> list[_Candidate]:
    """One vector blurs a text's details. Word by word, "rodent" finds "rats" however much else is said."""
    found = sorted(found, key=lambda one: -(one.cosine or 0) - _SHARE_WORTH * one.share)
    return [
        *(
            replace(one, likeness=keywords.likeness_to(one.terms, one.wording, embedder))
            for one in found[:_COMPARED]
        ),
        *found[_COMPARED:],
    ]


def _close(found: list[_Candidate], least: Thresholds) -> list[_Candidate]:
    best = max((one.score for one in found if (one.cosine or 0) >= least.cosine), default=0)
    lowest = max(least.rest, best - _REACH) if best >= least.best else inf
    return [
        one
        for one in found
        if one.share == 1 or (one.share >= least.share if one.cosine is None else one.score >= lowest)
    ]


def _candidates(
    keywords: Keywords, vector: Vector | None, filters: Filters, state: IndexState
) -> list[_Candidate]:
    """The newest first."""
    ids = keywords.candidates(filters.entries())
    if vector is not None:
        ids |= nearest.candidates(vector, filters, state)
    entries = Entry.objects.filter(pk__in=ids).order_by("-pk")
    rows = list(entries.values_list("pk", "case", "prior", "row", "words", "wording", "vector"))
    stored = {pk: own for pk, *_, own in rows if own}
    cosines = {}
    if vector is not None:
        cosines = dict(zip(stored, vectors.cosines(list(stored.values()), vector), strict=True))
    matches = {pk: Match(case, prior, None if prior else row) for pk, case, prior, row, *_ in rows}
    # A query's words may be divided between a request and the reasons for its decisions.
    terms: dict[Match, str] = defaultdict(str)
    for pk, *_, own_terms, _, _ in rows:
        terms[matches[pk]] += f" {own_terms}"
    found = []
    for pk, *_, wording, _ in rows:
        match = matches[pk]
        share = keywords.share_in(terms[match])
        found.append(_Candidate(match, terms[match], wording, cosines.get(pk), share, likeness=share))
    return found
