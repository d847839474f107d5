import hashlib
import json
from datetime import UTC
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models


def _sha256(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Event(models.Model):
    """One link of the chain. It holds nothing about a requester: that is in its Detail."""

    number = models.PositiveBigIntegerField(primary_key=True)
    at = models.DateTimeField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    actor_name = models.CharField(max_length=150, blank=True)
    action = models.CharField(max_length=60, db_index=True)
    subject = models.CharField(max_length=300, db_index=True)
    trace_id = models.CharField(max_length=32, blank=True)
    detail_digest = models.CharField(max_length=64)
    previous_hash = models.CharField(max_length=64, blank=True, unique=True)
    hash = models.CharField(max_length=64)

    class Meta:
        ordering = ["number"]
        verbose_name = "audit event"

    def __str__(self) -> str:
        return f"Event {self.number}"

    def compute_hash(self) -> str:
        at = self.at.astimezone(UTC).isoformat(timespec="microseconds")
        who = (self.actor_id, self.actor_name)
        what = (self.action, self.subject, self.trace_id, self.detail_digest)
        return _sha256(self.previous_hash, self.number, at, *who, *what)

    @cached_property
    def details(self) -> dict[str, Any]:
        """`summary`, `before` and `after`."""
        try:
            return dict(json.loads(self.detail.content))
        except Detail.DoesNotExist:
            done = self.action.replace(".", ": ").replace("_", " ").capitalize()
            return {"summary": f"{done} (details erased)", "before": None, "after": None}


class Detail(models.Model):
    """What an event says. The salt goes with it, so an erased detail cannot be guessed from its digest."""

    event = models.OneToOneField(Event, models.PROTECT, primary_key=True)
    salt = models.CharField(max_length=32)
    # Text, because a JSON column may reorder keys and so change the digest.
    content = models.TextField()

    def __str__(self) -> str:
        return f"Detail of event {self.event_id}"

    def digest(self) -> str:
        return _sha256(self.salt, self.content)
