"""Lodge, extend and decide appeals. One against a response bars its productions from reuse meanwhile."""

from collections.abc import Iterable
from datetime import date

from directive import wording
from directive.clocks.counting import YEARS
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.casework.appeals.clock import latest_due_date, legal_due_date
from intake.casework.cases.actions.clock import require_day_since
from intake.casework.cases.actions.proposing import back_to_officer
from intake.casework.cases.models import Case, State
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.models import SUCCESSFUL, Appeal, AppealResult, AppealSubject
from priors.actions import lift, restrict
from priors.models import Prior, Production

_BARRING = (AppealResult.PENDING, *SUCCESSFUL)


def responded_on(case: Case) -> date | None:
    """The day of the first thing that can be appealed as a response: a release, a closing or a referral."""
    return min(_response_days(case), default=None)


def has_unappealed_response(case: Case) -> bool:
    """One that came after the last appeal against a response, if there has been any."""
    last = case.appeals.filter(against=AppealSubject.RESPONSE).last()
    if last is None:
        return bool(responded_on(case))
    closed_since = case.closings.determinations().filter(pk__gt=last.last_closing_id or 0)
    return not last.is_pending and (
        closed_since.exists() or any(day > last.lodged_on for day in _response_days(case))
    )


def _response_days(case: Case) -> list[date]:
    days = list(case.closings.determinations().values_list("closed_on", flat=True))
    moments = list(case.releases.values_list("created_at", flat=True))
    if case.state == State.REFERRED and case.decision:
        moments.append(case.decision.created_at)
    return [*days, *map(in_force().day_of, moments)]


@writing()
def appeal_case(
    case: Case,
    lodged_on: date,
    grounds: str,
    against: AppealSubject = AppealSubject.RESPONSE,
    *,
    actor: User | None,
) -> Appeal:
    """What the case sent again is challenged too: the search and the withholding are the same."""
    require_move(case, Move.APPEAL, actor)
    if pending := case.appeals.pending().filter(against=against).first():
        raise RefusedError(f"An appeal on {case} is already pending ({pending}).")
    if against != AppealSubject.RESPONSE:
        _check_day(lodged_on, case.received_on)
        return _lodge(case, against, [], lodged_on, grounds, actor)
    if not (earliest := responded_on(case)):
        raise RefusedError(f"{case} has not been answered, so there is no response to appeal against.")
    _check_day(lodged_on, earliest)
    made = Production.objects.filter(origins__closing__case=case)
    sent_again = Production.objects.filter(resends__release__case=case)
    return _lodge(case, against, dict.fromkeys([*made, *sent_again]), lodged_on, grounds, actor)


@writing()
def appeal_production(production: Production, lodged_on: date, grounds: str, *, actor: User) -> Appeal:
    """On the case that made it, if there is one and it has not been erased."""
    require(actor, Role.OFFICER)
    if (origin := production.origins.last()) and not origin.closing.case.is_erased:
        return appeal_case(origin.closing.case, lodged_on, grounds, actor=actor)
    production.refresh_from_db()
    if pending := production.appeals.pending().filter(case=None).first():
        raise RefusedError(f"An appeal on this production is already pending ({pending}).")
    _check_day(lodged_on, production.produced_on)
    return _lodge(None, AppealSubject.RESPONSE, [production], lodged_on, grounds, actor)


@writing()
def extend_appeal(appeal: Appeal, until: date, reason: str, *, actor: User) -> None:
    """Also gives a first date to an appeal for which the law sets none."""
    _require_pending(appeal, actor)
    office = in_force()
    if not reason.strip():
        raise RefusedError("Give the reason.")
    if until < office.today() or until.year not in YEARS:
        raise RefusedError(f"Name today or a later date, before the year {YEARS.stop}.")
    if appeal.due_on and until <= appeal.due_on:
        raise RefusedError(f"Name a date after the present one, {wording.day(appeal.due_on)}.")
    if latest := latest_due_date(office.clock, appeal.lodged_on):
        if appeal.due_on and appeal.is_overdue(office.today()):
            raise RefusedError(f"Time ran out on {wording.day(appeal.due_on)}, so it cannot be extended.")
        if until > latest:
            raise RefusedError(f"The law allows no extension past {wording.day(latest)}.")
    appeal.update(due_on=until, extension_reason=reason)
    _audit(appeal, "appeal_extended", f"is now due on {wording.day(until)}", reason, actor)


@writing()
def recount(appeal: Appeal) -> None:
    """After a change to the directive, such as a new holiday."""
    appeal.refresh_from_db()
    office, before = in_force(), appeal.due_on
    if appeal.is_pending and not appeal.extension_reason:
        appeal.update(due_on=legal_due_date(office.clock, appeal.lodged_on), counted_by=office.revision)
    if before and appeal.due_on and appeal.due_on != before:
        summary = f"is now due on {wording.day(appeal.due_on)}, as the office's clock has changed"
        _audit(appeal, "appeal_due_moved", summary, "", None)


@writing()
def end_appeal(
    appeal: Appeal, result: AppealResult, ended_on: date, reasons: str = "", *, actor: User
) -> None:
    """If one against a response succeeds, its productions stay barred and its case is opened again."""
    _require_pending(appeal, actor)
    if result == AppealResult.PENDING:
        raise RefusedError("Say how the appeal ended.")
    _check_day(ended_on, appeal.lodged_on)
    case = appeal.case
    appeal.update(
        result=result,
        ended_on=ended_on,
        ended_by=actor,
        reasons=reasons,
        last_closing=case.closings.last() if case else None,
    )
    _audit(
        appeal, "appeal_ended", f"ended on {wording.day(ended_on)}: {result.label.lower()}", reasons, actor
    )
    for production in appeal.productions.all():
        if not production.appeals.filter(result__in=_BARRING).exists():
            lift(production, "under_appeal", actor=actor, role=Role.OFFICER)
    if case and appeal.is_successful and appeal.is_against_response:
        _remand(case, f"Appeal {appeal}: {result.label.lower()}.", actor)


def _remand(case: Case, reason: str, actor: User) -> None:
    if case.is_closed:
        reopen(case, reason, actor=actor)
    elif case.state == State.REFERRED:
        before = {"decision": case.decision_id}
        case.audit("case.reopened", "Reopened", actor=actor, before=before, after={"reason": reason})
        back_to_officer(case, Move.DECIDE_AGAIN)


def _lodge(
    case: Case | None,
    against: AppealSubject,
    productions: Iterable[Production],
    lodged_on: date,
    grounds: str,
    actor: User | None,
) -> Appeal:
    if not grounds.strip():
        raise RefusedError("Give the grounds of the appeal.")
    office = in_force()
    appeal = Appeal.objects.create(
        reference=f"AP-{Appeal.objects.count() + 1:04}",
        case=case,
        author=actor,
        against=against,
        lodged_on=lodged_on,
        grounds=grounds,
        due_on=legal_due_date(office.clock, lodged_on),
        counted_by=office.revision,
    )
    for production in productions:
        # A bar that an admin or an old log set is for another appeal, which this one's end must not lift.
        is_barred_elsewhere = (
            "under_appeal" in production.restricted
            and not production.appeals.filter(result__in=_BARRING).exists()
        )
        if case is None or not is_barred_elsewhere:
            appeal.productions.add(production)
            restrict(production, "under_appeal", actor=actor)
    _audit(appeal, "appealed", f"lodged on {wording.day(lodged_on)}", grounds, actor)
    return appeal


def _require_pending(appeal: Appeal, actor: User) -> None:
    require(actor, Role.OFFICER)
    appeal.refresh_from_db()
    if appeal.case:
        require_move(appeal.case, Move.APPEAL, actor)
    if not appeal.is_pending:
        raise RefusedError(f"{appeal} has already ended ({appeal.get_result_display().lower()}).")


def _audit(appeal: Appeal, action: str, what: str, reason: str, actor: User | None) -> None:
    summary, after = (
        f"Appeal {appeal} {what}",
        {"appeal": appeal.pk, "result": appeal.result, "reason": reason},
    )
    if appeal.case:
        appeal.case.audit(f"case.{action}", summary, actor=actor, after=after)
        return
    for prior in Prior.objects.filter(production__appeals=appeal):
        record(f"prior.{action}", prior.audit_subject, summary, actor=actor, after=after)


def _check_day(day: date, earliest: date) -> None:
    require_day_since(day, max(earliest, date(YEARS.start, 1, 1)))
