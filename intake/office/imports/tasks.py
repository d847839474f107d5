import logging

from directive.validation import InputError
from foia.celery import app, wake
from intake.office.imports import running
from intake.office.imports.actions import drafting, leasing
from intake.office.imports.models import Stage

log = logging.getLogger(__name__)


@app.task(name="foia.work_on_import")
def work_on_import(pk: int) -> None:
    """Import a log, or see to its waiting rows. Safe to deliver twice, and to kill at any point."""
    job = leasing.claim(pk)
    if job is None:
        return
    try:
        if job.stage == Stage.RUNNING:
            running.import_rows(job, running.contents_of(job))
        else:
            running.follow_up_some(job)
        # To the back of the queue, so that new requests are read in between.
        if leasing.release(job):
            wake(work_on_import, pk)
    except leasing.SupersededError:
        log.info("Attempt %d at import %d was superseded", job.attempt, pk)
    except InputError as error:
        drafting.stop(job, f"{error}.", actor=None)
    except Exception:
        log.exception("Attempt %d at import %d failed", job.attempt, pk)
        leasing.fail(job)
