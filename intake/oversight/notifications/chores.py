import time
from contextlib import suppress
from functools import lru_cache

from directive.in_force import NoOfficeError
from intake.oversight.notifications.actions import send_daily_mails
from intake.oversight.notifications.collecting import collect_due_dates, collect_events


def sweep() -> None:
    collect_events()
    _once_in(minute=int(time.monotonic() // 60))


@lru_cache(maxsize=1)
def _once_in(minute: int) -> None:
    with suppress(NoOfficeError):
        collect_due_dates()
        send_daily_mails()
