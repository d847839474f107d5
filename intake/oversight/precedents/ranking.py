"""Bring the candidates by keyword and by meaning to one order, and leave out what is not close."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import inf

from intake.oversight.precedents import nearest
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.gist import Gist
from intake.oversight.precedents.keywords import Keywords
from intake.oversight.precedents.models import Entry, Progress
from intake.oversight.precedents.roots import roots_in
from intake.triage.reading.meaning import Embedder, Vector, load_embedder
from intake.triage.repeats import vectors

MOST_WORDS = 40
# So many candidates are compared with the query word by word. They are chosen by the cosine, plus this for
# holding every word.
_COMPARED = 30
_SHARE_WORTH = 0.15
# What scores further than this behind the best is noise beside it.
_REACH = 0.3


@dataclass(frozen=True)
class Bar:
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
    roots: str
    wording: str
    cosine: float | None
    share: float
    # The same as the share, until the entry is compared word by word.
    likeness: float

    @property
    def score(self) -> float:
        return (self.cosine or 0) + self.likeness


def rank(gist: Gist, filters: Filters, bar: Bar, *, other_than: int | None = None) -> Ranking:
    """`other_than` is the number of a case to leave out."""
    progress, words = Progress.current(), dict(list(roots_in(gist.text).items())[:MOST_WORDS])
    keywords, embedder = Keywords(words, progress), _embedder_for(progress)
    vector = gist.vector(embedder) if embedder and words else None
    found = _candidates(keywords, vector, filters, progress)
    if other_than:
        found = [one for one in found if one.match.case_id != other_than]
    if embedder:
        found = _compared(found, keywords, embedder)
    close = sorted(_close(found, bar), key=lambda one: (one.share < 1, -one.score))
    return Ranking(list(dict.fromkeys(one.match for one in close)), frozenset(words), embedder is not None)


def _compared(found: list[_Candidate], keywords: Keywords, embedder: Embedder) -> list[_Candidate]:
    """One vector blurs a text's details. Word by word, "rodent" finds "rats" however much else is said."""
    found = sorted(found, key=lambda one: -(one.cosine or 0) - _SHARE_WORTH * one.share)
    return [
        *(
            replace(one, likeness=keywords.likeness_to(one.roots, one.wording, embedder))
            for one in found[:_COMPARED]
        ),
        *found[_COMPARED:],
    ]


def _close(found: list[_Candidate], bar: Bar) -> list[_Candidate]:
    best = max((one.score for one in found if (one.cosine or 0) >= bar.cosine), default=0)
    lowest = max(bar.rest, best - _REACH) if best >= bar.best else inf
    return [
        one
        for one in found
        if one.share == 1 or (one.share >= bar.share if one.cosine is None else one.score >= lowest)
    ]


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
    rows = list(entries.values_list("pk", "case", "prior", "words", "wording", "vector"))
    stored = {pk: own for pk, *_, own in rows if own}
    cosines = {}
    if vector is not None:
        cosines = dict(zip(stored, vectors.cosines(list(stored.values()), vector), strict=True))
    # A query's words may be divided between a request and the reasons for its decisions.
    roots: dict[Match, str] = defaultdict(str)
    for _, case_id, prior_id, own_roots, *_ in rows:
        roots[Match(case_id, prior_id)] += f" {own_roots}"
    found = []
    for pk, case_id, prior_id, _, wording, _ in rows:
        match = Match(case_id, prior_id)
        share = keywords.share_in(roots[match])
        found.append(_Candidate(match, roots[match], wording, cosines.get(pk), share, likeness=share))
    return found
