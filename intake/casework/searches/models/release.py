from django.db import models
from django.db.models import Q

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.cases.models.never_edited import NeverEdited
from intake.casework.searches.models.files import CaseFile, HeldFile
from priors.models import Production

# A production that gains one of these after it was sent again should not have gone.
STOPS_A_RESEND = frozenset({"recalled", "requester_only"})


class Release(NeverEdited):
    """One instalment of a case's answer."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    # The requester's name, organisation and address, as they then stood.
    recipient = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["case", "number"], name="release_numbered_once")]

    def __str__(self) -> str:
        return f"Release {self.number}"


class Resend(models.Model):
    """An earlier production that went out again, whether or not the desk holds its files."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="resends")
    production = models.ForeignKey(Production, models.PROTECT, related_name="resends")
    # Its restrictions at the time, which a supervisor had overridden.
    restricted = models.JSONField(default=list)
    # The decision that sent it was sent back or superseded, and no later one sends it.
    is_set_aside = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.production} sent again"

    @property
    def is_stopped(self) -> bool:
        return self.is_set_aside or self.is_restricted_since

    @property
    def is_restricted_since(self) -> bool:
        return bool(STOPS_A_RESEND.intersection(self.production.restricted).difference(self.restricted))


class ReleasedFile(HeldFile):
    """One file of a release: the case's own, or an earlier production's."""

    release = models.ForeignKey(Release, models.PROTECT, related_name="files")
    case_file = models.ForeignKey(CaseFile, models.PROTECT, null=True, related_name="releases")
    resend = models.ForeignKey(Resend, models.PROTECT, null=True, related_name="files")

    class Meta(HeldFile.Meta):
        constraints = [
            models.CheckConstraint(
                condition=Q(case_file=None) ^ Q(resend=None), name="released_file_has_one_source"
            )
        ]
