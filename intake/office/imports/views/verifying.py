"""Verify a prior, from the case that it touches or from its own page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.models import Case
from intake.office.imports.actions.verifying import can_verify, verify
from intake.office.imports.checks import check_of
from priors.models import Prior


@for_role(Role.OFFICER)
def verify_prior(request: StaffRequest, pk: int) -> HttpResponse:
    prior = get_object_or_404(Prior.objects.select_related("production"), pk=pk)
    case = Case.objects.filter(reference=request.POST.get("case", "").replace("\0", "")).first()
    if not can_verify(prior):
        messages.info(request, f"{prior} has already been verified.")
        return redirect(case or prior)
    office = in_force()
    received = case.received_on if case else office.today()
    check = check_of(prior, office, received, request.POST or None)
    form = check.form
    if form.is_valid():
        with refusals_shown_on(form):
            done = "verified" if check.is_unverified else "restated"
            prior = verify(prior, form.entry(), form.cleaned_data["version"], actor=request.user, case=case)
            bars = "; ".join(prior.bars_on(received, office.policy))
            messages.success(request, f"{prior} is {done}." + (bars and f" It cannot be reused: {bars}."))
            return redirect(case or prior)
    return render_form(request, "imports/verify.html", form, check=check, case=case)
