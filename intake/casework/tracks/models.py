"""Nothing here is overwritten, so that a report can say how things stood on any day."""

from datetime import date

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited


class Track(models.TextChoices):
    SIMPLE = "simple"
    COMPLEX = "complex"
    EXPEDITED = "expedited"


class TrackChange(NeverEdited):
    """A case is on the simple track until it has one of these."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="track_changes")
    track = models.CharField(max_length=10, choices=Track)
    changed_on = models.DateField()
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_track_display()} track"


def track_on(day: date | OuterRef = date.max, case: str = "pk") -> Coalesce:
    """For `annotate`: the track at the end of a day. `case` is the column that holds the case's number."""
    changes = TrackChange.objects.filter(case=OuterRef(case), changed_on__lte=day).order_by("-pk")
    return Coalesce(Subquery(changes.values("track")[:1]), Value(Track.SIMPLE.value))


class RequestKind(models.TextChoices):
    EXPEDITION = "expedition", "Expedited processing"
    FEE_WAIVER = "fee_waiver", "Fee waiver"


class SpecialRequest(NeverEdited):
    """A request for expedition or a fee waiver.

    A waiver that is only ticked on the case (`Case.fee_waiver`) gets its row when it is answered.
    """

    case = models.ForeignKey(Case, models.PROTECT, related_name="special_requests")
    kind = models.CharField(max_length=10, choices=RequestKind)
    asked_on = models.DateField()
    # None if the law sets no time for the answer.
    due_on = models.DateField(null=True)
    grounds = models.TextField(blank=True)
    # None if the requester entered it.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Request for {self.asks_for}"

    @property
    def asks_for(self) -> str:
        return "a fee waiver" if self.kind == RequestKind.FEE_WAIVER else "expedited processing"

    @property
    def answer(self) -> "Determination | None":
        """The one that stands. It uses prefetched rows."""
        return [None, *self.determinations.all()][-1] if self.pk else None


class DeterminationResult(models.TextChoices):
    GRANTED = "granted", "Granted"
    # Only a fee waiver.
    PARTLY_GRANTED = "partly_granted", "Granted in part"
    DENIED = "denied", "Denied"
    WITHDRAWN = "withdrawn", "Withdrawn, or entered by mistake"


class DeterminationQuerySet(models.QuerySet["Determination"]):
    def made_between(self, first: date, last: date) -> "DeterminationQuerySet":
        """The grants and denials of a period: for each request, the answer that stood on its last day."""
        later = Determination.objects.filter(
            request=OuterRef("request"), pk__gt=OuterRef("pk"), decided_on__lte=last
        )
        return self.filter(~Exists(later), decided_on__range=(first, last)).exclude(
            result=DeterminationResult.WITHDRAWN
        )


class Determination(NeverEdited):
    """The answer to a special request. A later one replaces it."""

    request = models.ForeignKey(SpecialRequest, models.PROTECT, related_name="determinations")
    result = models.CharField(max_length=20, choices=DeterminationResult)
    percent_waived = models.PositiveSmallIntegerField(null=True)
    decided_on = models.DateField(db_index=True)
    reason = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = DeterminationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(result=DeterminationResult.PARTLY_GRANTED) ^ Q(percent_waived=None),
                name="only_a_part_grant_has_a_percentage",
            )
        ]

    def __str__(self) -> str:
        share = f" ({self.percent_waived}% of the fee)" if self.percent_waived else ""
        return f"{self.get_result_display()}{share}"

    @property
    def is_granted(self) -> bool:
        return self.result in (DeterminationResult.GRANTED, DeterminationResult.PARTLY_GRANTED)

    @property
    def days_taken(self) -> int:
        """Calendar days."""
        return (self.decided_on - self.request.asked_on).days
