"""One year's report: its tables, what it must say beside them, and its JSON."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import Q

from directive import wording
from intake.oversight.annual_report import appeals, dispositions, fees, response_times
from intake.oversight.annual_report.counting import Caseload, caseload_of
from intake.oversight.annual_report.days import DateFigure, tally
from intake.oversight.annual_report.years import FiscalYear
from intake.oversight.precedents.history import imported_rows
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable, count, headlines

_FEDERAL_TABLES_LEFT_OUT = (
    "I to III: contacts, how to make a request, and definitions",
    "IV: Exemption 3 statutes",
    "VI.C.(1) to (3): the exemptions and other reasons for denial on appeal",
    "IX: personnel and costs, and so the percentage in X",
    "XI: subsection (c) exclusions, and subsection (a)(2) postings",
    "XII.B and C: consultations received from other agencies",
    "The division by component, and the raw data and XML that FOIA.gov takes",
)


class AnnualReport:
    def __init__(self, year: FiscalYear) -> None:
        self.year = year
        self.caseload = caseload_of(year)
        self.appeals = appeals.appeals_of(year)

    @cached_property
    def previous(self) -> "AnnualReport":
        return AnnualReport(self.year.previous)

    @cached_property
    def tables(self) -> list[ReportTable]:
        """The headline figures first."""
        year, caseload = self.year, self.caseload
        summary = headlines(
            {
                "Pending at the start": count(caseload.pending_at_start),
                "Received": count(caseload.received),
                "Processed": count(caseload.processed),
                "Pending at the end": count(caseload.pending_at_end),
                "Of those, backlogged": self._backlog,
            }
        )
        return [
            replace(summary, title=year.title("V.A", "Requests received, processed and pending")),
            *dispositions.tables(caseload, year),
            *appeals.tables(self.appeals, year),
            *response_times.tables(caseload, year),
            *fees.tables(year),
            self._backlog_and_comparison(),
        ]

    @property
    def left_out(self) -> tuple[str, ...]:
        if self.year.is_federal:
            return _FEDERAL_TABLES_LEFT_OUT
        return (
            "Any table that your own law prescribes: these are modelled on the US Justice Department's",
            "Staff and costs, reasons for denial on appeal, and consultations",
        )

    def caveats(self) -> Iterator[str]:
        """Why the figures may not be the ones to file."""
        year, set_up_on = self.year, self.year.past.first_day
        if year.office.today() <= year.last:
            stage = "has not begun" if year.as_of < year.first else "is not over"
            yield f"The year {stage}, so these are the figures so far."
        if year.is_federal and (year.first.month, year.first.day) != (10, 1):
            yield "This is the office's own fiscal year. The federal one runs from 1 October to 30 September."
        if set_up_on > year.first:
            yield f"The desk was set up on {wording.day(set_up_on)}. Only requests entered on it count."
        days = (year.first, year.last)
        if rows := imported_rows().filter(Q(received__range=days) | Q(closed__range=days)).count():
            yield (
                f"Not counted: {wording.counted(rows, 'request')} in imported logs, received or closed in "
                "this year. Add them from the system that handled them."
            )
        if year.rules.clock is None:
            yield "The office had chosen no law, so nothing was overdue, and every weekday is a working day."

    def caseload_under(self, column: str) -> tuple[Caseload, FiscalYear]:
        """The comparison has a column of last year's."""
        report = self.previous if column == str(self.year.previous) else self
        return report.caseload, report.year

    def as_json(self) -> dict[str, Any]:
        year, caseload = self.year, self.caseload
        return {
            "year": year.number,
            "first_day": year.first.isoformat(),
            "last_day": year.last.isoformat(),
            "as_of": year.as_of.isoformat(),
            "us_federal": year.is_federal,
            "pending_at_start": len(caseload.pending_at_start),
            "received": len(caseload.received),
            "processed": len(caseload.processed),
            "pending_at_end": len(caseload.pending_at_end),
            "backlog": self._backlog.value,
            "dispositions": {
                way: len(cases) for way, cases in dispositions.by_disposition(caseload, year).items()
            },
            "tables": {
                table.key: {
                    "title": table.title,
                    "rows": {
                        row.label: {column: _json_value(figure) for column, figure in cells}
                        for row, cells in table.cells()
                    },
                }
                for table in self.tables
            },
            "caveats": list(self.caveats()),
            "left_out": list(self.left_out),
        }

    @property
    def _backlog(self) -> Figure:
        return count(self.caseload.backlog) if self.year.rules.clock else Figure(None, ())

    def _backlog_and_comparison(self) -> ReportTable:
        last_year, this_year = self.previous._compared(), self._compared()
        return ReportTable(
            "comparison",
            self.year.title("XII.A, D and E", "Backlog, and comparison with the year before"),
            "Figure",
            [str(self.year.previous), str(self.year)],
            [ReportRow(label, [last_year[label], figure]) for label, figure in this_year.items()],
            "The backlog is what was pending and past its due date, allowing for extensions and pauses.",
        )

    def _compared(self) -> dict[str, Figure]:
        return {
            "Requests received": count(self.caseload.received),
            "Requests processed": count(self.caseload.processed),
            "Requests backlogged": self._backlog,
            "Appeals received": tally(self.appeals.received),
            "Appeals processed": tally(self.appeals.processed),
            "Appeals backlogged": tally(self.appeals.backlog),
        }


def _json_value(figure: Figure) -> str | float | None:
    if isinstance(figure, DateFigure):
        return figure.plain
    return figure.value if figure.value is None or isinstance(figure.value, int) else float(figure.plain)
