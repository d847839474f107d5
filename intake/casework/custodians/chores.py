from contextlib import suppress

from directive.in_force import NoOfficeError
from foia.sweeping import once_a_minute
from intake.casework.custodians.actions.mailing import send_reminders


@once_a_minute
def sweep() -> None:
    with suppress(NoOfficeError):
        send_reminders()
