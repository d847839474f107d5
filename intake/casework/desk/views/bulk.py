"""What the queue does to the ticked cases."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from directive.wording import counted
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.navigation import previous_page
from intake.casework.desk import bulk
from intake.casework.desk.bulk_forms import BulkAssignForm, TickedForm


@require_POST
@for_role(Role.OFFICER)
def assign(request: StaffRequest) -> HttpResponse:
    form = BulkAssignForm(request.POST)
    if form.is_valid():
        assignee = form.people.get(form.cleaned_data["to"])
        result = bulk.assign(form.cleaned_data["ticked"], assignee, actor=request.user)
        _report(request, result, f"assigned to {assignee or 'nobody'}")
    return _back_to_queue(request, form)


@require_POST
@for_role(Role.OFFICER)
def read_again(request: StaffRequest) -> HttpResponse:
    form = TickedForm(request.POST)
    if form.is_valid():
        result = bulk.read_again(list(form.cleaned_data["ticked"]), actor=request.user)
        _report(request, result, "sent to be read again")
    return _back_to_queue(request, form)


@require_POST
@for_role(Role.OFFICER)
def acknowledge(request: StaffRequest) -> HttpResponse:
    """Shows the letters first, and issues them when that page is sent."""
    form = TickedForm(request.POST)
    if not form.is_valid():
        return _back_to_queue(request, form)
    cases = list(form.cleaned_data["ticked"])
    if previewed := request.POST.getlist("previewed"):
        letters, result = bulk.acknowledge(cases, previewed, actor=request.user)
        return render(request, "desk/bulk_acknowledged.html", {"letters": letters, "result": result})
    drafts, result = bulk.draft_acknowledgments(cases, request.user)
    return render(request, "desk/bulk_acknowledge.html", {"drafts": drafts, "result": result})


def _report(request: StaffRequest, result: bulk.BulkResult, done: str) -> None:
    if result.done:
        messages.success(request, f"{counted(len(result.done), 'request')} {done}.")
    for case, reason in result.refused.items():
        messages.warning(request, f"{case} was left as it is. {reason}")


def _back_to_queue(request: StaffRequest, form: TickedForm) -> HttpResponse:
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect(previous_page(request) or "queue")
