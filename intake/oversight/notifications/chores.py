from contextlib import suppress

from directive.in_force import NoOfficeError
from foia.sweeping import once_a_minute
from intake.oversight.notifications.actions import send_daily_mails
from intake.oversight.notifications.collecting import collect_due_dates, collect_events


def sweep() -> None:
    collect_events()
    _follow_the_clock()


@once_a_minute
def _follow_the_clock() -> None:
    with suppress(NoOfficeError):
        collect_due_dates()
        send_daily_mails()
