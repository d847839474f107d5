"""Verify a prior, from the case that it touches or from its own page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from directive.engine.reuse import bars_to_reuse
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.models import Case
from intake.office.imports.actions.verifying import verify
from intake.office.imports.checks import check_of
from priors.models import Prior


@for_role(Role.OFFICER)
def verify_prior(request: StaffRequest, pk: int) -> HttpResponse:
    prior = get_object_or_404(Prior.objects.select_related("production"), pk=pk)
    case = Case.objects.filter(reference=request.POST.get("case", "").replace("\0", "")).first()
    if "unverified" not in prior.production.restricted:
        messages.info(request, f"{prior} has already been verified.")
        return redirect(case or prior)
    office = in_force()
    received = case.received_on if case else office.today()
    check = check_of(prior, office, received, request.POST or None)
    form = check.form
    if form.is_valid():
        with refusals_shown_on(form):
            prior = verify(prior, form.entry(), form.cleaned_data["version"], actor=request.user, case=case)
            bars = "; ".join(bars_to_reuse(prior.search(), office.policy, received))
            messages.success(request, f"{prior} is verified." + (bars and f" It cannot be reused: {bars}."))
            return redirect(case or prior)
    return render_form(request, "imports/verify.html", form, check=check, case=case)
