"""The one record of who received what. Only intake.casework.searches.gate adds to it."""

from django.db import models
from django.utils import timezone

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.searches.models.release import Release


class Channel(models.TextChoices):
    RELEASE = "release", "Released"
    LETTER = "letter", "Enclosed in an email"
    ZIP = "zip", "Downloaded in the zip"
    DOWNLOAD = "download", "Downloaded"
    RECORD = "record", "Downloaded with the case record"
    EXAMINATION = "examination", "Downloaded to examine while stopped"
    PORTAL = "portal", "Downloaded by the requester"
    PUBLICATION = "publication", "Published in the library"
    LIBRARY = "library", "Downloaded from the library"


class Disclosure(models.Model):
    """One occasion on which records left the desk."""

    # None for a download from a prior's page.
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="disclosures")
    channel = models.CharField(max_length=20, choices=Channel)
    # The requester, as then known. Empty for a download, which went to its author.
    recipient = models.TextField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    release = models.OneToOneField(Release, models.PROTECT, null=True, related_name="disclosure")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"Disclosure {self.pk}"

    @property
    def is_to_requester(self) -> bool:
        return self.channel in (Channel.RELEASE, Channel.LETTER, Channel.PORTAL)


class DisclosedFile(models.Model):
    disclosure = models.ForeignKey(Disclosure, models.CASCADE, related_name="files")
    checksum = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.checksum
