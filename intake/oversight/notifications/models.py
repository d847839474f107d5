from typing import Any, Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from foia.accounts.models import User
from foia.audit.models import Event
from intake.casework.cases.models import OPEN, Case
from intake.casework.consultations.models import Consultation
from intake.casework.custodians.models import OrderState, SearchOrder
from intake.casework.features.models import EnabledFeature, Feature
from intake.casework.searches.models import Appeal, SignOff
from intake.casework.tracks.models import SpecialRequest


class NotificationKind(models.TextChoices):
    ASSIGNED = "assigned", "Assigned to you"
    SENT_BACK = "sent_back", "Sent back"
    APPROVED = "approved", "Approved"
    TO_SIGN = "to_sign", "To sign off"
    REQUESTER = "requester", "From the requester"
    CUSTODIAN = "custodian", "From a custodian"
    UNDELIVERED = "undelivered", "Mail not delivered"
    DUE_SOON = "due_soon", "Due soon"
    OVERDUE = "overdue", "Overdue"
    CUSTODIAN_LATE = "custodian_late", "A custodian is late"
    CONSULTATION_LATE = "consultation_late", "A consultation is late"
    APPEAL_DUE = "appeal_due", "An appeal to decide"
    EXPEDITION_DUE = "expedition_due", "Expedition to answer"


_ROUTES: dict[str, str] = {
    NotificationKind.TO_SIGN: "sign_off",
    NotificationKind.CUSTODIAN: "searches",
    NotificationKind.CUSTODIAN_LATE: "searches",
    NotificationKind.CONSULTATION_LATE: "files",
    NotificationKind.EXPEDITION_DUE: "track",
}
_TONES: dict[str, str] = {
    NotificationKind.SENT_BACK: "warning",
    NotificationKind.APPROVED: "success",
    NotificationKind.UNDELIVERED: "error",
}


def awaited_answers() -> dict[NotificationKind, models.QuerySet[Any]]:
    """Each row has a `case`, and a `due_on` of its own."""
    unanswered = SpecialRequest.objects.filter(determinations=None, case__state__in=OPEN)
    return {
        NotificationKind.CONSULTATION_LATE: Consultation.objects.awaited(),
        NotificationKind.APPEAL_DUE: Appeal.objects.pending().exclude(case=None),
        NotificationKind.EXPEDITION_DUE: unanswered,
    }


class NotificationQuerySet(models.QuerySet["Notification"]):
    def unseen(self) -> Self:
        """Less those that are no longer true, such as a due date that has moved."""
        still_true = _still_true()
        shown = ~Q(kind__in=still_true)
        for kind, condition in still_true.items():
            shown |= Q(kind=kind) & condition
        return self.filter(shown, is_seen=False)


def _still_true() -> dict[NotificationKind, Q]:
    theirs = Q(case__assignee=F("user"))
    due_as_said = Q(case__state__in=OPEN, case__clock_is_stopped=False, case__due_on=F("due_on"))
    theirs_or_nobodys = theirs | Q(case__assignee=None) | Q(case__assignee__is_active=False)
    theirs_to_meet = due_as_said & theirs_or_nobodys
    orders = SearchOrder.objects.filter(search__case=OuterRef("case"))
    sign_offs = SignOff.objects.waiting().filter(case=OuterRef("case"))
    sign_off_is_on = EnabledFeature.objects.filter(name=Feature.SIGN_OFF)
    return {
        NotificationKind.ASSIGNED: theirs,
        NotificationKind.TO_SIGN: Q(Exists(sign_offs), Exists(sign_off_is_on)),
        NotificationKind.DUE_SOON: theirs_to_meet & Q(due_on__gte=timezone.localdate()),
        NotificationKind.OVERDUE: theirs_to_meet,
        NotificationKind.CUSTODIAN: Q(Exists(orders.open().exclude(state=OrderState.WAITING))),
        NotificationKind.CUSTODIAN_LATE: Q(Exists(orders.awaited().filter(due_on=OuterRef("due_on")))),
        **{
            kind: Q(
                theirs_or_nobodys, Exists(awaited.filter(case=OuterRef("case"), due_on=OuterRef("due_on")))
            )
            for kind, awaited in awaited_answers().items()
        },
    }


class Notification(models.Model):
    """One line of a person's "What's new". It comes from an audit event or from a due date."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    case = models.ForeignKey(Case, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=20, choices=NotificationKind)
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+", db_index=False)
    due_on = models.DateField(null=True)
    created_at = models.DateTimeField()
    is_seen = models.BooleanField(default=False)
    is_mailed = models.BooleanField(default=False)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at", "-pk"]
        indexes = [models.Index(fields=["user", "is_seen"], name="notification_unseen")]
        constraints = [
            models.UniqueConstraint(fields=["user", "case", "kind", "due_on"], name="one_notification_a_date")
        ]

    def __str__(self) -> str:
        return self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse(_ROUTES.get(self.kind, "case"), args=[self.case.reference])

    @property
    def tone(self) -> str:
        if self.due_on:
            return "overdue" if self.due_on < timezone.localdate() else "soon"
        return _TONES.get(self.kind, "info")


class TrailCursor(models.Model):
    """The one row that holds the number of the last audit event that was looked at."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    number = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"Event {self.number}"


class DailyMail(models.Model):
    """A person has one of these while they want their list by mail."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    tried_on = models.DateField(null=True)
    # Why the latest one was not sent.
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Daily mail of {self.user}"
