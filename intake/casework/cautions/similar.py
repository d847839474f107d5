"""Overrides of requests that asked for some of the same records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from textwrap import shorten

from django.db.models import Exists, OuterRef
from django.urls import reverse

from directive.engine.scope import Box
from directive.wording import DISPOSITION_NAMES
from intake.casework.cases.models import Basis, Decision, Kind, Proposal
from intake.casework.cautions.alerts import CautionEvidence

LATEST_OVERRIDES = 200
MOST_SHOWN = 3


@dataclass(frozen=True)
class Override:
    case_id: int
    reference: str
    proposed: str
    decided: str
    reason: str
    demand: list[Box]


def overrides_near(proposals: Sequence[Proposal]) -> list[Override]:
    """Those that still stand, newest first: the latest of all, and the latest on the same priors."""
    standing = Decision.objects.filter(kind=Kind.OVERRIDE, superseded_by=None).exclude(verdict__upheld=False)
    latest = standing.order_by("-pk").values("pk")
    priors = {match.prior_id for proposal in proposals for match in proposal.touching}
    # Asked of each override and not of each prior: a popular prior has far more decisions than overrides.
    shares_one = Exists(Basis.objects.filter(decision=OuterRef("pk"), prior__in=priors))
    of_all, on_priors = (
        Decision.objects.filter(pk__in=some[:LATEST_OVERRIDES]).order_by().values("pk")
        for some in (latest, latest.filter(shares_one))
    )
    # A union, as with "or" PostgreSQL reads every decision, case and proposal.
    rows = Decision.objects.filter(pk__in=of_all.union(on_priors)).order_by("-pk")
    return [
        Override(case_id, reference, proposed, decided, reason, [Box.from_json(item) for item in items])
        for case_id, reference, proposed, decided, reason, items in rows.values_list(
            "case_id",
            "case__reference",
            "proposal__disposition",
            "disposition",
            "reason",
            "proposal__line__reading__items",
        )
    ]


def similar_overrides(proposal: Proposal, overrides: Sequence[Override]) -> Iterator[CautionEvidence]:
    similar = (
        other
        for other in overrides
        if other.case_id != proposal.case_id
        and any(ours.overlap(theirs) for ours in proposal.demand for theirs in other.demand)
    )
    for other in islice(similar, MOST_SHOWN):
        quotation = f": {shorten(other.reason, 240, placeholder='…')}"
        yield CautionEvidence(
            f"asked for some of the same records. “{DISPOSITION_NAMES[other.proposed]}” was overridden to "
            f"“{DISPOSITION_NAMES[other.decided]}”{quotation}",
            other.reference,
            reverse("case", args=[other.reference]),
            quotation,
        )
