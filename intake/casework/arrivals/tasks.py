"""A long mailbox, taken in by a worker a batch at a time."""

import logging
from collections.abc import Iterator
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from directive.in_force import in_force
from directive.validation import InputError
from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.celery import app, wake
from foia.refusal import RefusedError
from intake.casework.arrivals.actions import receive
from intake.casework.arrivals.models import MailboxUpload
from intake.triage.extraction import (
    Arrival,
    check_size,
    extract_safely,
    messages_in,
    refused_message,
    safe_name,
)

log = logging.getLogger(__name__)

# A shorter mailbox is taken in while the page waits.
MOST_AT_ONCE = 20
BATCH = 250
LEASE = timedelta(minutes=5)


def running() -> QuerySet[MailboxUpload]:
    return MailboxUpload.objects.exclude(checksum="").order_by("pk")


def start_if_long(name: str, data: bytes, received_on: date | None, *, actor: User) -> MailboxUpload | None:
    """None for a short mailbox, or a file of another kind."""
    require(actor, Role.OFFICER)
    check_size(len(data))
    total = len(messages_in(name, data))
    if total <= MOST_AT_ONCE:
        return None
    checksum = storage.keep([data]).checksum
    with writing():
        details = {"name": safe_name(name), "received_on": received_on, "added_by": actor, "total": total}
        upload, _ = MailboxUpload.objects.get_or_create(
            details | {"due_at": timezone.now()}, checksum=checksum
        )
        wake(take_in_mailbox, upload.pk)
    return upload


@app.task(name="foia.take_in_mailbox")
def take_in_mailbox(pk: int) -> None:
    """Safe to deliver twice, and to kill at any point: a message that comes again makes no second case."""
    with writing():
        now = timezone.now()
        if not running().filter(pk=pk, due_at__lte=now).update(due_at=now + LEASE):
            return
    upload = MailboxUpload.objects.get(pk=pk)
    try:
        _take_batch(upload)
    except (InputError, RefusedError) as error:
        _end(upload, str(error))
    except Exception:
        log.exception("Mailbox %d failed at message %d", pk, upload.done + 1)
        _end(upload, f"Message {upload.done + 1:,} could not be taken in; the server's log has the cause.")


def _take_batch(upload: MailboxUpload) -> None:
    data = b"".join(storage.read(upload.checksum, upload.name))
    for arrival in _arrivals(upload.name, data, range(upload.done, min(upload.done + BATCH, upload.total))):
        receipt = receive(arrival, upload.received_on, actor=upload.added_by)
        upload.done, upload.added = upload.done + 1, upload.added + receipt.is_new
        upload.automatic += [] if receipt.case else [upload.done]
        with writing():
            still_ours = running().filter(pk=upload.pk, done=upload.done - 1)
            counts = {"done": upload.done, "added": upload.added, "automatic": upload.automatic}
            if not still_ours.update(**counts, due_at=timezone.now() + LEASE):
                return
    if upload.done == upload.total:
        _end(upload)
        return
    with writing():  # to the back of the queue, so that new requests are read in between
        running().filter(pk=upload.pk).update(due_at=timezone.now())
        wake(take_in_mailbox, upload.pk)


def _arrivals(name: str, data: bytes, numbers: range) -> Iterator[Arrival]:
    """A batch that is refused is halved, until only the message that took too long is left."""
    try:
        yield from extract_safely(name, data, in_force().policy.time_zone, only=numbers)
    except InputError as error:
        if len(numbers) == 1:
            yield refused_message(name, data, numbers[0], str(error).removeprefix(f"{name}: "))
            return
        yield from _arrivals(name, data, numbers[: len(numbers) // 2])
        yield from _arrivals(name, data, numbers[len(numbers) // 2 :])


def _end(upload: MailboxUpload, problem: str = "") -> None:
    with writing():
        running().filter(pk=upload.pk).update(checksum="", problem=problem, due_at=timezone.now())
    with writing():
        if not storage.is_in_use(upload.checksum):
            storage.path_of(upload.checksum).unlink(missing_ok=True)
