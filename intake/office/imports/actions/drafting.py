"""An import before it runs; and starting it, stopping it and taking it back."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from foia import storage
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.office.imports.models import LogImport, Stage
from intake.office.imports.preview import Preview
from priors import actions as priors
from priors.logs.cells import clean

ATTEMPTS = 3
# How long an import may wait for a worker before another may take its place.
PATIENCE = timedelta(minutes=5)


@writing()
def add_draft(
    name: str, checksum: str, preview: Preview, *, layout: str = "", actor: User | None
) -> LogImport:
    require(actor, Role.ADMIN)
    name = " ".join(clean(name).split())[:200] or "log"
    job = LogImport.objects.create(
        name=name,
        checksum=checksum,
        file_digest=checksum,
        layout=layout,
        author=actor,
        preview=preview.model_dump(mode="json"),
    )
    record("import.uploaded", job.audit_subject, f"Uploaded the log {job}", actor=actor, after=checksum)
    return job


def imported_alike(checksum: str, layout: str) -> LogImport | None:
    """The latest import of the same file or, failing that, of one with the same headings."""
    done = LogImport.objects.filter(stage=Stage.DONE).order_by("pk")
    return (
        done.filter(file_digest=checksum).exclude(file_digest="").last()
        or done.filter(layout=layout).exclude(layout="").last()
    )


@writing()
def revise_draft(job: LogImport, preview: Preview, *, actor: User | None) -> None:
    require(actor, Role.ADMIN)
    _require_draft(job)
    job.update(preview=preview.model_dump(mode="json"))


@writing()
def start(
    job: LogImport,
    outcomes: Mapping[str, str],
    *,
    open_as_requests: bool,
    actor: User | None,
    attempts: int = ATTEMPTS,
) -> None:
    """Make it due. Whoever calls this then wakes a worker, or claims it."""
    require(actor, Role.ADMIN)
    _require_draft(job)
    preview = Preview.model_validate(job.preview)
    if preview.obstacle:
        raise RefusedError(preview.obstacle)
    for other in LogImport.objects.filter(stage=Stage.RUNNING):
        if other.checksum != job.checksum and not _is_abandoned(other):
            raise RefusedError(f"{other} is being imported. Try again when it has finished, or stop it.")
        stop(other, "It was interrupted, and another import took its place.", actor=None)
    job.update(
        stage=Stage.RUNNING,
        corrections=preview.corrections.model_dump(),
        outcomes=dict(outcomes),
        open_as_requests=open_as_requests,
        rows_total=preview.requests,
        due_at=timezone.now(),
        attempts_left=attempts,
    )
    choices = {"mapping": job.preview["mapping"], "outcomes": job.outcomes, "requests": open_as_requests}
    record("import.started", job.audit_subject, f"Began to import {job}", actor=actor, after=choices)


@writing()
def stop(job: LogImport, why: str, *, actor: User | None) -> None:
    """Its hidden rows are cleared away afterwards, a few at a time."""
    require(actor, Role.ADMIN)
    job.refresh_from_db()
    if job.stage == Stage.DONE:
        raise RefusedError(f"{job} has already been imported.")
    if job.stage != Stage.STOPPED:
        job.update(stage=Stage.STOPPED, problem=why, due_at=None, attempt=job.attempt + 1)
        forget_file(job)
        record("import.stopped", job.audit_subject, f"Stopped importing {job}. {why}", actor=actor)


@writing()
def take_back(job: LogImport, *, actor: User) -> None:
    """Remove a finished import's priors, so long as nobody's work would go with them. Its cases stay."""
    require(actor, Role.ADMIN)
    job.refresh_from_db()
    if job.stage != Stage.DONE or job.batch is None:
        raise RefusedError(f"{job} has no priors to take back.")
    edited = job.rows.filter(prior__version__gt=Coalesce("read_version", Value(1))).select_related("prior")
    if row := edited.first():
        raise RefusedError(f"{job} cannot be taken back: {row.prior} has been verified or changed since.")
    priors.unpublish_batch(job.batch, actor=actor)
    job.update(stage=Stage.STOPPED, problem=f"{actor} took it back.", due_at=None, attempt=job.attempt + 1)
    record("import.taken_back", job.audit_subject, f"Took back the import of {job}", actor=actor)


def forget_file(job: LogImport) -> None:
    """Inside an action: drop the upload, and the rows of it that the preview quotes."""
    checksum = job.checksum
    job.update(checksum="", preview={})

    def remove() -> None:
        if not storage.is_in_use(checksum):
            storage.path_of(checksum).unlink(missing_ok=True)

    transaction.on_commit(remove, robust=True)


def _require_draft(job: LogImport) -> None:
    job.refresh_from_db()
    if job.stage != Stage.DRAFT:
        raise RefusedError(f"{job} has already been started or discarded.")


def _is_abandoned(job: LogImport) -> bool:
    """Nobody holds it, and either nobody may again or nobody has come for it."""
    grace = PATIENCE if job.attempts_left else timedelta()
    return job.due_at is None or job.due_at + grace < timezone.now()
