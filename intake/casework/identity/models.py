from django.db import models

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited


class IdentityStatus(models.TextChoices):
    TO_CHECK = "to_check", "Identity not yet checked"
    VERIFIED = "verified", "Identity verified"
    NOT_PROVED = "not_proved", "Identity not proved"
    NOT_OWN_RECORDS = "not_own_records", "Not for the requester's own records"


UNVERIFIED = (IdentityStatus.TO_CHECK, IdentityStatus.NOT_PROVED)


class IdentityCheck(NeverEdited):
    """What an officer found about who is asking. The latest stands."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="identity_checks")
    status = models.CharField(max_length=20, choices=IdentityStatus)
    checked_on = models.DateField()
    # What proof was seen, or why none is needed.
    note = models.TextField(blank=True)
    # None if the requester said on the public form that the records are about them.
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_status_display()
