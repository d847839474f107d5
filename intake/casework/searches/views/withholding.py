"""The entries of a case's withholding index. The index itself is a panel of the Files tab."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.searches.actions import withholding as actions
from intake.casework.searches.forms.withholding import FileWithholdingForm, RecordsWithholdingForm
from intake.casework.searches.models import OWN
from intake.casework.searches.withholding_index import IndexEntry, index_of


@for_role(Role.OFFICER)
def of_file(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    case = case_to_show(reference)
    file, index = get_object_or_404(case.files, pk=pk), index_of(case)
    if not (entry := next((one for one in index if one.file == file), None)):
        raise RefusedError(f"{file} is not marked as redacted or withheld.")
    form = FileWithholdingForm(request.POST or None, entry, index)
    if form.is_valid():
        with refusals_shown_on(form):
            withheld = form.withheld()
            others = dict.fromkeys(form.other_files(), actions.Withheld(exemptions=withheld.exemptions))
            actions.cite_for_files(case, {file: withheld} | others, actor=request.user)
            return _to_the_index(request, case, "The exemptions are saved.")
    return render_form(request, "searches/withholding.html", form, case=case, entry=entry)


@for_role(Role.OFFICER)
def without_file(request: StaffRequest, reference: str, pk: int | None = None) -> HttpResponse:
    case = case_to_show(reference)
    recorded = None if pk is None else get_object_or_404(case.withholdings, pk=pk, file=None)
    if recorded and "remove" in request.POST:
        actions.remove_withholding(recorded, actor=request.user)
        return _to_the_index(request, case, "The entry is removed.")
    entry, searches = IndexEntry(None, recorded), list(case.searches.filter(state__in=OWN))
    form = RecordsWithholdingForm(request.POST or None, entry, searches, in_force().policy)
    if form.is_valid():
        with refusals_shown_on(form):
            search = form.cleaned_data.get("search")
            actions.record_withholding(
                case, form.withheld(), search=search, replaces=recorded, actor=request.user
            )
            return _to_the_index(request, case, "The entry is saved.")
    return render_form(request, "searches/withholding.html", form, case=case, entry=entry)


def _to_the_index(request: StaffRequest, case: Case, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("files", case.reference)
