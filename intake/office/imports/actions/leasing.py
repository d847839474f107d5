"""A worker takes a lease on an import and an attempt number; only the latest attempt writes."""

from datetime import timedelta

from django.utils import timezone

from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.office.imports.actions.drafting import ATTEMPTS, stop
from intake.office.imports.models import LogImport, Stage

# The first lease must outlast opening the largest workbook. Every write then renews it.
FIRST_LEASE = timedelta(minutes=5)
LEASE = timedelta(seconds=30)
BACK_OFF = timedelta(seconds=5)


class SupersededError(RefusedError):
    def __init__(self, job: LogImport) -> None:
        super().__init__(f"The import of {job} was stopped, or taken over, from elsewhere.")


@writing()
def claim(pk: int) -> LogImport | None:
    """The import with a new attempt number, or None if it has no work or another worker has it."""
    job = LogImport.objects.filter(pk=pk, due_at__lte=timezone.now()).first()
    if job is None:
        return None
    if job.attempts_left == 0:
        if job.stage == Stage.RUNNING:
            stop(job, "It was interrupted before it could finish.", actor=None)
        else:
            job.update(due_at=None)
        return None
    due_at = timezone.now() + (FIRST_LEASE if job.stage == Stage.RUNNING else LEASE)
    job.update(attempt=job.attempt + 1, attempts_left=job.attempts_left - 1, due_at=due_at)
    return job


def renew(claimed: LogImport) -> None:
    """The first thing that a worker does inside each action."""
    if not _if_latest(claimed, due_at=timezone.now() + LEASE):
        raise SupersededError(claimed)


@writing()
def release(claimed: LogImport) -> bool:
    """Give up the lease. True if rows are still waiting, so that the import is due again."""
    renew(claimed)
    has_more = claimed.rows.filter(is_waiting=True).exists()
    claimed.update(due_at=timezone.now() if has_more else None, attempts_left=ATTEMPTS)
    return has_more


@writing()
def fail(claimed: LogImport) -> None:
    _if_latest(claimed, due_at=timezone.now() + BACK_OFF)


def make_due(job: LogImport) -> None:
    """Inside an action that has left rows waiting. A worker that holds the import will see them itself."""
    job.refresh_from_db()
    job.update(due_at=job.due_at or timezone.now(), attempts_left=ATTEMPTS)


@writing()
def release_workers() -> None:
    """An import with no attempt left may be a command's, which outlives the server."""
    LogImport.objects.filter(due_at__isnull=False, attempts_left__gt=0).update(due_at=timezone.now())


def _if_latest(claimed: LogImport, **values: object) -> bool:
    return bool(LogImport.objects.filter(pk=claimed.pk, attempt=claimed.attempt).update(**values))
