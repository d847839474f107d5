from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.urls import reverse

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.stationery import Stationery
from intake.casework.searches.models import Disclosure


class OfficeStationery(models.Model):
    """The one row that holds the office's templates and fees. Until it exists, the standard ones apply."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    content = models.JSONField()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_stationery")]

    def __str__(self) -> str:
        return "The office's stationery"

    @classmethod
    def current(cls) -> Stationery:
        return Stationery.model_validate(cls.objects.values_list("content", flat=True).first() or {})


class Delivery(models.TextChoices):
    DOCUMENT = "document", "Issued as a document, not emailed"
    SENDING = "sending", "Being sent"
    SENT = "sent", "Sent by email"
    UNKNOWN = "unknown", "Not known whether it was sent"
    FAILED = "failed", "Not sent"


GONE_OUT = (Delivery.DOCUMENT, Delivery.SENT)
UNSETTLED = (Delivery.SENDING, Delivery.UNKNOWN)


class Letter(NeverEdited):
    """An issued letter. Only the record of its delivery ever changes."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="letters")
    kind = models.CharField(max_length=20, choices=LetterKind)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The same letter has the same key. One that was certainly not sent gives its key up.
    key = models.CharField(max_length=64, unique=True, null=True, blank=True)

    dated = models.DateField()
    # The office, the date and the addressee, as they were printed.
    letterhead = models.TextField()
    dateline = models.CharField(max_length=40)
    addressee = models.TextField(blank=True)
    email = models.EmailField(blank=True)
    subject = models.TextField()
    body = models.TextField()
    is_edited = models.BooleanField(default=False)
    enclosures = models.JSONField(default=list)
    # What the officer filled in, and the entry that the clock gets once the letter has gone out.
    details = models.JSONField(encoder=DjangoJSONEncoder, default=dict)
    clock_event = models.JSONField(null=True)

    delivery = models.CharField(max_length=10, choices=Delivery, db_index=True)
    delivery_note = models.TextField(blank=True)
    # The record of its enclosures, while they may have reached the requester.
    disclosure = models.OneToOneField(Disclosure, models.SET_NULL, null=True, related_name="+")
    message_id = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["delivery"], name="letter_delivery")]
        constraints = [
            models.CheckConstraint(condition=Q(delivery__in=Delivery.values), name="delivery_known"),
            models.CheckConstraint(
                condition=Q(delivery=Delivery.DOCUMENT) ^ ~Q(message_id=""), name="only_mail_has_a_message_id"
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("letter", args=[self.case.reference, self.pk])

    @property
    def has_gone_out(self) -> bool:
        return self.delivery in GONE_OUT

    @property
    def tone(self) -> str:
        tones: dict[Any, str] = {
            Delivery.SENT: "success",
            Delivery.UNKNOWN: "warning",
            Delivery.FAILED: "error",
        }
        return tones.get(self.delivery, "info")
