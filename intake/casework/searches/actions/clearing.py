"""A person's deliberate yes to a file that the gate has stopped."""

from collections.abc import Collection

from directive import wording
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.searches.models import Clearance
from intake.casework.searches.stopped_files import stopped_files
from priors.models import Prior


@writing()
def clear(holder: Case | Prior, tokens: Collection[str], reason: str, *, actor: User) -> None:
    """`tokens` are those of the StoppedFiles that the person saw, so no newer stop is cleared unseen."""
    require(actor, Role.OFFICER)
    holder.refresh_from_db()
    case = holder if isinstance(holder, Case) else None
    if case and case.is_erased:
        raise RefusedError(f"{case} has been erased, so it can no longer be changed.")
    if not reason.strip():
        raise RefusedError("Give the reason.")
    files = [file for file in stopped_files(holder) if file.token in tokens]
    if not files or len(files) < len(set(tokens)):
        raise RefusedError("What is stopped changed while this page was open. Check it again.")
    for file in files:
        if not file.may_be_cleared_by(actor):
            raise RefusedError(f"{file.name} cannot be let out by you. {file.who_may_clear}")
    Clearance.objects.bulk_create(
        Clearance(checksum=file.checksum, stop=stop.key, case=case, author=actor)
        for file in files
        for stop in file.stops
    )
    summary = f"Let {wording.listed((file.name for file in files), 5)} go out, though stopped"
    after = {"stops": {file.checksum: [stop.key for stop in file.stops] for file in files}, "reason": reason}
    record(
        f"{'case' if case else 'prior'}.file_cleared", holder.audit_subject, summary, actor=actor, after=after
    )
