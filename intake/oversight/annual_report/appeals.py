"""The year's appeals."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from intake.casework.appeals.clock import legal_due_date
from intake.casework.searches.models import Appeal, AppealResult
from intake.oversight.annual_report.days import SPREAD, Timed, spread, tally, ten_oldest
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.reports.figures import ReportRow, ReportTable

_RESULTS = {
    AppealResult.AFFIRMED: "Affirmed",
    AppealResult.PARTLY_REVERSED: "Partly affirmed, partly reversed or remanded",
    AppealResult.REVERSED: "Completely reversed or remanded",
    AppealResult.OTHER: "Closed for other reasons",
}


@dataclass
class Appeals:
    pending_at_start: list[Timed] = field(default_factory=list)
    received: list[Timed] = field(default_factory=list)
    processed: list[Timed] = field(default_factory=list)
    pending_at_end: list[Timed] = field(default_factory=list)
    backlog: list[Timed] = field(default_factory=list)
    by_result: dict[str, list[Timed]] = field(default_factory=lambda: defaultdict(list))


def appeals_of(year: FiscalYear) -> Appeals:
    found = Appeals()
    in_the_year = Appeal.objects.filter(lodged_on__lte=year.last).exclude(ended_on__lt=year.first)
    for appeal in in_the_year.defer("grounds", "reasons"):
        ended_on = appeal.ended_on or date.max
        days = year.working_days(appeal.lodged_on, min(ended_on, year.as_of))
        timed = Timed(appeal.case_id, days, appeal.reference, appeal.lodged_on)
        (found.pending_at_start if appeal.lodged_on < year.first else found.received).append(timed)
        if ended_on <= year.last:
            found.processed.append(timed)
            found.by_result[appeal.result].append(timed)
            continue
        found.pending_at_end.append(timed)
        due_on = (
            appeal.due_on if appeal.extension_reason else legal_due_date(year.rules.clock, appeal.lodged_on)
        )
        if due_on and due_on < year.as_of:
            found.backlog.append(timed)
    return found


def tables(appeals: Appeals, year: FiscalYear) -> list[ReportTable]:
    flow = {
        "Pending at the start": appeals.pending_at_start,
        "Received": appeals.received,
        "Processed": appeals.processed,
        "Pending at the end": appeals.pending_at_end,
    }
    results = {label: appeals.by_result[result] for result, label in _RESULTS.items()}
    return [
        _tallies("appeals", year.title("VI.A", "Appeals received, processed and pending"), "Figure", flow),
        _tallies(
            "appeal-results",
            year.title("VI.B", "Disposition of appeals"),
            "Disposition",
            results | {"Total": appeals.processed},
        ),
        ReportTable(
            "appeal-times",
            year.title("VI.C.(4)", "Working days to decide an appeal"),
            "Appeals",
            SPREAD,
            [ReportRow("Processed", spread(appeals.processed))],
        ),
        ten_oldest(
            "oldest-appeals",
            year.title("VI.C.(5)", "The ten oldest pending appeals"),
            "Appeal",
            appeals.pending_at_end,
        ),
    ]


def _tallies(key: str, title: str, heading: str, groups: dict[str, list[Timed]]) -> ReportTable:
    return ReportTable(
        key, title, heading, ["Appeals"], [ReportRow(name, [tally(own)]) for name, own in groups.items()]
    )
