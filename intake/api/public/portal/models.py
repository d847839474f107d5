from datetime import timedelta

from django.db import models
from django.urls import reverse

from foia.accounts.models import User
from intake.casework.cases.models import Case
from intake.casework.features.models import Feature
from intake.casework.outsiders.links import SecretLink

# Either turns requesters' pages on.
PAGE_FEATURES = (Feature.PUBLIC_FORM, Feature.REQUESTER_PAGES)


class LinkPurpose(models.TextChoices):
    FILED = "filed", "Shown on filing"
    ACKNOWLEDGMENT = "acknowledgment", "With the acknowledgment"
    ASKED_AGAIN = "asked_again", "Asked for again"
    EMAILED = "emailed", "Emailed by an officer"
    COPIED = "copied", "Copied by an officer"


class MailState(models.TextChoices):
    NOT_MAILED = "", "Not emailed"
    WAITING = "waiting", "About to be emailed"
    SENDING = "sending", "Being emailed"
    SENT = "sent", "Emailed"
    UNKNOWN = "unknown", "Not known whether it was emailed"
    FAILED = "failed", "Could not be emailed"


class RequesterLink(SecretLink):
    """Opens one case's page for its requester."""

    LIFETIME = timedelta(days=180)

    case = models.ForeignKey(Case, models.PROTECT, related_name="requester_links")
    purpose = models.CharField(max_length=20, choices=LinkPurpose)
    # The address that it was made for. Empty if it was shown to whoever filed the request.
    email = models.EmailField(blank=True)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    mail_state = models.CharField(max_length=10, choices=MailState, blank=True, db_index=True)
    mail_note = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Link {self.pk} to {self.case}"

    def get_absolute_url(self) -> str:
        return reverse("my_request", args=[self.token])

    @property
    def is_for_another_address(self) -> bool:
        """If an officer has corrected the address, whoever has this link may be the wrong person."""
        return bool(self.email) and self.email.casefold() != self.case.requester_email.casefold()

    @property
    def is_live(self) -> bool:
        return super().is_live and not self.is_for_another_address
