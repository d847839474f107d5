from datetime import timedelta

from django.utils import timezone

from intake.casework.letters.actions.issuing import give_up_waiting

# Longer than a mail server may keep us waiting at every step of one message.
SLOWEST_SEND = timedelta(minutes=5)


def recover() -> None:
    give_up_waiting(timezone.now())


def sweep() -> None:
    give_up_waiting(timezone.now() - SLOWEST_SEND)
