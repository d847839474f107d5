from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.db.models import Min
from django.http import HttpResponseBase
from django.shortcuts import render

from directive.in_force import InForce, in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import render_form
from foia.ui.paging import PAGE_SIZE
from intake.casework.cases.models import Case
from intake.casework.cases.tracking_numbers import fiscal_year_of
from intake.oversight.annual_report.counting import CountedRequest
from intake.oversight.annual_report.dispositions import disposition_of, label_of
from intake.oversight.annual_report.report import AnnualReport
from intake.oversight.annual_report.years import REPORT_YEARS, FiscalYear
from intake.oversight.reports.listing import cases_numbered, chosen_figure, figure_rows
from intake.oversight.reports.topics import REPORTS
from priors.csv_download import csv_download


class YearForm(forms.Form):
    year = forms.IntegerField(
        label="Fiscal year",
        required=False,
        min_value=REPORT_YEARS[0],
        max_value=REPORT_YEARS[-1],
        widget=forms.Select,
    )

    def __init__(self, asked: str, office: InForce) -> None:
        present = fiscal_year_of(office.today(), office.policy)
        super().__init__({"year": asked or present})
        earliest = Case.objects.aggregate(day=Min("received_on"))["day"] or office.today()
        years = {*range(max(fiscal_year_of(earliest, office.policy), REPORT_YEARS[0]), present), present}
        if self.is_valid():
            years.add(self.cleaned_data["year"])
        self.fields["year"].widget.choices = [(year, year) for year in sorted(years, reverse=True)]


class ListedCase(NamedTuple):
    case: Case
    # None if the year has only its appeal, or its payment.
    counted: CountedRequest | None
    disposition: str


@for_role(Role.SUPERVISOR)
def annual_report(request: StaffRequest) -> HttpResponseBase:
    """The report or, when the address names one of its figures, the cases behind that. Either can be CSV."""
    office = in_force()
    form = YearForm(request.GET.get("year", "").strip(), office)
    context: dict[str, Any] = {"reports": REPORTS.values(), "is_annual": True}
    if form.is_valid():
        report = AnnualReport(FiscalYear.of(office, form.cleaned_data["year"]))
        context["year"] = report.year
        if "table" in request.GET:
            return _cases(request, report, context)
        if request.GET.get("format") == "csv":
            rows = chain(figure_rows(report.tables), _remarks(report))
            return csv_download(f"annual-report-{report.year.number}.csv", rows)
        summary, *rest = report.tables
        context |= {
            "summary": summary,
            "sections": [(table, table.cells(), None) for table in rest],
            "caveats": list(report.caveats()),
            "left_out": report.left_out,
        }
    return render_form(request, "annual_report/report.html", form, **context)


def _cases(request: StaffRequest, report: AnnualReport, context: dict[str, Any]) -> HttpResponseBase:
    chosen = chosen_figure(report.tables, request.GET)
    numbers, column = sorted(chosen.figure.cases, reverse=True), request.GET.get("column", "")
    if request.GET.get("format") == "csv":
        listed = list(_listed(numbers, report, column))
        return csv_download(f"annual-report-{report.year.number}-cases.csv", _case_rows(listed))
    page = Paginator(numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    context |= {
        "chosen": chosen,
        "page": page,
        "listed": list(_listed(list(page), report, column)),
        "as_of": report.caseload_under(column)[1].as_of,
    }
    return render(request, "annual_report/cases.html", context)


def _listed(numbers: list[int], report: AnnualReport, column: str) -> Iterator[ListedCase]:
    caseload, year = report.caseload_under(column)
    for case in cases_numbered(numbers):
        if counted := caseload.requests.get(case.number):
            how = label_of(disposition_of(counted.ending, year), year) if counted.ending else "Pending"
        else:
            how = "Processed in an earlier year"
        yield ListedCase(case, counted, how)


def _case_rows(listed: list[ListedCase]) -> Iterator[Iterable[object]]:
    yield (
        "reference",
        "subject",
        "disposition",
        "received",
        "processed",
        "track",
        "working days",
        "exemptions",
    )
    for case, one, disposition in listed:
        if one is None:
            yield case, case.subject, disposition, "", "", "", "", ""
        else:
            day, exemptions = (one.ending.day, "; ".join(one.ending.exemptions)) if one.ending else ("", "")
            yield (
                case,
                case.subject,
                disposition,
                one.received_on,
                day,
                one.track,
                one.working_days,
                exemptions,
            )


def _remarks(report: AnnualReport) -> list[tuple[str, ...]]:
    """In the figures' columns, so that the file does not travel without them."""
    year = report.year
    days = {"First day": year.first, "Last day": year.last, "As of": year.as_of}
    return [
        *((str(year), label, "Date", day.isoformat(), "") for label, day in days.items()),
        *(("Caveats", caveat, "", "", "") for caveat in report.caveats()),
        *(("Left out", table, "", "", "") for table in report.left_out),
    ]
