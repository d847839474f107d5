"""Write an import's rows in hidden batches, then publish them all at once or clear them away."""

from collections.abc import Iterable, Sequence

from foia.audit.actions import record, writing
from intake.office.imports.actions import following_up
from intake.office.imports.actions.drafting import ATTEMPTS, forget_file
from intake.office.imports.actions.leasing import renew
from intake.office.imports.models import LogImport, LogRow, Mention, Result, Stage
from intake.office.imports.planning import Plan
from intake.office.imports.tally import tally
from priors import actions as priors
from priors.logs import Skipped
from priors.models import Prior

ROWS_CLEARED_AT_ONCE = 500


@writing()
def stage(job: LogImport, plans: Sequence[Plan], revision: int) -> None:
    renew(job)
    if entries := [(plan, plan.entry) for plan in plans if plan.entry]:
        batch = job.batch or priors.begin_batch(job.name, actor=None)
        job.update(batch=batch)
        _make_references_unique(job, plans)
        added = priors.add_to_batch(batch, [entry for _, entry in entries])
        for (plan, _), prior in zip(entries, added, strict=True):
            plan.record.prior = prior
    for plan in plans:
        plan.record.is_flagged = bool(plan.record.flags)
    LogRow.objects.bulk_create([plan.record for plan in plans])
    Mention.objects.bulk_create(
        mention
        for plan in plans
        for mention in following_up.mentions(plan.record, plan.names, is_stated=plan.is_stated)
    )
    job.update(rows_done=job.rows_done + len(plans), checked_against=job.checked_against or revision)


@writing()
def stage_skipped(job: LogImport, skipped: Iterable[Skipped]) -> None:
    renew(job)
    LogRow.objects.bulk_create(
        LogRow(
            log_import=job,
            sheet=gap.sheet,
            number=gap.first,
            last_number=gap.last,
            result=Result.SKIPPED,
            cause=gap.cause,
            text=gap.excerpt,
        )
        for gap in skipped
    )


@writing()
def publish(job: LogImport) -> None:
    renew(job)
    if job.batch:
        priors.publish_batch(job.batch, actor=None)
    job.update(stage=Stage.DONE, attempts_left=ATTEMPTS)
    forget_file(job)
    if job.open_as_requests:
        job.rows.filter(result=Result.OPEN).update(is_waiting=True)
        following_up.open_waiting(job)
    record(
        "import.finished", job.audit_subject, f"Imported {job}", actor=job.author, after=tally(job).results
    )


def clear_some_leftovers() -> bool:
    """Delete a little of what stopped imports wrote. False once there is nothing left."""
    stopped = LogImport.objects.filter(stage=Stage.STOPPED, rows_done__gt=0)
    if not stopped.exists():
        return False
    with writing():
        if job := stopped.select_related("batch").first():
            rows = list(job.rows.values_list("pk", flat=True)[:ROWS_CLEARED_AT_ONCE])
            if rows:
                LogRow.objects.filter(pk__in=rows).delete()
            elif not (job.batch and priors.discard_from_batch(job.batch, ROWS_CLEARED_AT_ONCE)):
                stopped.filter(pk=job.pk).update(rows_done=0)
    return True


def _make_references_unique(job: LogImport, plans: Sequence[Plan]) -> None:
    entries = [(plan.record, plan.entry) for plan in plans if plan.entry]
    existing = Prior.with_unpublished.called(entry.id for _, entry in entries)
    taken = {reference.casefold() for reference in existing.values_list("reference", flat=True)}
    for row, entry in entries:
        if entry.id.casefold() in taken:
            row.flags.append("another prior has the same reference")
            entry.id = f"{entry.id} (import {job.pk})"
        taken.add(entry.id.casefold())
