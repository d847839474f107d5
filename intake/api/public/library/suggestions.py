"""From a stranger's words to the published records that may already answer them.

It is the finder of "Asked before", over an index of its own. Candidates, rarity and order all come from what
supervisors wrote for the public, so no answer can depend on a case. The words are neither stored nor logged.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from django.db import connection

from directive import wording
from directive.engine.days import Window, subtract
from directive.in_force import in_force
from intake.api.public.library import standing
from intake.api.public.library.models import LibraryIndex, Publication, PublicationTerm, PublishedFile
from intake.casework.features.models import Feature
from intake.oversight.file_index.finding import contents_holding
from intake.oversight.precedents import nearest
from intake.triage.reading.meaning import Vector
from intake.triage.repeats import vectors
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.profile import TextProfile, profile_of
from intake.triage.repeats.ranking import Likeness, shortlist
from intake.triage.repeats.rarity import Rarity, Weighted

MOST_SUGGESTED = 3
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


@dataclass(frozen=True)
class Suggestion:
    id: int
    url: str
    title: str
    description: str
    # Such as "2023 to June 2024". Each of these three may be empty.
    covers: str
    leaves_out: str
    # The days that were asked for and that it lacks.
    days_left_out: str

    @property
    def only_the_rest(self) -> str:
        """To add to the request of somebody who takes these records and wants what is left."""
        days = f" I need only {self.days_left_out}." if self.days_left_out else ""
        return f"Leave out what is already published as “{self.title}”.{days}"


def suggestions_for(text: str, most: int = MOST_SUGGESTED) -> list[Suggestion]:
    """The best first."""
    if not Feature.PUBLIC_LIBRARY.is_on:
        return []
    office = in_force()
    asked = profile_of(text, office.today(), office.policy)
    found = _close_to(asked)[:most] if asked.terms else []
    return [_suggestion(one, asked.periods) for one in found]


def profile_of_publication(publication: Publication) -> TextProfile:
    profile = profile_of(publication.compared_text, publication.updated_at.date(), in_force().policy)
    return replace(profile, periods=(publication.window,)) if publication.window else profile


def index_terms(profile: TextProfile) -> list[str]:
    """Its terms, then its neighbours: in a large library each half of a name is common, and the whole not."""
    return list(dict.fromkeys([*profile.terms, *map(" ".join, pairwise(profile.terms))]))


def _close_to(asked: TextProfile) -> list[Publication]:
    index = LibraryIndex.current()
    embedder = index.embedder()
    vector = embedder.embed_and_forget(asked.text[: vectors.EMBEDDED_CHARACTERS]) if embedder else None
    with_term = _latest_with(_searched_terms(asked))
    counts = {term: len(ids) for term, ids in with_term.items()}
    total = Publication.objects.filter(standing.unbarred()).values("pk")[:_MOST_COUNTED].count()
    by_meaning = {} if vector is None else _cosines(_nearest(vector, index), vector)
    by_number = _holding_identifiers(asked)
    by_terms = _term_scores(with_term, Rarity(counts, total), asked.kind_of())
    candidates = standing.on_show({*shortlist(by_terms, by_meaning), *by_number})
    profiles = {one: profile_of_publication(one) for one in candidates}
    # The terms that were not asked for are counted among the candidates alone, which is near enough.
    rarity = Rarity(
        {**Counter(term for one in profiles.values() for term in set(one.terms)), **counts}, total
    )
    cosines = {} if vector is None else _cosines(candidates, vector)
    new = Weighted(asked, rarity)
    closeness = {
        one: _closeness(Likeness.of(Pair(new, Weighted(profile, rarity), cosines.get(one.pk))))
        for one, profile in profiles.items()
    }
    least = max(closeness.values(), default=0) - _REACH
    close = [one for one, own in closeness.items() if one.pk in by_number or (own and own >= least)]
    return sorted(close, key=lambda one: (one.pk not in by_number, -closeness[one], -one.pk))


def _closeness(likeness: Likeness) -> float:
    """0 if it is not worth showing. Meaning counts by itself too, for a record described in other words."""
    cosine = likeness.pair.cosine
    if cosine is None:
        return likeness.score if likeness.score >= _LEAST_SCORE else 0
    is_alike = likeness.score >= _LEAST_SCORE and cosine >= _LEAST_COSINE_WITH_SCORE
    return cosine + likeness.score / 4 if is_alike or cosine >= _LEAST_COSINE else 0


def _searched_terms(asked: TextProfile) -> list[str]:
    """Of a long text, the opening."""
    return index_terms(replace(asked, terms=asked.terms[:_MOST_TERMS]))


def _latest_with(terms: Sequence[str]) -> dict[str, list[int]]:
    """In one statement, which the ORM cannot write: SQLite allows no LIMIT on a part of a UNION."""
    marker = "\N{REPLACEMENT CHARACTER}"
    rows = PublicationTerm.objects.filter(standing.unbarred("publication__"), term=marker)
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
    return Publication.objects.filter(standing.unbarred(), pk__in=ids).only("vector")


def _cosines(publications: Iterable[Publication], vector: Vector) -> dict[int, float]:
    stored = {one.pk: one.vector for one in publications if one.vector}
    return dict(zip(stored, vectors.cosines(list(stored.values()), vector), strict=True))


def _holding_identifiers(asked: TextProfile) -> Collection[int]:
    """Those with a file in which a number that was asked for stands."""
    files = PublishedFile.objects.filter(standing.unbarred("publication__"))
    holding = files.filter(checksum__in=contents_holding(asked, among=files)).order_by("-publication")
    return set(holding.values_list("publication", flat=True)[:_LATEST_WITH_TERM])


def _suggestion(publication: Publication, asked: Sequence[Window]) -> Suggestion:
    lacking = subtract(list(asked), [publication.window]) if publication.window else []
    return Suggestion(
        publication.pk,
        publication.get_absolute_url(),
        publication.title,
        publication.description,
        publication.covers,
        publication.leaves_out,
        wording.listed(map(wording.round_period, lacking)),
    )
