"""Carry a claimed import through. Rows are read outside any transaction, so the desk stays usable."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from time import monotonic, sleep
from typing import TypeVar

from directive.in_force import in_force
from foia import storage
from intake.office.imports.actions import following_up, leasing, staging
from intake.office.imports.inference import Inference, infer
from intake.office.imports.models import LogImport, LogRow, Result
from intake.office.imports.planning import Named, Planner, name_rows
from intake.office.imports.preview import Preview
from priors.logs import Contents, open_log

ROWS_AT_ONCE = 250
# Fewer, as each change to a published prior is audited by itself.
ROWS_READ_AGAIN_AT_ONCE = 50
SECONDS_AT_ONCE = 2.0
# SQLite does not queue its writers, so a run of transactions must leave gaps for the others.
BREATHER_SECONDS = 0.02

Step = TypeVar("Step")


def contents_of(job: LogImport) -> Contents:
    log = open_log(storage.path_of(job.checksum), job.name)
    return log.read(Preview.model_validate(job.preview).mapping)


def import_rows(
    job: LogImport, contents: Contents, advance: Callable[[int], None] = lambda rows: None
) -> None:
    """Goes on from where an earlier attempt left off."""
    today = in_force().today()
    days = (day for row in contents.rows for day in (row.received, row.closed, row.month) if day)
    earliest = min((day for day in days if day <= today), default=None)
    groups = name_rows(contents.rows, job.name)
    position = _groups_done(groups, job.rows_done)
    # What a stopped import left hidden still holds its references.
    while staging.clear_some_leftovers():
        leasing.renew(job)
        sleep(BREATHER_SECONDS)
    while chunk := groups[position : position + ROWS_AT_ONCE]:
        planner = Planner(job, in_force(), earliest, [named for group in chunk for named in group])
        planned = list(_for_a_while(list(planner.plans(group)) for group in chunk))
        plans = [plan for group in planned for plan in group]
        staging.stage(job, plans, planner.office.revision)
        position += len(planned)
        advance(len(plans))
    skipped = iter(contents.skipped[job.rows.filter(result=Result.SKIPPED).count() :])
    while gaps := list(islice(skipped, ROWS_AT_ONCE)):
        staging.stage_skipped(job, gaps)
    staging.publish(job)


def follow_up_some(job: LogImport) -> None:
    """See to a few of a finished import's waiting rows."""
    waiting = job.rows.filter(is_waiting=True).exclude(result=Result.OPEN).select_related("prior")
    if rows := list(waiting.order_by("pk")[:ROWS_READ_AGAIN_AT_ONCE]):
        following_up.adopt_inferences(job, list(_for_a_while((row, _read_again(row)) for row in rows)))
    else:
        following_up.open_waiting(job)
    sleep(BREATHER_SECONDS)


def _read_again(row: LogRow) -> Inference | None:
    if row.prior is None or row.received is None or row.prior.version != row.read_version:
        return None
    return infer(row.prior.subject, row.department, row.received, in_force().policy)


def _groups_done(groups: list[list[Named]], rows_done: int) -> int:
    position = 0
    while rows_done > 0:
        rows_done -= len(groups[position])
        position += 1
    return position


def _for_a_while(steps: Iterable[Step]) -> Iterator[Step]:
    """As many as can be taken before the lease and the progress bar need attention, and at least one."""
    until = monotonic() + SECONDS_AT_ONCE
    for step in steps:
        yield step
        if monotonic() > until:
            return
