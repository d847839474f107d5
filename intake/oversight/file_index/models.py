"""All of it is derived from the stored files, and is written again if its tables are emptied."""

from django.db import models
from django.db.models import Q

from intake.triage.repeats.terms import LONGEST_TERM


class IndexedFile(models.Model):
    """One for each content, however many cases and productions hold it."""

    # Not a ChecksumField, which would keep the file from being erased.
    checksum = models.CharField(max_length=64, primary_key=True)
    is_read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["checksum"], condition=Q(is_read=False), name="file_to_read")]

    def __str__(self) -> str:
        return self.checksum


class FileIdentifier(models.Model):
    file = models.ForeignKey(IndexedFile, models.CASCADE, related_name="identifiers")
    term = models.CharField(max_length=LONGEST_TERM)
    written = models.CharField(max_length=LONGEST_TERM)
    # The first pages that have it. Empty for a kind of file that has no pages.
    pages = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["term", "id"], name="file_identifier_by_term")]

    def __str__(self) -> str:
        return self.written


class TrailPosition(models.Model):
    """The last audit event that the index takes account of."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    event = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_file_index_position")]

    def __str__(self) -> str:
        return f"Files indexed up to event {self.event}"

    @classmethod
    def current(cls) -> int:
        return cls.objects.values_list("event", flat=True).first() or 0
