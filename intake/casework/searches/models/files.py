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


class CaseFile(HeldFile):
    """A file that an officer put on a case."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="files")
    # The search that found it. Without one it joins no production.
    search = models.ForeignKey(Search, models.PROTECT, null=True, related_name="files")
    status = models.CharField(max_length=10, choices=FileStatus, default=FileStatus.UNREVIEWED)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)


class ProductionFile(HeldFile):
    """A file that was released, and goes out again with its production."""

    production = models.ForeignKey(Production, models.PROTECT, related_name="files")
