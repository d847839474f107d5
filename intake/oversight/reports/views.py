from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponseBase
from django.shortcuts import render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import DateField, PeriodForm, render_form
from foia.ui.paging import PAGE_SIZE
from intake.oversight.reports.charts import chart_of
from intake.oversight.reports.figures import ReportTable
from intake.oversight.reports.listing import cases_numbered, chosen_figure, figure_rows
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics import REPORTS, ReportTopic
from priors.csv_download import csv_download

MOST_ROWS = 100


class ReportForm(PeriodForm):
    first = DateField(label="Received from", required=False)

    def period(self) -> ReportPeriod:
        return ReportPeriod(self.cleaned_data["first"], self.cleaned_data["last"])


@for_role(Role.SUPERVISOR)
def report(request: StaffRequest, slug: str = next(iter(REPORTS))) -> HttpResponseBase:
    """A report or, when the address names one of its figures, the cases behind that. Either can be CSV."""
    if slug not in REPORTS:
        raise Http404
    chosen, form, office = REPORTS[slug], ReportForm(request.GET), in_force()
    context: dict[str, Any] = {
        "report": chosen,
        "reports": REPORTS.values(),
        "presets": _presets(office.today()),
    }
    if form.is_valid():
        tables = chosen.tables(form.period(), office)
        context["period"] = form.period()
        if "table" in request.GET:
            return _cases(request, chosen, tables, context)
        if request.GET.get("format") == "csv":
            return csv_download(f"{slug}.csv", figure_rows(tables))
        summary, *rest = tables
        sections = [(table, table.cells()[:MOST_ROWS], chart_of(table)) for table in rest]
        context |= {"summary": summary, "sections": sections}
    return render_form(request, "reports/report.html", form, **context)


def _cases(
    request: StaffRequest, chosen: ReportTopic, tables: list[ReportTable], context: dict[str, Any]
) -> HttpResponseBase:
    behind = chosen_figure(tables, request.GET)
    numbers = sorted(behind.figure.cases, reverse=True)
    if request.GET.get("format") == "csv":
        return csv_download(f"{chosen.slug}-cases.csv", _case_rows(numbers))
    page = Paginator(numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {"chosen": behind, "page": page, "cases": list(cases_numbered(list(page)))}
    return render(request, "reports/cases.html", context)


def _case_rows(numbers: list[int]) -> Iterator[Iterable[object]]:
    yield "reference", "subject", "received", "due", "status", "decision", "assigned to"
    for case in cases_numbered(numbers):
        status = case.get_state_display()
        yield case, case.subject, case.received_on, case.due_on, status, case.decision, case.assignee


def _presets(today: date) -> list[tuple[str, str | None, str | None]]:
    year = today.year
    return [
        ("Last 30 days", str(today - timedelta(days=29)), str(today)),
        ("This year", f"{year}-01-01", f"{year}-12-31"),
        ("Last year", f"{year - 1}-01-01", f"{year - 1}-12-31"),
        ("All time", None, None),
    ]
