"""Append to the trail."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.utils import timezone

from foia.audit import head
from foia.audit.models import Detail, Event
from foia.audit.tracing import current_trace
from foia.refusal import RefusedError

ERASURE = "audit.erased"
NEW_HEAD = "audit.new_head"
_WRITERS_LOCK = 0x464F4941


@contextmanager
def writing() -> Iterator[None]:
    """A transaction with no other writer in it. Use as `@writing()` on every action.

    SQLite has one writer anyway. PostgreSQL is given the same rule, so that what an action
    checked is still true when it commits, and two actions cannot deadlock.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITERS_LOCK])
        yield


@writing()
def record(
    action: str,
    subject: str,
    summary: str,
    *,
    actor: AbstractBaseUser | None,
    before: Any = None,
    after: Any = None,
    trace_id: str = "",
) -> Event:
    """`subject` is like "case:RQ-0007". With no actor, the desk itself or the command line acted."""
    content = json.dumps({"summary": summary, "before": before, "after": after}, cls=DjangoJSONEncoder)
    detail = Detail(salt=secrets.token_hex(16), content=content)
    last_number, last_hash = Event.objects.values_list("number", "hash").last() or (0, "")
    event = Event(
        number=last_number + 1,
        at=timezone.now(),
        actor_id=actor.pk if actor else None,
        actor_name=actor.get_username() if actor else "",
        action=action,
        subject=subject,
        trace_id=trace_id or current_trace(),
        detail_digest=detail.digest(),
        previous_hash=last_hash,
    )
    event.hash = event.compute_hash()
    event.save(force_insert=True)
    detail.event = event
    detail.save(force_insert=True)
    transaction.on_commit(partial(head.advance, event), robust=True)
    return event


@writing()
def erase_details(subject: str, *, actor: AbstractBaseUser | None) -> int:
    """Forget what a subject's events said. The chain stays whole, and names the events that were emptied."""
    details = Detail.objects.filter(event__subject=subject).exclude(event__action=ERASURE)
    numbers = list(details.values_list("event_id", flat=True))
    details.delete()
    record(ERASURE, subject, f"Erased the details of {len(numbers)} events", actor=actor, after=numbers)
    return len(numbers)


@writing()
def start_new_head() -> None:
    """Vouch for the trail from here on, after its head was lost. The trail itself says so for good."""
    if head.read():
        raise RefusedError(f"{head.path()} is there, so no new one is needed.")
    event = record(NEW_HEAD, "audit", "Started a new head, as the old one was lost", actor=None)
    transaction.on_commit(partial(head.replace, head.Head(event.number, event.hash)))
