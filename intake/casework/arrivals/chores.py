from datetime import timedelta

from django.utils import timezone

from foia.audit.actions import writing
from foia.celery import wake
from intake.casework.arrivals.models import MailboxUpload
from intake.casework.arrivals.tasks import running, take_in_mailbox

# How long a wake-up may go unanswered before it is taken for lost.
PATIENCE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=7)


@writing()
def recover() -> None:
    """The embedded worker died with the last process, so its lease means nothing."""
    running().update(due_at=timezone.now() - PATIENCE)


def sweep() -> None:
    for pk in running().filter(due_at__lte=timezone.now() - PATIENCE).values_list("pk", flat=True):
        wake(take_in_mailbox, pk)
    old = MailboxUpload.objects.filter(checksum="", due_at__lte=timezone.now() - KEPT_FOR)
    if old.exists():
        with writing():
            old.delete()
