"""The finder of "Asked before", over an index of its own.

Candidates, rarity and order all come from what supervisors published, so no answer can depend on a case.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from django.db import connection

from directive.engine.policy import Policy
from directive.in_force import in_force
from intake.api.public.library import visibility
from intake.api.public.library.models import LibraryIndex, Publication, PublicationTerm, PublishedFile
from intake.oversight.file_index.finding import contents_holding
from intake.oversight.precedents import nearest
from intake.triage.reading.meaning import Vector
from intake.triage.repeats import vectors
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.profile import TextProfile, profile_of
from intake.triage.repeats.ranking import Likeness, shortlist
from intake.triage.repeats.rarity import Rarity, Weighted

# Only so many are visited for each term and counted in all, so that the work does not grow with the library.
_LATEST_WITH_TERM = 100
_MOST_COUNTED = 1000
_MOST_TERMS = 40
_NEAREST_BY_SIGNS = 60
# A stranger loses little by a wrong suggestion, so less is asked of one than of a claim on a case.
_LEAST_SCORE = 0.2
_LEAST_COSINE = 0.42
_LEAST_COSINE_WITH_SCORE = 0.3
# What is further than this behind the best is noise beside it.
_REACH = 0.25

_signs = nearest.VectorCache(nearest.Block, Publication)


def profile_of_publication(publication: Publication, policy: Policy) -> TextProfile:
    profile = profile_of(publication.compared_text, publication.updated_at.date(), policy)
    return replace(profile, periods=(publication.window,)) if publication.window else profile


def index_terms(profile: TextProfile) -> list[str]:
    """Its terms, then its neighbours: in a large library each half of a name is common, and the whole not."""
    return list(dict.fromkeys([*profile.terms, *map(" ".join, pairwise(profile.terms))]))


def close_to(asked: TextProfile, *, is_search: bool = False) -> list[Publication]:
    """The closest first. In a search, one that has every word is always close."""
    index = LibraryIndex.current()
    if not (asked.terms and index.serial):
        return []
    embedder = index.embedder()
    vector = embedder.embed_and_forget(asked.text[: vectors.EMBEDDED_CHARACTERS]) if embedder else None
    with_term = _latest_with(index_terms(replace(asked, terms=asked.terms[:_MOST_TERMS])))
    total = Publication.objects.filter(visibility.unbarred()).values("pk")[:_MOST_COUNTED].count()
    rarity = Rarity({term: len(ids) for term, ids in with_term.items()}, total)
    by_meaning = {} if vector is None else _cosines(_nearest(vector, index), vector)
    by_terms = _term_scores(with_term, rarity, asked.kind_of())
    by_number = _holding_identifiers(asked)
    compared = _compared(
        asked, visibility.on_show({*shortlist(by_terms, by_meaning), *by_number}), rarity, vector
    )
    closeness = {one: _closeness(likeness) for one, likeness in compared.items()}
    sure = {
        one
        for one, likeness in compared.items()
        if one.pk in by_number or (is_search and likeness.pair.new.matched >= set(asked.terms))
    }
    least = max(closeness.values(), default=0) - _REACH
    close = [one for one, own in closeness.items() if one in sure or (own and own >= least)]
    return sorted(close, key=lambda one: (one not in sure, -closeness[one], -one.pk))


def _compared(
    asked: TextProfile, candidates: list[Publication], rarity: Rarity, vector: Vector | None
) -> dict[Publication, Likeness]:
    policy = in_force().policy
    profiles = {one: profile_of_publication(one, policy) for one in candidates}
    # The terms that were not asked for are counted among the candidates alone, which is near enough.
    among_candidates = Counter(term for one in profiles.values() for term in set(one.terms))
    rarity = Rarity({**among_candidates, **rarity.counts}, rarity.total)
    new, cosines = Weighted(asked, rarity), {} if vector is None else _cosines(candidates, vector)
    return {
        one: Likeness.of(Pair(new, Weighted(profile, rarity), cosines.get(one.pk)))
        for one, profile in profiles.items()
    }


def _closeness(likeness: Likeness) -> float:
    """0 if it is not worth showing. Meaning counts by itself too, for a record described in other words."""
    cosine = likeness.pair.cosine
    if cosine is None:
        return likeness.score if likeness.score >= _LEAST_SCORE else 0
    is_alike = likeness.score >= _LEAST_SCORE and cosine >= _LEAST_COSINE_WITH_SCORE
    return cosine + likeness.score / 4 if is_alike or cosine >= _LEAST_COSINE else 0


def _latest_with(terms: Sequence[str]) -> dict[str, list[int]]:
    """In one statement, which the ORM cannot write: SQLite allows no LIMIT on a part of a UNION."""
    marker = "\N{REPLACEMENT CHARACTER}"
    rows = PublicationTerm.objects.filter(visibility.unbarred("publication__"), term=marker)
    latest = rows.order_by("-publication").values("term", "publication")[:_LATEST_WITH_TERM]
    one_term, parameters = latest.query.sql_with_params()
    found: dict[str, list[int]] = {term: [] for term in terms}
    with connection.cursor() as cursor:
        cursor.execute(
            " UNION ALL ".join([f"SELECT * FROM ({one_term}) AS latest"] * len(terms)),
            [term if value == marker else value for term in terms for value in parameters],
        )
        for term, publication in cursor.fetchall():
            found[term].append(publication)
    return found


def _term_scores(
    with_term: Mapping[str, list[int]], rarity: Rarity, kinds: Mapping[str, str]
) -> dict[int, float]:
    scores: dict[int, float] = defaultdict(float)
    for term, ids in with_term.items():
        weight = rarity.of(term, kinds.get(term, "")) ** 2
        for publication in ids:
            scores[publication] += weight
    return scores


def _nearest(vector: Vector, index: LibraryIndex) -> Iterable[Publication]:
    blocks = _signs.blocks(index)
    distances = [vectors.sign_distances(vector, block.signs) for block in blocks]
    ids = nearest.closest(blocks, distances, _NEAREST_BY_SIGNS)
    return Publication.objects.filter(visibility.unbarred(), pk__in=ids).only("vector")


def _cosines(publications: Iterable[Publication], vector: Vector) -> dict[int, float]:
    stored = {one.pk: one.vector for one in publications if one.vector}
    return dict(zip(stored, vectors.cosines(list(stored.values()), vector), strict=True))


def _holding_identifiers(asked: TextProfile) -> Collection[int]:
    """Those with a file in which a number that was asked for stands."""
    files = PublishedFile.objects.filter(visibility.unbarred("publication__"))
    holding = files.filter(checksum__in=contents_holding(asked, among=files)).order_by("-publication")
    return set(holding.values_list("publication", flat=True)[:_MOST_TERMS])
