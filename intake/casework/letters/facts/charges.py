"""The fee estimate."""

from decimal import Decimal

from directive.clocks import ClockEvent, EventKind
from intake.casework.cases.actions.clock import due
from intake.casework.cases.models import Case
from intake.casework.letters import fees
from intake.casework.letters.facts.notices import timing, unanswered
from intake.casework.letters.facts.occasion import Facts, Occasion
from intake.casework.letters.facts.records import standing_closing
from intake.casework.letters.fee_law import FEE_LAWS, FeeLaw
from intake.casework.searches.models import OWN, SearchState


def searches_anew(case: Case) -> bool:
    """False if all that the case sends was searched for another."""
    states = set(case.searches.exclude(state=SearchState.CANCELLED).values_list("state", flat=True))
    return bool(case.decision and case.decision.residual and (not states or states & set(OWN)))


def forfeiting_provision(occasion: Occasion) -> str:
    """The law that bars some fees because the response is late. Empty if there is none, or it is not late."""
    case, provision = occasion.case, _law(occasion).lateness_forfeits
    if closing := standing_closing(case):
        return provision if case.due_on and closing.closed_on > case.due_on else ""
    counted = due(case, occasion.office) if provision else None
    return provision if counted and counted.day < occasion.today else ""


def fee_estimate(
    occasion: Occasion,
    pages: int,
    waiver: str = "",
    search_hours: Decimal | None = None,
    review_hours: Decimal | None = None,
    wait: bool = False,
    is_favoured: bool = False,
    is_excused: bool = False,
) -> Facts:
    case, schedule = occasion.case, occasion.stationery.fees
    assert schedule is not None
    search, review = (
        given if given and searches_anew(case) else Decimal(0) for given in (search_hours, review_hours)
    )
    notes = []
    if not is_excused and (provision := forfeiting_provision(occasion)):
        search, pages = Decimal(0), 0 if is_favoured else pages
        free = "searching or copying" if is_favoured else "searching"
        notes.append(f"Because our response is late, we charge nothing for {free} ({provision}).")
    estimate = fees.estimate(schedule, search, review, pages, waived=waiver == "granted")
    if (case.decision and case.decision.reused) or not searches_anew(case):
        notes.append("We charge no search or review time for records that had already been searched.")
    if waiver == "granted":
        notes.append("Your fee is waived.")
    elif estimate.cost and not estimate.to_pay:
        notes.append(f"We do not collect a fee of less than {schedule.money(schedule.least_charged)}.")
    appeal = (occasion.stationery.appeal,) if waiver == "refused" and estimate.to_pay else ()
    law = _law(occasion)
    notice = (law.notice,) if law.notice and case.is_open and estimate.to_pay > law.notice_above else ()
    paragraphs = [
        "\n".join(_line(charge, schedule) for charge in estimate.charges),
        " ".join(notes),
        f"Estimated total to pay: {schedule.money(estimate.to_pay)}",
        *(f"We have not granted your request for a fee waiver. {passage}" for passage in appeal),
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


def _law(occasion: Occasion) -> FeeLaw:
    clock = occasion.office.clock
    return FEE_LAWS.get(clock.key if clock else "", FeeLaw())


def _line(charge: fees.Charge, schedule: fees.FeeSchedule) -> str:
    quantity = f"{charge.quantity.normalize():,f} {charge.unit}{'' if charge.quantity == 1 else 's'}"
    free = f" ({min(charge.free, charge.quantity).normalize():,f} free)" if charge.free else ""
    return (
        f"- {charge.name}: {quantity}{free} at {schedule.money(charge.rate)} per {charge.unit}, "
        f"which comes to {schedule.money(charge.amount)}"
    )
