from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.arrivals.actions import receive_text
from intake.casework.desk.forms import NewRequestForm
from intake.casework.desk.reading_form import ItemForm
from intake.triage.reading.result import Reading


@for_role(Role.OFFICER)
def new_request(request: StaffRequest) -> HttpResponse:
    office, posted = in_force(), request.POST or None
    form = NewRequestForm(posted, initial={"received_on": office.today()})
    received = form.cleaned_data["received_on"] if form.is_valid() else office.today()
    item = ItemForm(posted, None, office.policy, received, "item1")
    if posted and item.is_empty and not form.cleaned_data.get("text") and "text" not in form.errors:
        form.add_error("text", "Paste the request, or pick its scope below.")
    if form.is_valid() and item.is_valid():
        scope = None if item.is_empty else Reading("form", (item.item(),))
        with refusals_shown_on(form):
            case, is_new = receive_text(
                form.cleaned_data["text"],
                form.particulars(),
                scope,
                form.submission(scope),
                actor=request.user,
            )
            if not is_new:
                messages.info(request, f"This request was already entered, as {case}.")
            return redirect(case)
    return render_form(request, "desk/new.html", form, item=item)
