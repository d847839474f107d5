from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.ui.forms import render_form
from intake.casework.custodians.actions.contacts import set_contacts
from intake.casework.custodians.forms.contacts import ContactsForm


@for_role(Role.ADMIN)
def contacts(request: StaffRequest) -> HttpResponse:
    form = ContactsForm(request.POST or None, in_force().policy)
    if form.is_valid():
        with writing():
            for custodian, its_contacts in form.changes().items():
                set_contacts(custodian, its_contacts, actor=request.user)
        messages.success(request, "Saved.")
        return redirect("custodian_contacts")
    return render_form(request, "custodians/contacts.html", form)
