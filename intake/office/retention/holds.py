"""Place and lift legal holds. intake.office.retention.eligibility is what stops the erasure."""

from django.utils import timezone

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.office.retention.models import LegalHold


@writing()
def place_hold(case: Case, reason: str, *, actor: User) -> LegalHold:
    """A case can be under several, one for each lawsuit or inquiry."""
    require_move(case, Move.LEGAL_HOLD, actor)
    if not reason.strip():
        raise RefusedError("Say what the hold is for.")
    if case.legal_holds.filter(lifted_at=None, reason=reason).exists():
        raise RefusedError(f"{case} is already under that hold.")
    hold = LegalHold.objects.create(case=case, reason=reason, placed_by=actor)
    case.audit(
        "case.hold_placed", "Placed a legal hold", actor=actor, after={"hold": hold.pk, "reason": reason}
    )
    return hold


@writing()
def lift_hold(hold: LegalHold, reason: str, *, actor: User) -> None:
    require(actor, Role.SUPERVISOR)
    hold.refresh_from_db()
    if hold.lifted_at:
        raise RefusedError(f"{hold.lifted_by} has already lifted that hold.")
    if not reason.strip():
        raise RefusedError("Say why the hold is no longer needed.")
    hold.update(lifted_by=actor, lifted_at=timezone.now(), lifted_because=reason)
    after = {"hold": hold.pk, "reason": reason}
    hold.case.audit("case.hold_lifted", "Lifted a legal hold", actor=actor, after=after)
