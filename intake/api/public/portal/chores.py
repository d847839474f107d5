from django.utils import timezone

from intake.api.public.portal.actions.mailing import give_up_waiting, mail_waiting_links
from intake.casework.letters.chores import SLOWEST_SEND


def recover() -> None:
    give_up_waiting(timezone.now())


def sweep() -> None:
    give_up_waiting(timezone.now() - SLOWEST_SEND)
    mail_waiting_links()
