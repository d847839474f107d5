"""Requests for expedition and for a fee waiver, and the fees collected."""

from collections import defaultdict
from decimal import Decimal

from intake.casework.billing.models import Payment
from intake.casework.tracks.models import Determination, RequestKind
from intake.oversight.annual_report.days import Timed, spread, tally
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable


def tables(year: FiscalYear) -> list[ReportTable]:
    answers = list(Determination.objects.made_between(year.first, year.last).select_related("request"))
    expeditions = [
        (one, Timed(one.request.case_id, one.days_taken))
        for one in answers
        if one.request.kind == RequestKind.EXPEDITION
    ]
    waivers = [
        (one, Timed(one.request.case_id, year.working_days(one.request.asked_on, one.decided_on)))
        for one in answers
        if one.request.kind == RequestKind.FEE_WAIVER
    ]
    in_time = tally([timed for _, timed in expeditions if timed.days <= 10])
    return [
        ReportTable(
            "expedition",
            year.title("VIII.A", "Requests for expedited processing"),
            "Figure",
            ["Value"],
            [*_answers(expeditions, "calendar"), ReportRow("Decided within ten calendar days", [in_time])],
        ),
        ReportTable(
            "waivers",
            year.title("VIII.B", "Requests for a fee waiver"),
            "Figure",
            ["Value"],
            _answers(waivers, "working"),
            "A waiver of part of the fee counts as granted. Days are counted from the asking.",
        ),
        _collected(year),
    ]


def _answers(answers: list[tuple[Determination, Timed]], kind_of_day: str) -> list[ReportRow]:
    median, mean, *_ = spread([timed for _, timed in answers])
    return [
        ReportRow("Granted", [tally([timed for one, timed in answers if one.is_granted])]),
        ReportRow("Denied", [tally([timed for one, timed in answers if not one.is_granted])]),
        ReportRow(f"Median {kind_of_day} days to decide", [median]),
        ReportRow(f"Mean {kind_of_day} days to decide", [mean]),
    ]


def _collected(year: FiscalYear) -> ReportTable:
    payments = Payment.objects.standing(year.last).filter(paid_on__range=(year.first, year.last))
    currencies: dict[str, list[tuple[int, Decimal]]] = defaultdict(list)
    for case, amount, currency in payments.values_list("case", "amount", "currency"):
        currencies[f"Collected ({currency})"].append((case, amount))
    rows = [
        ReportRow(label, [Figure(sum(amount for _, amount in own), {case for case, _ in own}, "money")])
        for label, own in sorted(currencies.items()) or [("Collected", [])]
    ]
    note = "Payments dated in the year, less refunds."
    return ReportTable("fees", year.title("X.", "Fees collected"), "Fees", ["Amount"], rows, note)
