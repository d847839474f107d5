from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.tracking_numbers import STANDARD_PATTERN, next_reference, own_pattern
from intake.casework.numbering.actions import set_numbering
from intake.casework.numbering.forms import NumberingForm


@for_role(Role.ADMIN)
def numbering(request: StaffRequest) -> HttpResponse:
    office = in_force()
    form = NumberingForm(request.POST or None, initial={"pattern": own_pattern() or STANDARD_PATTERN})
    if form.is_valid():
        with refusals_shown_on(form):
            set_numbering(**form.cleaned_data, actor=request.user)
            messages.success(request, "Saved. Existing cases keep their references.")
            return redirect("numbering")
    upcoming = next_reference(office.today(), office.policy)
    return render_form(request, "numbering/numbering.html", form, upcoming=upcoming)
