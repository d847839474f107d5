"""Put files on a case and review them. Store each with foia.storage.keep first."""

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from foia.storage import Stored
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows, require_move
from intake.casework.searches.file_names import safe_name
from intake.casework.searches.models import (
    OWN,
    RELEASABLE,
    CaseFile,
    FileStatus,
    ProductionFile,
    Search,
    Withdrawal,
)
from priors.models import Production


@writing()
def add_file(
    case: Case,
    name: str,
    stored: Stored,
    *,
    actor: User,
    search: Search | None = None,
    status: FileStatus = FileStatus.UNREVIEWED,
) -> CaseFile:
    """The same file again, from the same search, leads to the one already there, with any new review."""
    require_move(case, Move.CHANGE_FILES, actor)
    name = safe_name(name)
    if same := case.files.filter(checksum=stored.checksum, name=name, search=search, withdrawal=None).first():
        if status != FileStatus.UNREVIEWED:
            review_file(same, status, search, actor=actor)
        return same
    file = CaseFile(case=case, name=name, added_by=actor, **stored._asdict())
    _check_review(file, status, search, actor)
    file.status, file.search = status, search
    file.save()
    after = {"file": file.pk, "checksum": file.checksum, "status": status, "search": file.search_id}
    case.audit("case.file_added", f"Added {file} ({status.label.lower()})", actor=actor, after=after)
    return file


@writing()
def review_file(file: CaseFile, status: FileStatus, search: Search | None, *, actor: User) -> None:
    file.refresh_from_db()
    require_move(file.case, Move.CHANGE_FILES, actor)
    if (file.status, file.search) == (status, search):
        return
    if file.withdrawal_id:
        raise RefusedError(f"{file} has been withdrawn.")
    if status not in RELEASABLE and file.releases.exists():
        raise RefusedError(f"{file} has been released. If that was a mistake, withdraw it.")
    _check_review(file, status, search, actor)
    before = {"status": file.status, "search": file.search_id}
    file.status, file.search = status, search
    file.save(update_fields=["status", "search"])
    after = {"file": file.pk, "status": status, "search": file.search_id}
    summary = f"Marked {file} ({status.label.lower()})"
    file.case.audit("case.file_reviewed", summary, actor=actor, before=before, after=after)


@writing()
def add_production_file(production: Production, name: str, stored: Stored, *, actor: User) -> ProductionFile:
    """For a production from before the desk. Nobody reviews the file again, so this takes a supervisor."""
    require(actor, Role.SUPERVISOR)
    if origin := production.origins.first():
        raise RefusedError(
            f"These are the files that {origin.closing.case} released. Reopen it to change them."
        )
    file, is_new = production.files.get_or_create(name=safe_name(name), withdrawal=None, **stored._asdict())
    for prior in production.priors.all() if is_new else ():
        summary = f"Stored {file} with {prior}"
        record(
            "prior.file_added", prior.audit_subject, summary, actor=actor, after={"checksum": file.checksum}
        )
    return file


def _check_review(file: CaseFile, status: FileStatus, search: Search | None, actor: User) -> None:
    if search and not file.case.searches.filter(pk=search.pk, state__in=OWN).exists():
        raise RefusedError(f"{file.case} is not doing that search.")
    if status not in RELEASABLE:
        return
    if not allows(file.case, Move.RELEASE):
        raise RefusedError(f"{file} cannot be marked releasable until {file.case} has been decided.")
    if (
        not actor.is_supervisor
        and Withdrawal.objects.filter(checksum=file.checksum, was_released=True).exists()
    ):
        raise RefusedError(
            f"{file} is the same as a file that was released by mistake. "
            "Only a supervisor can mark it releasable."
        )
