from datetime import date

from django.db import models
from django.db.models import Q
from django.urls import reverse

from foia.accounts.models import User
from intake.casework.cases.models import OPEN, Case
from intake.casework.cases.models.updatable import Updatable


class Consulted(models.TextChoices):
    BODY = "body", "Another public body"
    SUBMITTER = "submitter", "The business or person that submitted the records"


class ConsultationResult(models.TextChoices):
    PENDING = "pending", "Waiting"
    NO_OBJECTION = "no_objection", "No objection"
    OBJECTION = "objection", "Objects, wholly or in part"
    NO_REPLY = "no_reply", "No reply in time"
    CANCELLED = "cancelled", "No longer needed"


class ConsultationQuerySet(models.QuerySet["Consultation"]):
    def awaited(self) -> "ConsultationQuerySet":
        return self.filter(result=ConsultationResult.PENDING, case__state__in=OPEN)


class Consultation(Updatable):
    case = models.ForeignKey(Case, models.PROTECT, related_name="consultations")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Consulted)
    party = models.CharField(max_length=200)
    question = models.TextField()
    asked_on = models.DateField()
    due_on = models.DateField()
    # Otherwise it holds back only its `files`, of which there may be none.
    holds_everything = models.BooleanField(default=False)

    result = models.CharField(
        max_length=20, choices=ConsultationResult, default=ConsultationResult.PENDING, db_index=True
    )
    answered_on = models.DateField(null=True)
    answer = models.TextField(blank=True)
    # After an objection: the date of disclosure that the party was given, so that it can go to court first.
    release_from = models.DateField(null=True)

    objects = ConsultationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(result=ConsultationResult.PENDING) ^ Q(answered_on__isnull=False),
                name="ended_consultation_has_date",
            )
        ]

    def __str__(self) -> str:
        return f"Consultation with {self.party}"

    def get_absolute_url(self) -> str:
        return reverse("files", args=[self.case.reference], fragment="consultations")

    @property
    def is_pending(self) -> bool:
        return self.result == ConsultationResult.PENDING

    def is_holding(self, today: date) -> bool:
        return self.is_pending or bool(self.release_from and today < self.release_from)


class HeldBackFile(models.Model):
    consultation = models.ForeignKey(Consultation, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    # No ChecksumField, which would keep the file stored after its case is erased.
    checksum = models.CharField(max_length=64, db_index=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name
