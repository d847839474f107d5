import time
from contextlib import suppress
from functools import lru_cache

from directive.in_force import NoOfficeError
from intake.casework.custodians.actions.mailing import send_reminders


def sweep() -> None:
    _once_in(minute=int(time.monotonic() // 60))


@lru_cache(maxsize=1)
def _once_in(minute: int) -> None:
    with suppress(NoOfficeError):
        send_reminders()
