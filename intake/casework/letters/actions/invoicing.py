"""Invoice a case by the office's schedule, and take a payment that its clock was waiting for."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from directive.clocks import ClockEvent, EventKind
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.billing import actions as billing
from intake.casework.billing.account import FeeAccount
from intake.casework.billing.models import Invoice
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.letters.drafting import digest, occasion_of
from intake.casework.letters.facts.charges import Work, fee_for, percent_waived, why_no_fee
from intake.casework.letters.facts.notices import unanswered
from intake.casework.letters.facts.occasion import Occasion


@dataclass(frozen=True)
class DraftInvoice:
    amount: Decimal
    working: str

    @property
    def digest(self) -> str:
        return digest(self.amount, self.working)


def draft_invoice(occasion: Occasion, work: Work) -> DraftInvoice:
    """The whole fee, less earlier invoices, so that free hours and pages are given once."""
    case = occasion.case
    if reason := why_no_fee(case):
        raise RefusedError(reason)
    fee, account = (
        fee_for(occasion, work, percent_waived(case)),
        FeeAccount(case, occasion.fee_schedule.currency),
    )
    working = fee.working
    if account.invoiced:
        total, earlier = account.money(fee.to_pay), account.money(account.invoiced)
        working += f"\n\nThe fee so far is {total}, of which we have already invoiced {earlier}."
    return DraftInvoice(fee.to_pay - account.invoiced, working)


@writing()
def issue_invoice(case: Case, work: Work, due_on: date, previewed: str, *, actor: User) -> Invoice:
    """`previewed` is the digest of the draft that the officer saw."""
    require_move(case, Move.CHANGE_FEES, actor)
    occasion = occasion_of(case)
    draft = draft_invoice(occasion, work)
    if draft.amount <= 0:
        raise RefusedError("There is nothing more to charge, so no invoice was recorded.")
    if draft.digest != previewed:
        raise RefusedError("Nothing was recorded, as the sum changed after its preview. Check it again.")
    return billing.record_invoice(
        case,
        draft.amount,
        occasion.fee_schedule.currency,
        due_on,
        search_hours=work.search_hours or 0,
        review_hours=work.review_hours or 0,
        pages=work.pages,
        other_costs=work.other_costs or 0,
        other_costs_for=work.other_costs_for,
        working=draft.working,
        actor=actor,
    )


def waits_for_fee(case: Case) -> bool:
    return case.is_open and bool(unanswered(case, EventKind.FEE_ASKED, EventKind.FEE_SETTLED))


@writing()
def receive_payment(
    case: Case, amount: Decimal, paid_on: date, note: str = "", settles: bool = False, *, actor: User
) -> None:
    """`settles`: it also ends the wait that a fee notice put on the clock."""
    currency = occasion_of(case).fee_schedule.currency
    billing.record_payment(case, amount, paid_on, note, currency=currency, actor=actor)
    if settles and waits_for_fee(case):
        asked_on = unanswered(case, EventKind.FEE_ASKED, EventKind.FEE_SETTLED)[0].day
        settled = ClockEvent(EventKind.FEE_SETTLED, max(paid_on, asked_on))
        enter_event(case, settled, "A payment was received.", actor=actor)
