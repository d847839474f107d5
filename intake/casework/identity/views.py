from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.identity.actions import productions_open_to_others, record_check
from intake.casework.identity.forms import IdentityCheckForm


@for_role(Role.OFFICER)
def identity(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = IdentityCheckForm(request.POST or None, case)
    if form.submit(lambda values: record_check(case, **values, actor=request.user)):
        messages.success(request, f"Recorded: {form.cleaned_data['status'].label.lower()}.")
        return redirect(case)
    return render_form(
        request,
        "identity/identity.html",
        form,
        case=case,
        is_for_anyone=bool(productions_open_to_others(case)),
    )
