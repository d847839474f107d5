from collections import defaultdict

from directive.clocks import ClockEvent, EventKind
from directive.clocks.events import waits
from directive.in_force import InForce
from intake.casework.cases.models import OPEN, ClockEntry
from intake.oversight.reports.figures import ReportTable, banded, count, headlines, percentile, share, shares
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics.backlog import AGES

_ASKED, _ANSWERED = EventKind.CLARIFICATION_ASKED, EventKind.CLARIFICATION_ANSWERED


def tables(period: ReportPeriod, office: InForce) -> list[ReportTable]:
    entries = ClockEntry.objects.filter(
        kind__in=[_ASKED, _ANSWERED], struck_out=False, **period.on("case__received_on")
    )
    events: dict[int, list[ClockEvent]] = defaultdict(list)
    asked: dict[int, bool] = {}
    for case, state, kind, day in entries.values_list("case", "case__state", "kind", "day"):
        events[case].append(ClockEvent(EventKind(kind), day))
        if kind == _ASKED:
            asked[case] = state in OPEN
    answered, waiting, closed, today = dict[int, float](), dict[int, float](), list[int](), office.today()
    for case, is_open in asked.items():
        last = waits(events[case], _ASKED, _ANSWERED)[-1]
        if last.answered:
            answered[case] = (last.answered - last.asked).days
        elif is_open:
            waiting[case] = (today - last.asked).days
        else:
            closed.append(case)
    endings = {"Answered": [*answered], "Still waiting": [*waiting], "Closed without an answer": closed}
    return [
        headlines(
            {
                "Requesters asked": count(asked),
                "Never answered": count(closed),
                "Share never answered": share(closed, [*answered, *closed]),
                "Median time to answer": percentile(answered, 50, "days"),
            }
        ),
        ReportTable(
            "endings",
            "What became of the question",
            "Question",
            ["Requests", "Share"],
            shares(endings, asked),
            "Each request counts once, by its latest question. A reminder is not a new question.",
            chart="bars",
        ),
        ReportTable(
            "waits",
            "Still waiting, by time since the question",
            "Waiting for",
            ["Requests", "Share"],
            shares(banded(waiting, AGES), waiting),
            chart="bars",
        ),
    ]
