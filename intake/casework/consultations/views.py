from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.casework.cases.finding import case_to_show
from intake.casework.consultations import actions
from intake.casework.consultations.forms import ConsultationAnswerForm, ConsultationDateForm, ConsultationForm
from intake.casework.consultations.models import Consultation


@for_role(Role.OFFICER)
def consultations(request: StaffRequest) -> HttpResponse:
    rows = Consultation.objects.awaited().select_related("case").defer("case__text").order_by("due_on", "pk")
    return render(request, "consultations/list.html", {"page": page_of(rows, request)})


@for_role(Role.OFFICER)
def consult(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = ConsultationForm(request.POST or None, case)
    if form.is_valid():
        with refusals_shown_on(form):
            made = actions.consult(
                case, form.enquiry(), form.cleaned_data.get("files", ()), actor=request.user
            )
            messages.success(request, "The consultation is recorded. The desk has sent them nothing.")
            return redirect(made)
    return render_form(request, "consultations/consult.html", form, case=case)


@for_role(Role.OFFICER)
def answer(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    case, form = case_to_show(reference), ConsultationAnswerForm(request.POST or None)
    consultation = get_object_or_404(case.consultations, pk=pk)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.end_consultation(consultation, **form.cleaned_data, actor=request.user)
            return redirect(consultation)
    return render_form(request, "consultations/answer.html", form, case=case, consultation=consultation)


@for_role(Role.OFFICER)
def change_date(request: StaffRequest, reference: str, pk: int, is_disclosure: bool = False) -> HttpResponse:
    case = case_to_show(reference)
    consultation = get_object_or_404(case.consultations, pk=pk)
    stored = consultation.release_from if is_disclosure else consultation.due_on
    form = ConsultationDateForm(request.POST or None, initial={"day": stored})
    if form.is_valid():
        with refusals_shown_on(form):
            move = actions.move_disclosure_date if is_disclosure else actions.move_due_date
            move(consultation, form.cleaned_data["day"], actor=request.user)
            return redirect(consultation)
    context = {"case": case, "consultation": consultation, "is_disclosure": is_disclosure}
    return render_form(request, "consultations/date.html", form, **context)
