from collections.abc import Iterator
from datetime import date
from math import inf

from directive.in_force import InForce
from intake.casework.cases.models import OPEN, State
from intake.casework.searches.models import Closing
from intake.oversight.reports.figures import (
    ReportRow,
    ReportTable,
    banded,
    count,
    headlines,
    percentile,
    share,
    shares,
)
from intake.oversight.reports.periods import ReportPeriod, over_time

AGES = {
    "Up to 7 days": 7,
    "8 to 30 days": 30,
    "31 to 90 days": 90,
    "91 days to a year": 365,
    "Over a year": inf,
}


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    today = office.today()
    ages, overdue = dict[int, float](), set[int]()
    states: dict[str, list[int]] = {state.label: [] for state in OPEN}
    still_open = period.cases().filter(state__in=OPEN)
    for case, day, state, due, is_stopped in still_open.values_list(
        "number", "received_on", "state", "due_on", "clock_is_stopped"
    ):
        ages[case] = max((today - day).days, 0)
        states[State(state).label].append(case)
        if due and due < today and not is_stopped:
            overdue.add(case)
    timed, on_time, taken = dict[int, date](), set[int](), dict[int, float]()
    for case, day, due, is_stopped, ended in _finished(period, office):
        taken[case] = max((ended - day).days, 0)
        if due:
            timed[case] = day
            if ended <= due or is_stopped:
                on_time.add(case)
    return [
        headlines(
            {
                "Open today": count(ages),
                "Overdue": count(overdue),
                "Median age": percentile(ages, 50, "days"),
                "Finished on time": share(on_time, timed),
                "Median time to finish": percentile(taken, 50, "days"),
            }
        ),
        ReportTable(
            "ages",
            "Open requests by age",
            "Age",
            ["Not overdue", "Overdue"],
            [
                ReportRow(band, [count(set(cases) - overdue), count(overdue.intersection(cases))])
                for band, cases in banded(ages, AGES).items()
            ],
            "Calendar days since receipt. A request whose clock is stopped is not overdue.",
            chart="bars",
            charted=2,
        ),
        ReportTable(
            "states", "Open requests by status", "Status", ["Requests", "Share"], shares(states, ages)
        ),
        ReportTable(
            "timeliness",
            "Finished on time",
            "Received",
            ["On time", "Late", "On-time rate"],
            [
                ReportRow(
                    label, [count(cases & on_time), count(cases - on_time), share(cases & on_time, cases)]
                )
                for label, cases in over_time(timed).items()
            ],
            "Answered, refused or referred by the due date, extensions and pauses included. Requests that "
            "are still open, withdrawn, repeats or without a due date are left out.",
            chart="columns",
            charted=2,
        ),
    ]


def _finished(period: ReportPeriod, office: InForce) -> Iterator[tuple[int, date, date | None, bool, date]]:
    """Each case with its receipt, its due date, whether its clock is stopped, and the day that it ended."""
    answered = Closing.objects.standing().determinations().filter(**period.on("case__received_on"))
    yield from answered.values_list(
        "case", "case__received_on", "case__due_on", "case__clock_is_stopped", "closed_on"
    )
    referred = period.cases().filter(state=State.REFERRED)
    for case, day, due, is_stopped, decided_at in referred.values_list(
        "number", "received_on", "due_on", "clock_is_stopped", "decision__created_at"
    ):
        yield case, day, due, is_stopped, office.day_of(decided_at)
