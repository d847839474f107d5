from django.db import models
from django.urls import reverse

from foia.storage import ChecksumField
from intake.casework.cases.models import Case


class ArrivedFile(models.Model):
    """The file that a request came in, byte for byte, or one of its attachments."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="arrived_files")
    name = models.CharField(max_length=200)
    checksum = ChecksumField()
    size = models.PositiveBigIntegerField()
    is_attachment = models.BooleanField(default=False)
    # What a mail said that was not taken as the request.
    cover_note = models.TextField(blank=True)
    # Sentences for the officer, where the text or the date was not simply there to be read.
    notes = models.JSONField(default=list)
    # A sentence for each part that is not in the case's text. Every reader's reading asks about these.
    unread = models.JSONField(default=list)
    message_id = models.CharField(max_length=250, blank=True, db_index=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("arrived_file", args=[self.case.reference, self.pk])
