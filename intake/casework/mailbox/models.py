from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from foia.accounts.models import User
from foia.audit.actions import record
from foia.storage import ChecksumField
from intake.casework.cases.models import Case
from intake.casework.letters.models import Letter


class MailFolder(models.Model):
    """How far a folder on the mail server has been read, and how the last fetch went."""

    address = models.CharField(max_length=600, unique=True)
    # A message's UID holds only as long as the folder's UIDVALIDITY does (RFC 9051, 2.3.1.1).
    uid_validity = models.PositiveBigIntegerField(default=0)
    last_uid = models.PositiveBigIntegerField(default=0)
    tried_at = models.DateTimeField(null=True)
    fetched_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.address


class MailKind(models.TextChoices):
    REQUEST = "request", "Request"
    REPLY = "reply", "Reply"
    BOUNCE = "bounce", "Bounce"
    AWAY = "away", "Away message"
    RECEIPT = "receipt", "Delivery or read notice"
    DOUBTFUL = "doubtful", "Doubtful"


AUTOMATIC = (MailKind.BOUNCE, MailKind.AWAY, MailKind.RECEIPT)


class IncomingMail(models.Model):
    """One message from the office's mailbox."""

    # Digests of it as it was sent, and of what it says. They outlast an erasure, so that it is not
    # taken again from the server.
    fingerprint = models.CharField(max_length=64, unique=True)
    content_digest = models.CharField(max_length=64, db_index=True)
    arrived_at = models.DateTimeField()
    kind = models.CharField(max_length=10, choices=MailKind)

    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="mail")
    # The letter that it answers, or that came back.
    letter = models.ForeignKey(Letter, models.PROTECT, null=True, related_name="mail")
    is_from_requester = models.BooleanField(default=False)
    # A message may be filed on a case and still wait in the tray.
    is_in_tray = models.BooleanField(default=False)
    # Why it went where it did, for the officer.
    reason = models.TextField(blank=True)
    handled_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # Counts the changes, so that a stale page is refused.
    version = models.PositiveIntegerField(default=0)
    is_erased = models.BooleanField(default=False)

    message_id = models.CharField(max_length=250, blank=True, db_index=True)
    sender_name = models.TextField(blank=True)
    sender_address = models.TextField(blank=True)
    subject = models.TextField(blank=True)
    # Empty for a message too large to take.
    checksum = ChecksumField(blank=True)
    size = models.PositiveBigIntegerField()
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["arrived_at", "pk"]
        indexes = [
            models.Index(fields=["arrived_at"], condition=Q(is_in_tray=True), name="mail_in_tray"),
            models.Index(fields=["arrived_at", "id"], name="mail_arrived"),
        ]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("mail", args=[self.pk])

    @property
    def name(self) -> str:
        """Of its file."""
        return f"message-{self.pk}.eml"

    @property
    def sender(self) -> str:
        if self.sender_name and self.sender_address:
            return f"{self.sender_name} <{self.sender_address}>"
        return self.sender_name or self.sender_address or "an unknown sender"

    @property
    def is_automatic(self) -> bool:
        return self.kind in AUTOMATIC

    def audit(self, action: str, summary: str, *, actor: User | None, after: Any = None) -> None:
        """Under its case, if it has one. A summary never quotes the message, which may move or be erased."""
        if self.case:
            self.case.audit(action, summary, actor=actor, after=after)
        else:
            record(action, f"mail:{self.pk}", summary, actor=actor, after=after)


class MailAttachment(models.Model):
    mail = models.ForeignKey(IncomingMail, models.CASCADE, related_name="attachments")
    name = models.CharField(max_length=200)
    checksum = ChecksumField()
    size = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("mail_attachment", args=[self.mail_id, self.pk])
