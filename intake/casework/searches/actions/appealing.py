"""An appeal keeps productions from being reused until it fails or is dropped."""

from collections.abc import Iterable
from datetime import date

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches.models import Appeal, AppealResult, ClosingKind
from priors.actions import lift, restrict
from priors.models import Production

_STANDING = (AppealResult.PENDING, AppealResult.SUCCEEDED)


@writing()
def appeal_case(case: Case, lodged_on: date, grounds: str, *, actor: User) -> Appeal:
    """What the case sent again is challenged too: the search and the withholding are the same."""
    require_move(case, Move.APPEAL, actor)
    if not (answered := case.closings.filter(kind=ClosingKind.ANSWERED).first()):
        raise RefusedError(f"{case} has not been answered, so there is nothing to appeal against.")
    if case.appeals.filter(result=AppealResult.PENDING).exists():
        raise RefusedError(f"An appeal on {case} is already pending.")
    _check_day(lodged_on, answered.closed_on)
    made = Production.objects.filter(origins__closing__case=case)
    sent_again = Production.objects.filter(resends__release__case=case)
    return _lodge(case, dict.fromkeys([*made, *sent_again]), lodged_on, grounds, actor)


@writing()
def appeal_production(production: Production, lodged_on: date, grounds: str, *, actor: User) -> Appeal:
    """On the case that made it, if there is one and it has not been erased."""
    require(actor, Role.OFFICER)
    if (origin := production.origins.last()) and not origin.closing.case.is_erased:
        return appeal_case(origin.closing.case, lodged_on, grounds, actor=actor)
    production.refresh_from_db()
    if production.appeals.filter(case=None, result=AppealResult.PENDING).exists():
        raise RefusedError("An appeal on this production is already pending.")
    _check_day(lodged_on, production.produced_on)
    return _lodge(None, [production], lodged_on, grounds, actor)


@writing()
def end_appeal(appeal: Appeal, result: AppealResult, ended_on: date, *, actor: User) -> None:
    """After an appeal that succeeds, its productions stay barred."""
    require(actor, Role.OFFICER)
    appeal.refresh_from_db()
    if appeal.result != AppealResult.PENDING:
        raise RefusedError(f"That appeal has already ended ({appeal.result}).")
    if result == AppealResult.PENDING:
        raise RefusedError("Say how the appeal ended.")
    _check_day(ended_on, appeal.lodged_on)
    appeal.result, appeal.ended_on = result, ended_on
    appeal.save(update_fields=["result", "ended_on"])
    _audit(appeal, "appeal_ended", f"Appeal {result} on {wording.day(ended_on)}", "", actor)
    for production in appeal.productions.all():
        if not production.appeals.filter(result__in=_STANDING).exists():
            lift(production, "under_appeal", actor=actor, role=Role.OFFICER)


def _lodge(
    case: Case | None, productions: Iterable[Production], lodged_on: date, grounds: str, actor: User
) -> Appeal:
    if not grounds.strip():
        raise RefusedError("Give the grounds of the appeal.")
    appeal = Appeal.objects.create(case=case, author=actor, lodged_on=lodged_on, grounds=grounds)
    for production in productions:
        # A bar that an admin or an old log set is for another appeal, which this one's end must not lift.
        is_barred_elsewhere = (
            "under_appeal" in production.restricted
            and not production.appeals.filter(result__in=_STANDING).exists()
        )
        if case is None or not is_barred_elsewhere:
            appeal.productions.add(production)
            restrict(production, "under_appeal", actor=actor)
    _audit(appeal, "appealed", f"Appeal lodged on {wording.day(lodged_on)}", grounds, actor)
    return appeal


def _audit(appeal: Appeal, action: str, summary: str, reason: str, actor: User) -> None:
    after = {"appeal": appeal.pk, "result": appeal.result, "reason": reason}
    if appeal.case:
        appeal.case.audit(f"case.{action}", summary, actor=actor, after=after)
        return
    for prior in appeal.productions.get().priors.all():
        record(f"prior.{action}", prior.audit_subject, summary, actor=actor, after=after)


def _check_day(day: date, earliest: date) -> None:
    if not earliest <= day <= max(earliest, in_force().today()):
        raise RefusedError(f"The date must be from {wording.day(earliest)} to today.")
