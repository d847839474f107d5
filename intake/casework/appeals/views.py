from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.appeals import actions
from intake.casework.appeals.clock import latest_due_date, law_of, legal_due_date
from intake.casework.appeals.forms import (
    AppealDecisionForm,
    AppealExtensionForm,
    CaseAppealForm,
    ProductionAppealForm,
)
from intake.casework.cases.finding import case_to_show
from intake.casework.searches.models import Appeal, AppealSubject
from priors.models import Prior


@for_role(Role.OFFICER)
def appeal_case(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    likeliest = AppealSubject.RESPONSE if actions.responded_on(case) else None
    form = CaseAppealForm(request.POST or None, initial={"against": likeliest})
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(actions.appeal_case(case, **form.cleaned_data, actor=request.user))
    return render_form(request, "appeals/lodge.html", form, case=case)


@for_role(Role.OFFICER)
def appeal_production(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = get_object_or_404(Prior, pk=pk), ProductionAppealForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.appeal_production(prior.production, **form.cleaned_data, actor=request.user)
            return redirect(prior)
    return render_form(request, "appeals/lodge_on_prior.html", form, about=prior)


@for_role(Role.OFFICER)
def appeal(request: StaffRequest, pk: int) -> HttpResponse:
    lodged, clock = get_object_or_404(Appeal, pk=pk), in_force().clock
    context = {
        "appeal": lodged,
        "law": law_of(clock),
        "legal_due": legal_due_date(clock, lodged.lodged_on),
        "responded_on": lodged.case and lodged.is_against_response and actions.responded_on(lodged.case),
        "letters": lodged.case.letters.filter(details__appeal=lodged.pk) if lodged.case else (),
        "priors": Prior.objects.filter(production__appeals=lodged).order_by("pk"),
    }
    return render(request, "appeals/appeal.html", context)


@for_role(Role.OFFICER)
def extend(request: StaffRequest, pk: int) -> HttpResponse:
    lodged, form = get_object_or_404(Appeal, pk=pk), AppealExtensionForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.extend_appeal(lodged, **form.cleaned_data, actor=request.user)
            messages.success(request, "The new date is recorded. Nothing has been sent to the requester.")
            return redirect(lodged)
    latest = latest_due_date(in_force().clock, lodged.lodged_on)
    return render_form(request, "appeals/extend.html", form, about=lodged, latest=latest)


@for_role(Role.OFFICER)
def decide(request: StaffRequest, pk: int) -> HttpResponse:
    lodged = get_object_or_404(Appeal, pk=pk)
    form, had_ended = (
        AppealDecisionForm(request.POST or None, lodged),
        lodged.case and not lodged.case.is_open,
    )
    if form.is_valid():
        with refusals_shown_on(form):
            actions.end_appeal(lodged, **form.cleaned_data, actor=request.user)
            messages.success(request, "The end of the appeal is recorded.")
            if had_ended and lodged.case and lodged.case.is_open:
                messages.info(request, f"{lodged.case} is open again.")
            return redirect(lodged)
    return render_form(request, "appeals/decide.html", form, about=lodged)
