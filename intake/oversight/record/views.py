from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from intake.casework.cases.finding import case_to_show
from intake.casework.searches import gate
from intake.oversight.record.actions import export_record
from intake.oversight.record.document import Record
from intake.oversight.record.proposals import told_proposals


@for_role(Role.OFFICER)
def record(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    return render(request, "record/record.html", {"case": case, "record": Record(case, in_force())})


@for_role(Role.OFFICER)
def download(request: StaffRequest, reference: str) -> StreamingHttpResponse:
    case = case_to_show(reference)
    archive = export_record(case, actor=request.user)
    return gate.attachment(archive, f"{case}-record.zip", len(archive), "application/zip")


@for_role(Role.OFFICER)
def replay(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    case = case_to_show(reference)
    for told in told_proposals(case, in_force().policy):
        if told.proposal.pk == number:
            return render(request, "record/replay.html", {"case": case, "told": told})
    raise Http404
