from contextlib import suppress
from functools import lru_cache

from directive.engine.policy import Policy
from directive.in_force import NoOfficeError, in_force
from foia.celery import wake
from intake.casework.cases.actions import leasing
from intake.casework.cases.actions.rereading import follow_new_names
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
        _follow_revision(office.policy)
        catch_up(behind(office, BATCH), office)


@lru_cache(maxsize=1)
def _follow_revision(policy: Policy) -> None:
    """Once for each revision, as names can be added on any of the office's pages."""
    follow_new_names(actor=None)
