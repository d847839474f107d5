"""CSV files: the prior log, an empty log to fill in, and an import's report."""

from collections.abc import Iterable, Iterator

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from intake.office.imports.models import LogImport, Stage
from priors.csv_download import csv_download
from priors.exporting import exported_rows, template_rows


@for_role(Role.ADMIN)
def export(request: StaffRequest) -> StreamingHttpResponse:
    return csv_download("priors.csv", exported_rows())


@for_role(Role.ADMIN)
def template(request: StaffRequest) -> StreamingHttpResponse:
    return csv_download("log-template.csv", template_rows(in_force().policy))


@for_role(Role.ADMIN)
def report(request: StaffRequest, pk: int) -> StreamingHttpResponse:
    return csv_download(
        f"import-{pk}-report.csv", _report(get_object_or_404(LogImport, pk=pk, stage=Stage.DONE))
    )


def _report(job: LogImport) -> Iterator[Iterable[object]]:
    yield "sheet", "first row", "last row", "reference", "result", "as", "cause", "flags"
    for row in job.rows.select_related("prior", "case").order_by("sheet", "number").iterator(2000):
        place = row.sheet, row.number, row.last_number
        yield *place, row.reference, row.get_result_display(), row.prior or row.case, row.cause, row.flags
