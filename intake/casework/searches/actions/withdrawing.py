"""Take back a file, or a whole production."""

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.searches.models import RELEASABLE, CaseFile, ProductionFile, ReleasedFile, Withdrawal
from intake.casework.searches.stops import is_recalled_whole
from priors.actions import restrict
from priors.models import Production


@writing()
def withdraw_file(file: CaseFile | ProductionFile, reason: str, *, actor: User) -> Withdrawal:
    """A file that never went out just leaves its case. One that did is withdrawn wherever it is held."""
    _require_reason(reason, actor)
    file.refresh_from_db()
    if file.withdrawal_id:
        raise RefusedError(f"{file} has already been withdrawn.")
    was_released = isinstance(file, ProductionFile) or file.releases.exists()
    withdrawal = Withdrawal.objects.create(
        checksum=file.checksum, author=actor, reason=reason, was_released=was_released
    )
    if isinstance(file, CaseFile) and not was_released:
        file.withdrawal = withdrawal
        file.save(update_fields=["withdrawal"])
        after = {"checksum": file.checksum, "reason": reason}
        file.case.audit(
            "case.file_withdrawn", f"Withdrew {file}, which never went out", actor=actor, after=after
        )
    else:
        _withdraw_everywhere(withdrawal, file.case if isinstance(file, CaseFile) else None, actor)
    return withdrawal


@writing()
def recall(production: Production, reason: str, *, actor: User) -> None:
    """For a production that should not have gone out, whether or not the desk holds its files."""
    _require_reason(reason, actor)
    production.refresh_from_db()
    if is_recalled_whole(production):
        raise RefusedError("This production has already been recalled.")
    production.files.update(is_spared=False)
    restrict(production, "recalled", actor=actor)
    for prior in production.priors.all():
        record(
            "prior.recalled", prior.audit_subject, f"Recalled {prior}", actor=actor, after={"reason": reason}
        )


def _withdraw_everywhere(withdrawal: Withdrawal, asked_on: Case | None, actor: User) -> None:
    """The reason may speak of a requester, so no other case's trail repeats it."""
    same = {"checksum": withdrawal.checksum, "withdrawal": None}
    on_cases = CaseFile.objects.filter(status__in=RELEASABLE, **same)
    released, produced = ReleasedFile.objects.filter(**same), ProductionFile.objects.filter(**same)
    names = {file.case: file.name for file in on_cases} | {file.release.case: file.name for file in released}
    held = {file.production: file.name for file in produced}
    for copies in (on_cases, released, produced):
        copies.update(withdrawal=withdrawal)
    after = {"checksum": withdrawal.checksum}
    with_reason = after | {"reason": withdrawal.reason}
    for case, name in names.items():
        summary = f"Withdrew {name}, which was released by mistake"
        case.audit(
            "case.file_withdrawn", summary, actor=actor, after=with_reason if case == asked_on else after
        )
    for production, name in held.items():
        for prior in production.priors.all():
            details = after if asked_on else with_reason
            record(
                "prior.file_withdrawn", prior.audit_subject, f"Withdrew {name}", actor=actor, after=details
            )
        if "recalled" not in production.restricted:
            production.files.update(is_spared=True)
        restrict(production, "recalled", actor=actor)


def _require_reason(reason: str, actor: User) -> None:
    require(actor, Role.OFFICER)
    if not reason.strip():
        raise RefusedError("Give the reason.")
