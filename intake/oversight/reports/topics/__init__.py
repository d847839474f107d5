"""One module for each report. Its `tables` returns the headline figures first."""

from collections.abc import Callable
from dataclasses import dataclass

from directive.in_force import InForce
from intake.oversight.reports.figures import Table
from intake.oversight.reports.periods import Period
from intake.oversight.reports.topics import (
    backlog,
    clarifications,
    corrections,
    dispositions,
    mistakes,
    reading,
    savings,
    subjects,
)


@dataclass(frozen=True)
class Report:
    slug: str
    name: str
    question: str
    tables: Callable[[Period, InForce], list[Table]]


REPORTS = {
    report.slug: report
    for report in (
        Report("dispositions", "Dispositions", "How were requests decided?", dispositions.tables),
        Report("searches", "Searches avoided", "How much searching did reuse save?", savings.tables),
        Report(
            "backlog", "Backlog and timeliness", "What is open, and was the rest on time?", backlog.tables
        ),
        Report(
            "corrections",
            "Overrides and corrections",
            "How often do officers disagree with the desk?",
            corrections.tables,
        ),
        Report(
            "re-releases",
            "Wrong re-releases",
            "What was to be sent again, and should not have been?",
            mistakes.tables,
        ),
        Report(
            "clarifications", "Clarifications", "Which questions were never answered?", clarifications.tables
        ),
        Report("reading", "Reading cost and speed", "What does it take to read a request?", reading.tables),
        Report("subjects", "Worth publishing", "What is asked for again and again?", subjects.tables),
    )
}
