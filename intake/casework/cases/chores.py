from contextlib import suppress

from directive.in_force import NoOfficeError, in_force
from foia.celery import wake
from intake.casework.cases.actions import leasing
from intake.casework.cases.catching_up import behind, catch_up
from intake.casework.cases.tasks import read_case

BATCH = 100


def recover() -> None:
    """The embedded worker and its queue died with the last process, so their leases mean nothing."""
    leasing.release_all()


def sweep() -> None:
    for number in leasing.forgotten(BATCH):
        wake(read_case, number)
    with suppress(NoOfficeError):
        office = in_force()
        catch_up(behind(office, BATCH), office)
