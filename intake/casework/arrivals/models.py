from django.db import models
from django.urls import reverse

from foia.accounts.models import User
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


class InferredRequester(models.Model):
    """Details that were worked out from a request's text, which may have taken them from the wrong line."""

    case = models.OneToOneField(Case, models.PROTECT, related_name="inferred_requester")
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)

    def __str__(self) -> str:
        return f"Requester of {self.case}"

    @property
    def unchecked(self) -> list[str]:
        """Those that nobody has yet corrected, or seen on a letter."""
        pairs = ((self.name, self.case.requester_name), (self.email, self.case.requester_email))
        kept = [inferred for inferred, recorded in pairs if inferred and inferred == recorded]
        return [] if not kept or self.case.letters.exists() else kept


class MailboxUpload(models.Model):
    """A mailbox too long to take in while a page waits. The row goes a week after it ends."""

    name = models.CharField(max_length=200)
    # Empty once it has ended: each case keeps its own message, where erasure can reach it.
    checksum = ChecksumField(blank=True)
    received_on = models.DateField(null=True)
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    added = models.PositiveIntegerField(default=0)
    # The numbers of the messages that were bounces or automatic replies.
    automatic = models.JSONField(default=list)
    problem = models.TextField(blank=True)
    # When a worker may next take it up; or, once it has ended, when that was.
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("mailbox_upload", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return bool(self.checksum)

    @property
    def already_entered(self) -> int:
        return self.done - self.added - len(self.automatic)
