"""Take in what is new in the mailbox.

A message is taken in one transaction, under a unique fingerprint, and only then is its UID noted. So a kill
or a renumbered folder makes the desk look at a message again, but never skip it or take it twice.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout

from directive.wording import counted
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.mailbox.actions import take_in
from intake.casework.mailbox.imap import NotGivenError, ServerFolder, folder_address, opened_folder
from intake.casework.mailbox.models import IncomingMail, MailFolder

# A case cannot be deleted, so years of answered mail must not become cases by accident.
OLD = timedelta(days=30)
MOST_OLD_MESSAGES = 50


def folder_state() -> MailFolder | None:
    """None until a fetch has been tried."""
    return MailFolder.objects.filter(address=folder_address()).first() if settings.IMAP_HOST else None


def fetch(*, wait: bool = True) -> Iterator[IncomingMail]:
    """Each message as it is taken. If another fetch is under way, this one follows it or gives way."""
    try:
        turn = FileLock(Path(settings.DATA_DIR, "mail-fetch.lock")).acquire(blocking=wait)
    except Timeout:
        return
    with turn, _outcome_noted(), opened_folder() as folder:
        yield from _take_new(folder)


def new_uids(folder: ServerFolder) -> list[int]:
    state = folder_state()
    last = state.last_uid if state and state.uid_validity == folder.uid_validity else 0
    if not (last or settings.IMAP_SINCE):
        _refuse_a_backlog(folder)
    return folder.uids_after(last)


def _take_new(folder: ServerFolder) -> Iterator[IncomingMail]:
    missed = 0
    for uid in new_uids(folder):
        try:
            download = folder.download(uid)
        except NotGivenError:
            missed += 1
            continue
        mail = take_in(download) if download else None
        if not missed:
            _note(uid_validity=folder.uid_validity, last_uid=uid)
        if mail:
            yield mail
    if missed:
        raise RefusedError(
            f"The server would not hand over {counted(missed, 'message')}. Any others were taken, "
            "and the desk will ask again."
        )


def _refuse_a_backlog(folder: ServerFolder) -> None:
    long_ago = timezone.now() - OLD
    known = IncomingMail.objects.filter(arrived_at__lt=long_ago + timedelta(days=1)).count()
    if (old := len(folder.uids_after(0, before=long_ago.date())) - known) > MOST_OLD_MESSAGES:
        raise RefusedError(
            f"Nothing was taken, as the folder holds {old:,} messages that are over {OLD.days} days old. "
            f"Set FOIA_IMAP_SINCE to the first day to take, such as {timezone.localdate()}."
        )


@contextmanager
def _outcome_noted() -> Iterator[None]:
    _note(tried_at=timezone.now())
    try:
        yield
    except Exception as error:
        is_explained = isinstance(error, RefusedError)
        _note(problem=str(error) if is_explained else "The fetch failed. The server's log has the cause.")
        raise
    _note(problem="", fetched_at=timezone.now())


def _note(**fields: object) -> None:
    if settings.IMAP_HOST:
        with writing():
            MailFolder.objects.update_or_create(address=folder_address(), defaults=fields)
