"""Asked before: a request's earlier ones, from the index. Nothing here writes, or touches a proposal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from directive.engine.policy import Policy
from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.oversight.precedents import keywords, nearest
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.history import Asked, imported_rows
from intake.oversight.precedents.models import Entry, IndexState, NotTheSame, Word
from intake.triage.reading.meaning import Vector
from intake.triage.repeats import vectors
from intake.triage.repeats.pair import Pair
from intake.triage.repeats.profile import MOST_CHARACTERS, TextProfile, profile_of
from intake.triage.repeats.ranking import Likeness, best, shortlist, term_score
from intake.triage.repeats.rarity import Rarity, Weighted
from priors.models import Prior

# The worker may not have reached the last few cases, so they are compared as they stand.
_LATEST_CASES = 10
_COMMON_TERMS = 2
_TERMS_AT_ONCE = 10_000


@dataclass(frozen=True, kw_only=True)
class Earlier(Asked):
    likeness: Likeness

    @property
    def relation(self) -> str:
        return self.likeness.relation

    @property
    def shared(self) -> list[str]:
        return self.likeness.shared

    @property
    def differs(self) -> list[str]:
        return self.likeness.differs


@dataclass(frozen=True)
class Candidate:
    asked: Asked
    vector: vectors.Stored | None = None


def earlier_requests(case: Case) -> list[Earlier]:
    """At most five, the best first."""
    return Lookup.for_case(case).listed


def compare_with(case: Case, other: Case | Prior) -> Earlier:
    """A prior is compared by the request that it answered. With none, `case` and `row` are None."""
    lookup = Lookup.for_case(case)
    if isinstance(other, Case):
        asked = Asked.of_case(other, lookup.policy)
    elif row := imported_rows().filter(prior=other).first():
        asked = Asked.of_row(row)
    elif origin := other.production.origins.last():
        asked = Asked.of_case(origin.closing.case, lookup.policy)
    else:
        profile = profile_of(other.subject, other.production.produced_on, lookup.policy, other.reference)
        return Earlier(other.subject, likeness=lookup.likenesses([(profile, None)])[0])
    stored = asked.entries().values_list("request_vector", flat=True).first()
    return lookup.compare([Candidate(asked, stored)])[0]


class Lookup:
    """One request against all history."""

    def __init__(self, asked: Asked, policy: Policy) -> None:
        self.asked, self.policy = asked, policy
        self._state = IndexState.current()
        self.profile = asked.profile(policy)
        self._own = asked.entries().values("request_text", "request_vector").first()

    @classmethod
    def for_case(cls, case: Case) -> "Lookup":
        policy = in_force().policy
        return cls(Asked.of_case(case, policy), policy)

    @cached_property
    def compared(self) -> list[Earlier]:
        """The whole shortlist, oldest first, without what an officer has ruled out."""
        if self.asked.case and self.asked.case.is_erased:
            return []
        ruled_out = {one.key for one in self.ruled_out}
        found = [one for one in (*self._indexed(), *self._unindexed()) if one.asked.key not in ruled_out]
        return self.compare(sorted(found, key=lambda one: one.asked.day))

    @cached_property
    def listed(self) -> list[Earlier]:
        return [self.compared[place] for place, _ in best(enumerate(one.likeness for one in self.compared))]

    @cached_property
    def ruled_out(self) -> list[Asked]:
        if not (case := self.asked.case):
            return []
        links = NotTheSame.objects.filter(Q(case=case) | Q(earlier_case=case)).order_by("pk")
        return [
            Asked("", link.earlier_case if link.case == case else link.case, link.earlier_row)
            for link in links.select_related("case", "earlier_case", "earlier_row")
        ]

    def compare(self, candidates: list[Candidate]) -> list[Earlier]:
        found = self.likenesses([(one.asked.profile(self.policy), one.vector) for one in candidates])
        return [
            Earlier(one.asked.text, one.asked.case, one.asked.row, likeness=likeness)
            for one, likeness in zip(candidates, found, strict=True)
        ]

    def likenesses(self, others: list[tuple[TextProfile, vectors.Stored | None]]) -> list[Likeness]:
        rarity = self._rarity([self.profile, *(profile for profile, _ in others)])
        new = Weighted(self.profile, rarity)
        return [
            Likeness.of(Pair(new, Weighted(profile, rarity), self._cosine(stored)))
            for profile, stored in others
        ]

    @cached_property
    def _vector(self) -> Vector | None:
        own, text = self._own, self.asked.text[:MOST_CHARACTERS]
        if own and own["request_vector"] and own["request_text"] == text:
            return vectors.unpacked(own["request_vector"])
        embedder = self._state.embedder() if self._state.serial else None
        return vectors.unpacked(vectors.of_request(text, embedder)) if embedder else None

    def _cosine(self, stored: vectors.Stored | None) -> float | None:
        return vectors.cosines([stored], self._vector)[0] if stored and self._vector is not None else None

    def _rarity(self, profiles: Iterable[TextProfile]) -> Rarity:
        terms = list({term for profile in profiles for term in profile.terms})
        counts: dict[str, int] = {}
        for start in range(0, len(terms), _TERMS_AT_ONCE):
            some = Word.objects.filter(term__in=terms[start : start + _TERMS_AT_ONCE])
            counts.update(some.values_list("term", "requests"))
        if not self._own:
            counts |= {term: counts.get(term, 0) + 1 for term in self.profile.terms}
        return Rarity(counts, self._state.requests + (not self._own))

    def _earlier_entries(self) -> QuerySet[Entry]:
        """For a case, whatever the desk had when it was entered, and whatever was received before it."""
        number, row = self.asked.key
        if number:
            return Entry.objects.filter(
                Q(row__isnull=False) | Q(case__lt=number) | Q(day__lt=self.asked.day), is_request=True
            ).exclude(case=number)
        same_day = Q(day=self.asked.day, row__lt=row)
        return Entry.objects.filter(Q(day__lt=self.asked.day) | same_day, is_request=True)

    def _indexed(self) -> list[Candidate]:
        if not self._state.requests:
            return []
        weights = Weighted(self.profile, self._rarity([self.profile])).search_weights()
        counts = dict(Word.objects.filter(term__in=list(weights)).values_list("term", "entries"))
        ids = keywords.candidates(counts, self._earlier_entries(), _COMMON_TERMS)
        if self._vector is not None:
            filters = Filters(is_request=True, last=None if self.asked.case else self.asked.day)
            ids |= nearest.candidates(self._vector, filters, self._state)
        by_terms, stored = {}, {}
        found = self._earlier_entries().filter(pk__in=ids)
        for pk, joined, vector in found.values_list("pk", "request_terms", "request_vector"):
            terms = joined.split()
            if shared := sum(weights.get(term, 0) for term in terms):
                by_terms[pk] = term_score(shared, terms)
            if vector:
                stored[pk] = vector
        cosines = vectors.cosines(list(stored.values()), self._vector) if self._vector is not None else []
        return self._load(shortlist(by_terms, dict(zip(stored, cosines, strict=False))), stored)

    def _load(self, ids: list[int], stored: dict[int, vectors.Stored]) -> list[Candidate]:
        entries = Entry.objects.filter(pk__in=ids).order_by("pk")
        found = list(entries.values_list("pk", "case", "row", "request_text"))
        cases = Case.objects.defer("text").in_bulk([case for _, case, _, _ in found if case])
        rows = imported_rows().in_bulk([row for _, _, row, _ in found if row])
        return [
            Candidate(Asked(text, cases.get(case), rows.get(row)), stored.get(pk))
            for pk, case, row, text in found
            if case in cases or row in rows
        ]

    def _unindexed(self) -> list[Candidate]:
        if not (case := self.asked.case):
            return []
        latest = Case.objects.filter(number__range=(case.number - _LATEST_CASES, case.number - 1))
        waiting = latest.filter(~Exists(Entry.objects.filter(case=OuterRef("pk"))), erasure=None)
        others = waiting.select_related("proposal__reading").order_by("number")
        return [Candidate(Asked.of_case(other, self.policy)) for other in others]
