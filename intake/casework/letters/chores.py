from datetime import timedelta

from django.utils import timezone

from intake.casework.letters.actions.issuing import give_up_waiting
from intake.casework.letters.mailing import SECONDS_TO_ACCEPT

SLOWEST_SEND = timedelta(seconds=2 * SECONDS_TO_ACCEPT)


def recover() -> None:
    give_up_waiting(timezone.now())


def sweep() -> None:
    give_up_waiting(timezone.now() - SLOWEST_SEND)
