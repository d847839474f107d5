"""One module for each report. Its `tables` returns the headline figures first."""

from collections.abc import Callable
from dataclasses import dataclass

from directive.in_force import InForce
from intake.oversight.reports.figures import ReportTable
from intake.oversight.reports.periods import ReportPeriod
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
class ReportTopic:
    slug: str
    name: str
    question: str
    tables: Callable[[ReportPeriod, InForce], list[ReportTable]]


REPORTS = {
    report.slug: report
    for report in (
        ReportTopic("dispositions", "Dispositions", "How were requests decided?", dispositions.tables),
        ReportTopic("searches", "Searches avoided", "How much searching did reuse save?", savings.tables),
        ReportTopic(
            "backlog", "Backlog and timeliness", "What is open, and was the rest on time?", backlog.tables
        ),
        ReportTopic(
            "corrections",
            "Overrides and corrections",
            "How often do officers disagree with the desk?",
            corrections.tables,
        ),
        ReportTopic(
            "re-releases",
            "Wrong re-releases",
            "What was to be sent again, and should not have been?",
            mistakes.tables,
        ),
        ReportTopic(
            "clarifications", "Clarifications", "Which questions were never answered?", clarifications.tables
        ),
        ReportTopic(
            "reading", "Reading cost and speed", "What does it take to read a request?", reading.tables
        ),
        ReportTopic("subjects", "Worth publishing", "What is asked for again and again?", subjects.tables),
    )
}
