from django.db import models
from django.db.models import Q

from foia.accounts.models import User
from intake.casework.cases.models import Decision
from intake.casework.cases.models.never_edited import NeverEdited


class Sampling(models.Model):
    """The one row that says how many confirmed re-releases are drawn, and how far the draw has got."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    percent = models.PositiveSmallIntegerField(default=10)
    # Whether every answer from an earlier request waits for a supervisor.
    second_person_for_answers = models.BooleanField(default=False)
    # Writers take turns, so decisions are numbered in the order that they were committed.
    considered_up_to = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_sampling"),
            models.CheckConstraint(condition=Q(percent__lte=100), name="share_is_a_percentage"),
        ]

    def __str__(self) -> str:
        return f"{self.percent}% of confirmed re-releases"

    @classmethod
    def current(cls) -> "Sampling":
        return cls.objects.first() or cls()


class Cause(models.TextChoices):
    OVERRIDE = "override", "Override"
    CONTESTED = "contested", "Contested"
    FROM_PRIOR = "from_prior", "Answered from an earlier request"
    DRAWN = "drawn", "Drawn at random"
    REPEATED = "repeated", "Confirmed after being sent back"


class Review(models.Model):
    """A decision on the supervisors' list. It is done once the decision has a verdict."""

    decision = models.OneToOneField(Decision, models.PROTECT, primary_key=True, related_name="review")
    cause = models.CharField(max_length=10, choices=Cause, db_index=True)

    def __str__(self) -> str:
        return self.get_cause_display()


class Comment(NeverEdited):
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Comment by {self.author}"


class SetAside(NeverEdited):
    """Why a decision was opened to be superseded. The case's next decision takes its place."""

    decision = models.OneToOneField(Decision, models.PROTECT, related_name="set_aside")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    reason = models.TextField()

    def __str__(self) -> str:
        return f"Set aside by {self.author}"
