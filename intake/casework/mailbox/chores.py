import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from directive.in_force import NoOfficeError, in_force
from foia.refusal import RefusedError
from intake.casework.mailbox.fetching import fetch, folder_state

log = logging.getLogger(__name__)


def sweep() -> None:
    if not (settings.IMAP_HOST and settings.IMAP_SECONDS and _is_due()):
        return
    try:
        with suppress(NoOfficeError):
            in_force()
            for mail in fetch(wait=False):
                log.info("Took in message %d", mail.pk)
    except RefusedError:
        log.warning("The mailbox could not be read. The Mail page and `foia doctor` say why")


def _is_due() -> bool:
    state, pause = folder_state(), timedelta(seconds=settings.IMAP_SECONDS)
    return not (state and state.tried_at and timezone.now() - pause < state.tried_at <= timezone.now())
