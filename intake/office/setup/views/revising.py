"""Every change made from the office's pages is shown first, and put in force only when confirmed."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from directive import actions as directive
from directive.in_force import in_force
from directive.models import Revision
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.audit.middleware import locks_for_itself
from foia.ui.forms import refusals_shown_on, render_form, values_to_carry
from intake.office.setup.forms import RulesForm
from intake.office.setup.outcomes_form import OutcomesForm
from intake.office.setup.preview import preview
from intake.oversight.impact.what_if import what_if

MOST_LISTED = 100


@locks_for_itself
@for_role(Role.ADMIN)
def rules(request: StaffRequest) -> HttpResponse:
    form = RulesForm(request.POST or None, in_force().policy)

    def change() -> Revision:
        return directive.change_rules(form.cleaned_data, actor=request.user)

    return preview_then_revise(request, form, change, "setup/rules.html", back=reverse("office"))


@locks_for_itself
@for_role(Role.ADMIN)
def outcomes(request: StaffRequest) -> HttpResponse:
    form = OutcomesForm(request.POST or None, in_force().policy)

    def change() -> Revision:
        return directive.change_rules(form.rules(), actor=request.user)

    return preview_then_revise(request, form, change, "setup/outcomes.html", back=reverse("office"))


def preview_then_revise(
    request: StaffRequest,
    form: forms.Form,
    change: Callable[[], Revision],
    template: str,
    *,
    back: str,
    **context: Any,
) -> HttpResponse:
    """The form, then its preview, then the revision. A preview that has been overtaken is shown afresh."""
    if form.is_valid() and "edit" not in request.POST:
        with refusals_shown_on(form):
            with writing():
                is_confirmed = request.POST.get("previewed_at") == str(in_force().revision)
                revision = change() if is_confirmed else None
            if revision:
                messages.success(request, f"{revision} is in force: {revision.note}.")
                return redirect(back)
            return _show_preview(request, change, back)
    return render_form(request, template, form, back=back, **context)


def _show_preview(request: StaffRequest, change: Callable[[], Revision], back: str) -> HttpResponse:
    seen = preview(change)
    context = {
        "preview": seen,
        "survey": what_if(change),
        "listed": seen.changed[:MOST_LISTED],
        "searching_less": sum(one.searches_less for one in seen.changed),
        "is_overtaken": "previewed_at" in request.POST,
        "carried": values_to_carry(request, without="previewed_at"),
        "back": back,
    }
    return render(request, "setup/preview.html", context)
