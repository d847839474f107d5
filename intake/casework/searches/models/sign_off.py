"""A second person's approval of a release. It names the very files, so it covers no others."""

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from foia.accounts.models import User
from intake.casework.cases.models import Case, Decision, State
from intake.casework.cases.models.updatable import Updatable
from priors.models import Production


class SignOffState(models.TextChoices):
    WAITING = "waiting", "Waiting"
    APPROVED = "approved", "Signed off"
    DECLINED = "declined", "Declined"
    REPLACED = "replaced", "Replaced by a later request"


class SignOffQuerySet(models.QuerySet["SignOff"]):
    def current(self) -> "SignOffQuerySet":
        """Those under the decision that is in effect. Deciding again voids the rest."""
        return self.filter(decision=F("case__decision"))

    def waiting(self) -> "SignOffQuerySet":
        return self.current().filter(state=SignOffState.WAITING, case__state=State.DECIDED)

    def waiting_for(self, user: User) -> "SignOffQuerySet":
        """Those that name the user and, for a supervisor, those that name nobody who can still sign in."""
        theirs = Q(signer=user)
        if user.is_supervisor:
            theirs |= Q(signer=None) | Q(signer__is_active=False)
        return self.waiting().filter(theirs).exclude(asked_by=user)


class SignOff(Updatable):
    case = models.ForeignKey(Case, models.PROTECT, related_name="sign_offs")
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="+")
    asked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(auto_now_add=True)
    # None for any supervisor.
    signer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    # Those to be sent again, whether or not the desk holds their files.
    productions = models.ManyToManyField(Production, related_name="+")

    state = models.CharField(max_length=10, choices=SignOffState, default=SignOffState.WAITING, db_index=True)
    answered_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    answered_at = models.DateTimeField(null=True)
    comment = models.TextField(blank=True)

    objects = SignOffQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=~Q(answered_by=F("asked_by")), name="signed_by_a_second_person"),
            models.UniqueConstraint(
                fields=["case"], condition=Q(state=SignOffState.WAITING), name="one_sign_off_waits"
            ),
        ]

    def __str__(self) -> str:
        return f"Sign-off on {self.case}"

    def get_absolute_url(self) -> str:
        return reverse("sign_off", args=[self.case.reference])

    def may_be_answered_by(self, user: User) -> bool:
        """A supervisor can stand in for whoever is named."""
        return user != self.asked_by and (user == self.signer or user.is_supervisor)


class SignOffFile(models.Model):
    sign_off = models.ForeignKey(SignOff, models.CASCADE, related_name="files")
    # The name that it would go out under.
    name = models.CharField(max_length=255)
    # No ChecksumField, which would keep the file stored after its case is erased.
    checksum = models.CharField(max_length=64)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name
