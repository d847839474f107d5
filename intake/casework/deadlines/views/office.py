from contextlib import nullcontext

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from directive.clocks import Holiday
from directive.clocks.counting import YEARS
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.audit.middleware import locks_for_itself
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.actions.clock import catch_up_clock
from intake.casework.cases.catching_up import uncounted
from intake.casework.deadlines import actions
from intake.casework.deadlines.forms import ClockRulesForm, HolidayChangeForm, HolidayForm, LawForm
from intake.casework.deadlines.holiday_table import year_of

# The most urgent cases are counted again while the admin waits, and the sweeper does the rest.
RECOUNTED_AT_ONCE = 200


@locks_for_itself
@for_role(Role.ADMIN)
def office_clock(request: StaffRequest) -> HttpResponse:
    pressed = request.POST.get("save", "")
    with writing() if pressed else nullcontext():
        office, data = in_force(), {pressed: request.POST}
        shown: dict[str, forms.Form] = {"law": LawForm(data.get("law"), office)}
        if office.clock:
            shown["rules"] = ClockRulesForm(data.get("rules"), office.clock)
            shown["holiday"] = HolidayForm(data.get("holiday"))
        form, year = shown.get(pressed, shown["law"]), _year(request, office.today().year)
        if form.is_valid():
            with refusals_shown_on(form):
                _save(form, request.user)
    if form.is_valid():
        return _saved(request, form.cleaned_data["day"].year if pressed == "holiday" else year)
    return render_form(
        request,
        "deadlines/office_clock.html",
        form,
        forms=shown,
        year=year,
        other_years=[other for other in (year - 1, year + 1) if other in YEARS],
        holidays=year_of(office.clock, year) if office.clock else [],
    )


@require_POST
@for_role(Role.ADMIN)
def change_holiday(request: StaffRequest) -> HttpResponse:
    form = HolidayChangeForm(request.POST)
    if not form.is_valid():
        raise RefusedError("The form did not say which holiday to change.")
    day, change = form.cleaned_data["day"], form.cleaned_data["change"]
    if change == "close":
        actions.close_again(day, actor=request.user)
    else:
        actions.work_on(day, every_year=change == "work_every_year", actor=request.user)
    return _saved(request, day.year)


def _year(request: StaffRequest, default: int) -> int:
    return next((year for year in YEARS if str(year) == request.GET.get("year")), default)


def _save(form: forms.Form, actor: User) -> None:
    values = form.cleaned_data
    if isinstance(form, LawForm):
        actions.choose_law(values["law"], values["time_zone"], actor=actor)
    elif isinstance(form, HolidayForm):
        actions.add_holiday(Holiday(values["day"], values["name"]), actor=actor)
    else:
        actions.adjust(values, actor=actor)


def _saved(request: StaffRequest, year: int) -> HttpResponse:
    behind = uncounted(in_force())
    moved = 0
    for case in behind.defer("text").order_by("due_on")[:RECOUNTED_AT_ONCE]:
        before = case.due_on
        catch_up_clock(case)
        moved += case.due_on != before
    news = f"{moved:,} open case{' has' if moved == 1 else 's have'} a new due date"
    rest = " so far, and the others are being counted again" if behind.exists() else ""
    messages.success(request, f"Saved. {news}{rest}.")
    return redirect(f"{reverse('office_clock')}?year={year}")
