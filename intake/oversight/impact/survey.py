"""List the decisions that would now come out differently, with who received what."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from directive.in_force import in_force
from intake.casework.cases.models import Basis, Decision
from intake.casework.searches.models import Search
from intake.oversight.impact.replay import ChangedOutcome, DecisionReplay, TrialChange

MOST_EXAMINED = 1_000
_CHUNK = 100


@dataclass(frozen=True)
class Impact:
    decision: Decision
    difference: ChangedOutcome

    @property
    def is_blocked(self) -> bool:
        """Its case is still open, and can send nothing until it is decided again."""
        case = self.decision.case
        return self.difference.sends_too_much and case.is_open and case.decision_id == self.decision.pk


@dataclass(frozen=True)
class Survey:
    impacts: list[Impact]
    # Where it stopped, if older decisions have yet to be examined.
    stopped_at: int | None = None

    @property
    def blocked(self) -> list[Impact]:
        return [impact for impact in self.impacts if impact.is_blocked]

    @property
    def digest(self) -> str:
        """Changes with the list, so that a form can say which one was seen."""
        found = [(impact.decision.pk, impact.difference) for impact in self.impacts]
        return hashlib.sha256(repr(found).encode()).hexdigest()[:16]


def survey(
    decisions: QuerySet[Decision], most_found: int | None = None, supposed: TrialChange | None = None
) -> Survey:
    """Newest first, and only so far as one page load allows."""
    supposed, impacts = supposed or TrialChange(in_force(), {}), []
    ids = list(decisions.order_by("-pk").values_list("pk", flat=True)[: MOST_EXAMINED + 1])
    for decision in _loaded(ids[:MOST_EXAMINED]):
        if found := DecisionReplay(decision, supposed).difference():
            impacts.append(Impact(decision, found))
        if decision.pk != ids[-1] and (len(impacts) == most_found or decision.pk in ids[MOST_EXAMINED - 1 :]):
            return Survey(impacts, decision.pk)
    return Survey(impacts)


def with_releases(impacts: Sequence[Impact]) -> Sequence[Impact]:
    """Load what went out on each case, in a fixed number of queries."""
    decisions = [impact.decision for impact in impacts]
    prefetch_related_objects(
        decisions, "case__decision", "case__releases__files", "case__releases__resends__production__priors"
    )
    return impacts


def _loaded(ids: Sequence[int]) -> Iterator[Decision]:
    decisions = (
        Decision.objects.filter(pk__in=ids)
        .select_related("case__erasure", "author", "proposal__reading", "superseded_by")
        .defer("case__text", "proposal__strips")
        .prefetch_related(
            Prefetch("bases", Basis.objects.select_related("prior__production")),
            Prefetch("searches", Search.objects.filter(covered_by__isnull=False).distinct()),
            "searches__covered_by__production",
            "proposal__matches",
            "case__closings__origins",
        )
    )
    return decisions.order_by("-pk").iterator(_CHUNK)
