from django.db import models
from django.db.models import F, Q

from directive.engine.scope import Box
from directive.wording import DISPOSITION_NAMES
from foia.accounts.models import User
from intake.casework.cases.models.case import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.proposal import DISPOSITIONS, Proposal
from priors.models import Prior


class Kind(models.TextChoices):
    CONFIRM = "confirm", "Confirmed"
    OVERRIDE = "override", "Overridden"
    AS_WRITTEN = "as_written", "Searched as written"
    FROM_PRIOR = "from_prior", "Answered from an earlier request"
    TOGETHER = "together", "Worked together"
    CLARIFY = "clarify", "Asked the requester"
    REFER = "refer", "Referred"


class Decision(NeverEdited):
    case = models.ForeignKey(Case, models.PROTECT, related_name="decisions")
    proposal = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="decisions")
    author = models.ForeignKey(User, models.PROTECT, related_name="decisions")
    kind = models.CharField(max_length=10, choices=Kind)
    disposition = models.CharField(max_length=20, blank=True)
    residual = models.JSONField(default=list)
    # Why it was overridden, what was asked, or why it was referred.
    reason = models.TextField(blank=True)
    referred_to = models.CharField(max_length=300, blank=True)
    # The case whose search it waits for.
    joins = models.ForeignKey(Case, models.PROTECT, null=True, related_name="joined_by")
    # Why it takes no effect until a supervisor upholds it. Empty if it needs none.
    waits_because = models.TextField(blank=True)
    supersedes = models.OneToOneField("self", models.PROTECT, null=True, related_name="superseded_by")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["kind", "id"], name="decision_kind")]
        constraints = [
            models.CheckConstraint(
                condition=Q(
                    kind__in=[Kind.CONFIRM, Kind.OVERRIDE, Kind.AS_WRITTEN, Kind.FROM_PRIOR],
                    disposition__in=DISPOSITIONS,
                    proposal__isnull=False,
                )
                | Q(kind__in=[Kind.CLARIFY, Kind.REFER], disposition="")
                | Q(kind=Kind.TOGETHER, disposition="", joins__isnull=False),
                name="decision_fits_its_kind",
            ),
            models.CheckConstraint(
                condition=~Q(kind__in=[Kind.OVERRIDE, Kind.CLARIFY], reason=""),
                name="decision_has_its_reason",
            ),
            models.CheckConstraint(
                condition=~Q(kind=Kind.REFER, referred_to=""), name="referral_names_a_body"
            ),
        ]

    def __str__(self) -> str:
        if self.kind == Kind.REFER:
            return f"Referred to {self.referred_to}"
        if self.kind == Kind.TOGETHER:
            return f"Worked together with {self.joins}"
        if self.kind == Kind.AS_WRITTEN:
            return "To be searched as written"
        if self.kind == Kind.FROM_PRIOR:
            return f"{'Partly answered' if self.residual else 'Answered'} from an earlier request"
        name = DISPOSITION_NAMES.get(self.disposition)
        return f"{self.get_kind_display()}: {name}" if name else self.get_kind_display()

    @property
    def is_as_written(self) -> bool:
        """Its searches go by the requester's words, so their scope proves nothing and covers nothing."""
        return self.kind in (Kind.AS_WRITTEN, Kind.FROM_PRIOR)

    @property
    def reused(self) -> list[Prior]:
        """The priors to send again. In a list, prefetch "bases__prior"."""
        return [basis.prior for basis in self.bases.all() if basis.sent_again]

    @property
    def residual_boxes(self) -> list[Box]:
        return [Box.from_json(box) for box in self.residual]


class Basis(models.Model):
    """A prior that a decision rests on, which therefore cannot be deleted."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="bases")
    prior = models.ForeignKey(Prior, models.PROTECT, related_name="bases")
    version = models.PositiveIntegerField()
    sent_again = models.BooleanField()

    class Meta:
        verbose_name = "decision's basis"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["decision", "prior"], name="prior_once_per_decision")]

    def __str__(self) -> str:
        return f"{self.decision.case} rests on {self.prior}"


class Verdict(NeverEdited):
    """A supervisor's answer to a decision."""

    decision = models.OneToOneField(Decision, models.PROTECT, related_name="verdict")
    supervisor = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Copied here so that the database itself can refuse a self-review.
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    upheld = models.BooleanField()
    comment = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(supervisor=F("decided_by")), name="nobody_reviews_their_own"),
            models.CheckConstraint(condition=~Q(upheld=False, comment=""), name="sending_back_says_why"),
        ]

    def __str__(self) -> str:
        return "Upheld" if self.upheld else "Sent back"
