from django.db import models

from foia.accounts.models import User
from foia.storage import ChecksumField
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.searches.models.search import Search
from priors.models import Production


class FileStatus(models.TextChoices):
    UNREVIEWED = "unreviewed", "Internal: not yet reviewed"
    WHOLE = "whole", "Reviewed: releasable"
    REDACTED = "redacted", "Reviewed: releasable, with redactions"
    WITHHELD = "withheld", "Reviewed: withheld"
    WORKING = "working", "Internal: a working copy or note"


RELEASABLE = (FileStatus.WHOLE, FileStatus.REDACTED)
HELD_BACK = (FileStatus.REDACTED, FileStatus.WITHHELD)


class Withdrawal(NeverEdited):
    """A file taken back. Every row that points here is no longer served or sent."""

    checksum = models.CharField(max_length=64, db_index=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()
    # It had gone out, so every copy was withdrawn and every production holding it recalled.
    was_released = models.BooleanField()

    def __str__(self) -> str:
        return f"Withdrawal {self.pk}"


class HeldFile(models.Model):
    name = models.CharField(max_length=255)
    checksum = ChecksumField()
    size = models.PositiveBigIntegerField()
    withdrawal = models.ForeignKey(Withdrawal, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawal_id is not None


class CaseFile(HeldFile):
    """A file that an officer put on a case."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="files")
    # The search that found it. Without one it joins no production.
    search = models.ForeignKey(Search, models.PROTECT, null=True, related_name="files")
    status = models.CharField(max_length=10, choices=FileStatus, default=FileStatus.UNREVIEWED)
    # The name that the officer chose for it to go out under. If empty, the desk proposes one.
    release_name = models.CharField(max_length=255, blank=True, db_default="")
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def is_releasable(self) -> bool:
        return self.status in RELEASABLE


class ProductionFile(HeldFile):
    """A file that was released, and goes out again with its production."""

    production = models.ForeignKey(Production, models.PROTECT, related_name="files")
    # Its production was recalled only because another of its files was withdrawn.
    is_spared = models.BooleanField(default=False, db_default=False)


class Inspection(models.Model):
    """What a file was found to hide. See intake.casework.searches.inspection."""

    checksum = models.CharField(max_length=64, primary_key=True)
    findings = models.JSONField()

    def __str__(self) -> str:
        return f"Inspection of {self.checksum}"


class Clearance(NeverEdited):
    """Somebody examined a stopped file and said that it may go out. The reason is in the audit trail."""

    checksum = models.CharField(max_length=64, db_index=True)
    # The key of the Stop that it answers.
    stop = models.CharField(max_length=100)
    # None if it was given on a prior's page.
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Clearance {self.pk}"
