"""Work out a case's fee, and say it in the estimate and the invoice."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from directive.clocks import ClockEvent, EventKind
from foia.refusal import RefusedError
from intake.casework.billing.account import FeeAccount
from intake.casework.cases.actions.clock import due
from intake.casework.cases.models import Case, State
from intake.casework.letters import fees
from intake.casework.letters.facts.notices import timing, unanswered
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.facts.records import standing_closing
from intake.casework.letters.fee_categories import category_of
from intake.casework.letters.fee_law import FEE_LAWS, FeeLaw
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.models import GONE_OUT
from intake.casework.letters.plain_text import tidy
from intake.casework.searches.models import OWN, SearchState
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.casework.tracks.queries import latest_request, standing_answer


@dataclass(frozen=True)
class Work:
    """All that a case has cost so far, or is expected to. The fields of letters.forms.fees fill it."""

    pages: int
    search_hours: Decimal | None = None
    review_hours: Decimal | None = None
    other_costs: Decimal | None = None
    other_costs_for: str = ""
    # These two count only when the response is late.
    is_favoured: bool = False
    is_excused: bool = False


@dataclass(frozen=True)
class Fee:
    to_pay: Decimal
    # The charges, and why any is less than it might be.
    working: str


def why_no_fee(case: Case) -> str:
    is_decided = case.state in (State.DECIDED, State.CLOSED) and case.decision and case.decision.disposition
    return "" if is_decided else "Decide the case first: the fee depends on what is reused."


def searches_anew(case: Case) -> bool:
    """False if all that the case sends was searched for another."""
    states = set(case.searches.exclude(state=SearchState.CANCELLED).values_list("state", flat=True))
    return bool(case.decision and case.decision.residual and (not states or states & set(OWN)))


def forfeiting_provision(occasion: Occasion) -> str:
    """The law that bars some fees because the response is late. Empty if there is none, or it is not late."""
    case, provision = occasion.case, _law(occasion).lateness_forfeits
    if case.due_on and case.appeals.won_after_an_answer_by(case.due_on).exists():
        return ""
    if closing := standing_closing(case):
        return provision if case.due_on and closing.closed_on > case.due_on else ""
    counted = due(case, occasion.office) if provision else None
    return provision if counted and counted.day < occasion.today else ""


def last_estimate(case: Case) -> dict[str, Any]:
    """What the officer filled in for it."""
    last = case.letters.filter(kind=LetterKind.FEE_ESTIMATE, delivery__in=GONE_OUT).last()
    return last.details if last else {}


def percent_waived(case: Case) -> int:
    if not latest_request(case, RequestKind.FEE_WAIVER):
        # A waiver that nobody asked for is on record only in the estimate that gave it.
        return 100 if last_estimate(case).get("waiver") == "granted" else 0
    answer = standing_answer(case, RequestKind.FEE_WAIVER)
    return (answer.percent_waived or 100) if answer and answer.is_granted else 0


def fee_for(occasion: Occasion, work: Work, waived: int) -> Fee:
    """`waived` is a percentage."""
    case, schedule, notes = occasion.case, occasion.fee_schedule, []
    if category := category_of(occasion):
        schedule = schedule.for_category(category)
        notes.append(f"Your fee category is “{category.name}”, which {category.terms.lower()}.")
    search, review = (
        given if given and searches_anew(case) else Decimal(0)
        for given in (work.search_hours, work.review_hours)
    )
    pages, other = work.pages, work.other_costs or Decimal(0)
    if not work.is_excused and (provision := forfeiting_provision(occasion)):
        is_favoured = not category.pays_search if category else work.is_favoured
        search, pages = Decimal(0), 0 if is_favoured else pages
        free = "searching or copying" if is_favoured else "searching"
        notes.append(f"Because our response is late, we charge nothing for {free} ({provision}).")
    estimate = fees.estimate(schedule, search, review, pages, other_costs=other, percent_waived=waived)
    if (case.decision and case.decision.reused) or not searches_anew(case):
        notes.append("We charge no search or review time for records that had already been searched.")
    if waived:
        notes.append("Your fee is waived." if waived == 100 else f"We waive {waived}% of your fee.")
    if waived < 100 and estimate.cost and not estimate.to_pay:
        notes.append(f"We do not collect a fee of less than {schedule.money(schedule.least_charged)}.")
    lines = [_line(charge, schedule) for charge in estimate.charges]
    if other:
        lines.append(f"- {work.other_costs_for}: {schedule.money(other)}")
    return Fee(estimate.to_pay, tidy("\n\n".join(("\n".join(lines), " ".join(notes)))))


def fee_estimate(occasion: Occasion, waiver: str = "", wait: bool = False, **work: Any) -> Facts:
    """`waiver` is given only while no answer to a request for one is on record."""
    case, law = occasion.case, _law(occasion)
    waived = (100 if waiver == "granted" else 0) if waiver else percent_waived(case)
    estimate = fee_for(occasion, Work(**work), waived)
    answer = standing_answer(case, RequestKind.FEE_WAIVER)
    is_refused = (
        waiver == "refused" if waiver else bool(answer and answer.result != DeterminationResult.GRANTED)
    )
    appeal = (occasion.stationery.appeal,) if is_refused and estimate.to_pay else ()
    in_full = " in full" if waived else ""
    notice = (law.notice,) if law.notice and case.is_open and estimate.to_pay > law.notice_above else ()
    paragraphs = [
        estimate.working,
        f"Estimated total to pay: {occasion.fee_schedule.money(estimate.to_pay)}",
        *(f"We have not granted your request for a fee waiver{in_full}. {passage}" for passage in appeal),
        *notice,
    ]
    waits = wait and case.is_open and estimate.to_pay > 0
    is_news = waits and not unanswered(case, EventKind.FEE_ASKED, EventKind.FEE_SETTLED)
    event = ClockEvent(EventKind.FEE_ASKED, occasion.today) if is_news else None
    ask = (
        "Please tell us whether you agree to pay this, or would like to narrow your request. "
        if waits
        else ""
    )
    next_step = ask + timing(occasion, event) if case.is_open else ""
    return Facts(
        {"fees": "\n\n".join(paragraphs), "next_step": next_step}, event, obligatory=(*appeal, *notice)
    )


def invoice(occasion: Occasion, number: int) -> Facts:
    """Written again later, it is a reminder or a receipt."""
    account = FeeAccount(occasion.case)
    shown = next((one for one in account.invoices if one.number == number), None)
    if shown is None:
        raise RefusedError("That invoice has been voided.")
    paragraphs = (
        f"{shown}, dated {occasion.said(shown.issued_on)}",
        shown.working,
        f"Amount of this invoice: {account.money(shown.amount)}",
    )
    sentences = []
    if account.invoiced != shown.amount:
        sentences.append(f"Our invoices for this request come to {account.money(account.invoiced)}.")
    if account.paid:
        sentences.append(f"We have received {account.money(account.paid)}, with thanks.")
    due_on, owed = account.invoices[-1].due_on, account.money(abs(account.balance))
    if account.balance <= 0:
        sentences.append(f"We owe you {owed}." if account.balance else "There is nothing left to pay.")
    elif due_on < occasion.today:
        sentences.append(f"Please pay {owed} now. It was due on {occasion.said(due_on)}.")
    else:
        sentences.append(f"Please pay {owed} by {occasion.said(due_on)}.")
    return Facts({"invoice": "\n\n".join(paragraphs), "balance": " ".join(sentences)})


def _law(occasion: Occasion) -> FeeLaw:
    clock = occasion.office.clock
    return FEE_LAWS.get(clock.key if clock else "", FeeLaw())


def _line(charge: fees.Charge, schedule: fees.FeeSchedule) -> str:
    quantity = fees.counted(charge.quantity, charge.unit)
    free = f" ({min(charge.free, charge.quantity).normalize():,f} free)" if charge.free else ""
    return (
        f"- {charge.name}: {quantity}{free} at {schedule.money(charge.rate)} per {charge.unit}, "
        f"which comes to {schedule.money(charge.amount)}"
    )
