from django.db import models
from django.db.models import Q

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.cases.models.updatable import Updatable

MOST_MONTHS = 1200


class RetentionPeriod(models.Model):
    """The one row that says how long an ended case keeps its details. Until it exists, none is erased."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    months = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_retention_period")]

    def __str__(self) -> str:
        years, odd = divmod(self.months, 12)
        count, unit = (years, "year") if years and not odd else (self.months, "month")
        return f"{count} {unit}{'' if count == 1 else 's'}"


class Erasure(NeverEdited):
    case = models.OneToOneField(Case, models.PROTECT, primary_key=True, related_name="erasure")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # How many names that seemed personal the admin chose to keep.
    names_kept = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Erasure of {self.case}"


class DiscardedFile(models.Model):
    """A stored file that is yet to be removed. The row outlives a crash, so the file cannot."""

    # No ChecksumField, which would keep the file in use and put it in backups.
    checksum = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.checksum


class LegalHold(Updatable):
    """While it stands, nothing of the case is erased."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="legal_holds")
    reason = models.TextField()
    placed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    placed_at = models.DateTimeField(auto_now_add=True)
    lifted_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    lifted_at = models.DateTimeField(null=True)
    lifted_because = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Legal hold on {self.case}"
