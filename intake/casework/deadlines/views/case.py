from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.models import Event
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.actions import clock as case_clock
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.deadlines import actions
from intake.casework.deadlines.effects import NAMES
from intake.casework.deadlines.forms import EntryForm


@for_role(Role.OFFICER)
def clock(request: StaffRequest, reference: str) -> HttpResponse:
    case, regime = case_to_show(reference), in_force().clock
    if regime is None:
        return render(request, "deadlines/no_clock.html", {"case": case})
    form = EntryForm(request.POST or None, regime)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.enter(case, form.event(), form.cleaned_data["reason"], actor=request.user)
            return _back_to_clock(request, case, "Entered.")
    moves = Event.objects.filter(subject=case.audit_subject, action="case.due_moved")
    return render_form(
        request,
        "deadlines/clock.html",
        form,
        case=case,
        due=case_clock.as_counted(case),
        entries=[(NAMES[entry.kind], entry) for entry in case.clock_entries.select_related("author")],
        moves=moves.select_related("detail").order_by("-number")[:50],
    )


@require_POST
@for_role(Role.OFFICER)
def strike_out(request: StaffRequest, reference: str, number: int) -> HttpResponse:
    case = case_to_show(reference)
    case_clock.strike_out(get_object_or_404(case.clock_entries, pk=number), actor=request.user)
    case.refresh_from_db()
    return _back_to_clock(request, case, "Struck out.")


def _back_to_clock(request: StaffRequest, case: Case, done: str) -> HttpResponse:
    messages.success(
        request, f"{done} The case is due on {wording.day(case.due_on)}." if case.due_on else done
    )
    return redirect("clock", case.reference)
