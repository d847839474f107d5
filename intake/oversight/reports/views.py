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
from intake.casework.cases.models import Case
from intake.oversight.reports.charts import chart_of
from intake.oversight.reports.figures import Figure, ReportTable
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics import REPORTS, ReportTopic
from priors.csv_download import csv_download

MOST_ROWS = 100
_CASES_AT_ONCE = 900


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
            return csv_download(f"{slug}.csv", _figure_rows(tables))
        summary, *rest = tables
        sections = [(table, table.cells()[:MOST_ROWS], chart_of(table)) for table in rest]
        context |= {"summary": summary, "sections": sections}
    return render_form(request, "reports/report.html", form, **context)


def _cases(
    request: StaffRequest, chosen: ReportTopic, tables: list[ReportTable], context: dict[str, Any]
) -> HttpResponseBase:
    key, label, column = (request.GET.get(name, "") for name in ("table", "row", "column"))
    # A row may have gone since its link was drawn, and then it has no cases.
    figure = next(
        (
            figure
            for table, row_label, heading, figure in _figures(tables)
            if (table.key, row_label, heading) == (key, label, column)
        ),
        Figure(None, ()),
    )
    numbers = sorted(figure.cases, reverse=True)
    if request.GET.get("format") == "csv":
        return csv_download(f"{chosen.slug}-cases.csv", _case_rows(numbers))
    page = Paginator(numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {"figure": figure, "page": page, "cases": _load(list(page))}
    context["name"] = label if column == "Value" else f"{label} ({column.lower()})"
    return render(request, "reports/cases.html", context)


def _figures(tables: list[ReportTable]) -> Iterator[tuple[ReportTable, str, str, Figure]]:
    for table in tables:
        for row, cells in table.cells():
            yield from ((table, row.label, column, figure) for column, figure in cells)


def _figure_rows(tables: list[ReportTable]) -> Iterator[Iterable[object]]:
    yield "table", "row", "column", "value", "unit"
    for table, label, column, figure in _figures(tables):
        yield table.title, label, column, figure.plain, figure.unit


def _case_rows(numbers: list[int]) -> Iterator[Iterable[object]]:
    yield "reference", "subject", "received", "due", "status", "decision", "assigned to"
    for start in range(0, len(numbers), _CASES_AT_ONCE):
        for case in _load(numbers[start : start + _CASES_AT_ONCE]):
            status = case.get_state_display()
            yield case, case.subject, case.received_on, case.due_on, status, case.decision, case.assignee


def _load(numbers: list[int]) -> Iterable[Case]:
    cases = Case.objects.filter(number__in=numbers).select_related("decision", "assignee")
    return cases.defer("text", "decision__residual").order_by("-number")


def _presets(today: date) -> list[tuple[str, str | None, str | None]]:
    year = today.year
    return [
        ("Last 30 days", str(today - timedelta(days=29)), str(today)),
        ("This year", f"{year}-01-01", f"{year}-12-31"),
        ("Last year", f"{year - 1}-01-01", f"{year - 1}-12-31"),
        ("All time", None, None),
    ]
