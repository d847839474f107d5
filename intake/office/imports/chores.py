from contextlib import suppress
from datetime import timedelta
from time import sleep

from django.utils import timezone

from directive.in_force import NoOfficeError, in_force
from foia.celery import wake
from intake.office.imports.actions import following_up, leasing, staging
from intake.office.imports.models import LogImport, Stage
from intake.office.imports.running import BREATHER_SECONDS
from intake.office.imports.tasks import work_on_import

# How long a wake-up may go unanswered before it is taken for lost.
PATIENCE = timedelta(seconds=10)


def recover() -> None:
    """The embedded worker died with the last process, so its lease means nothing."""
    leasing.release_workers()


def sweep() -> None:
    with suppress(NoOfficeError):
        if LogImport.objects.filter(stage=Stage.DONE).exclude(checked_against=in_force().revision).exists():
            for job in following_up.notice_new_matters():
                wake(work_on_import, job.pk)
    forgotten = LogImport.objects.filter(due_at__lte=timezone.now() - PATIENCE)
    for pk in forgotten.values_list("pk", flat=True):
        wake(work_on_import, pk)
    while staging.clear_some_leftovers():
        sleep(BREATHER_SECONDS)
