from datetime import date

from directive import wording
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import require_day_of_case
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.identity.models import IdentityCheck, IdentityStatus
from intake.casework.identity.status import is_for_own_records
from priors.actions import restrict
from priors.models import Production

_NOTE_NEEDED = {
    IdentityStatus.VERIFIED: "Say what proof you saw.",
    IdentityStatus.NOT_PROVED: "Say what was missing.",
    IdentityStatus.NOT_OWN_RECORDS: "Say why no check is needed.",
}


@writing()
def record_check(
    case: Case, status: IdentityStatus, checked_on: date, note: str = "", *, actor: User | None
) -> IdentityCheck:
    """TO_CHECK marks a request as one for the requester's own records, or takes a verification back."""
    require_move(case, Move.CHECK_IDENTITY, actor)
    require_day_of_case(case, checked_on)
    if status in _NOTE_NEEDED and not note.strip():
        raise RefusedError(_NOTE_NEEDED[status])
    open_to_others = productions_open_to_others(case)
    check = case.identity_checks.create(status=status, checked_on=checked_on, note=note, author=actor)
    summary = f"{check}, on {wording.day(checked_on)}"
    case.audit("case.identity_checked", summary, actor=actor, after={"status": status, "reason": note})
    if status != IdentityStatus.NOT_OWN_RECORDS:
        for production in open_to_others:
            restrict(production, "requester_only", actor=actor)
    return check


def productions_open_to_others(case: Case) -> list[Production]:
    """Empty once a check has found it to be for own records: any later closing chose knowingly."""
    if case.identity_checks.exists() and is_for_own_records(case):
        return []
    produced = Production.objects.filter(origins__closing__case=case).distinct()
    return [one for one in produced if "requester_only" not in one.restricted]
