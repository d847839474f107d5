"""An appeal. Its actions and pages are in intake.casework.appeals."""

from datetime import date

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse

from foia.accounts.models import User
from intake.casework.cases.models import Case, State
from intake.casework.cases.models.updatable import Updatable
from intake.casework.searches.models.closing import Closing
from priors.models import Prior, Production


class AppealSubject(models.TextChoices):
    RESPONSE = "response", "The response"
    FEE = "fee", "A fee, or the refusal of a waiver"
    EXPEDITION = "expedition", "The refusal to expedite"
    DELAY = "delay", "The delay"


class AppealResult(models.TextChoices):
    """As the US Justice Department's annual report counts them."""

    PENDING = "pending", "Pending"
    AFFIRMED = "affirmed", "Affirmed"
    PARTLY_REVERSED = "partly_reversed", "Partly reversed"
    REVERSED = "reversed", "Reversed"
    OTHER = "other", "Closed for other reasons"


SUCCESSFUL = (AppealResult.PARTLY_REVERSED, AppealResult.REVERSED)


class AppealQuerySet(models.QuerySet["Appeal"]):
    def pending(self) -> "AppealQuerySet":
        return self.filter(result=AppealResult.PENDING)

    def won_after_an_answer_by(self, day: date) -> "AppealQuerySet":
        """Such a case was answered in time, so answering it again is no delay."""
        won = self.filter(against=AppealSubject.RESPONSE, result__in=SUCCESSFUL)
        return won.filter(last_closing__in=Closing.objects.determinations().filter(closed_on__lte=day))

    def outstanding(self) -> "AppealQuerySet":
        """On a case: pending, or successful against a response that has not been given again since."""
        later = Closing.objects.filter(case=OuterRef("case"), pk__gt=Coalesce(OuterRef("last_closing"), 0))
        owed = Q(~Exists(later), ~Q(case__state=State.REFERRED), against=AppealSubject.RESPONSE)
        return self.filter(
            Q(result=AppealResult.PENDING) | (Q(result__in=SUCCESSFUL) & owed), case__isnull=False
        )


class Appeal(Updatable):
    reference = models.CharField(max_length=20, unique=True)
    # None for a production from before the desk, which has no case.
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="appeals")
    # Those that are `under_appeal` on its account.
    productions = models.ManyToManyField(Production, related_name="appeals")
    # None if the requester lodged it on their own page.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    against = models.CharField(max_length=10, choices=AppealSubject, default=AppealSubject.RESPONSE)
    lodged_on = models.DateField()
    grounds = models.TextField()

    # None if the office's law sets no time, and nobody has named a date.
    due_on = models.DateField(null=True)
    # The directive's revision that `due_on` was counted by.
    counted_by = models.PositiveIntegerField(default=0)
    # Why an officer named the date. Such a date is never counted again.
    extension_reason = models.TextField(blank=True)

    result = models.CharField(max_length=20, choices=AppealResult, default=AppealResult.PENDING)
    ended_on = models.DateField(null=True)
    ended_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # For the requester: the decision letter quotes them.
    reasons = models.TextField(blank=True)
    # The case's latest closing when the appeal ended. Any later one is the new answer.
    last_closing = models.ForeignKey(Closing, models.PROTECT, null=True, related_name="+")

    objects = AppealQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(result=AppealResult.PENDING) ^ Q(ended_on__isnull=False),
                name="ended_appeal_has_date",
            )
        ]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("appeal", args=[self.pk])

    @property
    def is_pending(self) -> bool:
        return self.result == AppealResult.PENDING

    @property
    def is_successful(self) -> bool:
        return self.result in SUCCESSFUL

    @property
    def is_against_response(self) -> bool:
        return self.against == AppealSubject.RESPONSE

    @property
    def about(self) -> Case | Prior | None:
        """None once an admin has deleted the prior."""
        return self.case or Prior.objects.filter(production__appeals=self).order_by("pk").first()

    def is_overdue(self, today: date) -> bool:
        return bool(self.is_pending and self.due_on and self.due_on < today)
