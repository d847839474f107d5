import hashlib

from django.db import models

from foia.accounts.models import User


def digest_of(secret: str) -> str:
    """A secret is 256 random bits, so it needs no slow hash."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


class Token(models.Model):
    """It has no role of its own: it may do what its user may at the time of the call."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=100, blank=True)
    # Enough of the secret to tell one token from another.
    start = models.CharField("starts with", max_length=12)
    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField("issued", auto_now_add=True)
    revoked_at = models.DateTimeField("revoked", null=True)
    last_used_at = models.DateTimeField("last used", null=True)
    # The minute in which its calls are being counted.
    counting_since = models.DateTimeField(null=True)
    calls = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return f"{self.start}…"

    @property
    def audit_subject(self) -> str:
        return f"token:{self.pk}"
