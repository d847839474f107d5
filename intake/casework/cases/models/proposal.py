from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q

from directive.engine.policy import Policy
from directive.engine.reconcile import Disposition
from directive.engine.scope import Box
from directive.models import Revision
from directive.priors_json import PriorEntry
from intake.casework.cases.models.case import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.reading import StoredReading
from intake.triage.assessment import ProposalJson
from priors.models import Prior

DISPOSITIONS = [disposition.value for disposition in Disposition]


class Proposal(NeverEdited):
    """What the engine made of a reading, with all that is needed to work it out again."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="proposals")
    reading = models.ForeignKey(StoredReading, models.PROTECT, related_name="proposals")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    rules_version = models.PositiveSmallIntegerField()
    received_on = models.DateField()
    route = models.CharField(max_length=10)
    disposition = models.CharField(max_length=20, blank=True)
    line: "models.JSONField[ProposalJson, ProposalJson]" = models.JSONField()
    # Which prior covers which part: [{<axis>: keys, "stretches": [{"from", "to", "priors"}]}].
    strips = models.JSONField(default=list)
    contests = models.JSONField(default=list)
    # What would have been sent again, had a doubt about the reading not stopped it. Only a replay reads this.
    held_back: "models.ManyToManyField[PriorSnapshot, Any]" = models.ManyToManyField(
        "PriorSnapshot", related_name="+"
    )

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(route="propose", disposition__in=DISPOSITIONS)
                | Q(route__in=["clarify", "refer"], disposition=""),
                name="disposition_only_when_proposed",
            )
        ]

    def __str__(self) -> str:
        return f"Proposal {self.pk}"

    @property
    def items(self) -> list[dict[str, Any]]:
        return list(self.line["reading"]["items"])

    @cached_property
    def policy(self) -> Policy:
        """As it then stood. A revision lists few matters, so it is told which others were named."""
        items = [item.stated for item in self.reading.reading.items]
        return self.revision.policy(
            key for item in items for key in (*item.matters, *item.exclude.get("matters", ()))
        )

    @cached_property
    def demand(self) -> list[Box]:
        return [Box.from_json(item) for item in self.items] if self.disposition else []

    @cached_property
    def residual(self) -> list[Box]:
        return [Box.from_json(box) for box in self.line["residual"]]

    @cached_property
    def touching(self) -> list["MatchedPrior"]:
        return list(self.matches.all())

    @property
    def reused(self) -> list["MatchedPrior"]:
        return [match for match in self.touching if not match.bars]

    @property
    def not_reusable(self) -> list["MatchedPrior"]:
        return [match for match in self.touching if match.bars]


class PriorSnapshot(models.Model):
    """A prior as it once stood. Every proposal that saw it so shares the one copy."""

    prior = models.ForeignKey(Prior, models.SET_NULL, null=True, related_name="snapshots")
    content = models.JSONField()

    def __str__(self) -> str:
        return f"Snapshot {self.pk}"


class WithSnapshots(models.Manager["MatchedPrior"]):
    def get_queryset(self) -> models.QuerySet["MatchedPrior"]:
        return super().get_queryset().select_related("prior_snapshot")


class MatchedPrior(models.Model):
    """A prior that touches a proposal, as it then stood."""

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="matches")
    prior = models.ForeignKey(Prior, models.SET_NULL, null=True, related_name="matches")
    reference = models.CharField(max_length=200)
    version = models.PositiveIntegerField()
    prior_snapshot = models.ForeignKey(PriorSnapshot, models.PROTECT, related_name="+", db_index=False)
    # Why it cannot be reused. Empty if it is.
    bars = models.JSONField(default=list)

    objects: ClassVar[WithSnapshots] = WithSnapshots()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["proposal", "reference"], name="prior_once_per_proposal")
        ]

    def __str__(self) -> str:
        return self.reference

    @property
    def snapshot(self) -> dict[str, Any]:
        return dict(self.prior_snapshot.content)

    @property
    def entry(self) -> PriorEntry:
        return PriorEntry.model_validate(self.snapshot)
