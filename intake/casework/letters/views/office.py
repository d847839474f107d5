"""The admin's pages for the templates and the fee schedule."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.letters.actions import stationery as actions
from intake.casework.letters.fee_categories import categories_of
from intake.casework.letters.fees import FeeSchedule
from intake.casework.letters.forms.office import (
    ClosingParagraphsForm,
    FeeCategoryForm,
    FeeScheduleForm,
    PassagesForm,
    TemplateForm,
)
from intake.casework.letters.kinds import PURPOSES, LetterKind
from intake.casework.letters.models import OfficeStationery
from intake.casework.letters.placeholders import ESSENTIAL, placeholders_of
from intake.casework.letters.stationery import Template
from intake.casework.letters.views.composing import kind_or_404


@for_role(Role.ADMIN)
def office_letters(request: StaffRequest) -> HttpResponse:
    stationery = OfficeStationery.current()
    form = PassagesForm(request.POST or None, initial=dict(stationery))
    if form.is_valid():
        with refusals_shown_on(form):
            actions.change(
                "Changed the letterhead or the right of appeal", actor=request.user, **form.cleaned_data
            )
            return _saved(request)
    kinds = [(kind, PURPOSES[kind], kind in stationery.templates) for kind in LetterKind]
    return render_form(request, "letters/office_letters.html", form, kinds=kinds)


@for_role(Role.ADMIN)
def office_template(request: StaffRequest, key: str) -> HttpResponse:
    kind, stationery = kind_or_404(key), OfficeStationery.current()
    if "reset" in request.POST:
        actions.set_template(kind, None, actor=request.user)
        return _saved(request)
    form = TemplateForm(request.POST or None, kind, stationery.template(kind))
    if form.is_valid():
        with refusals_shown_on(form):
            actions.set_template(kind, Template(**form.cleaned_data), actor=request.user)
            return _saved(request)
    return render_form(
        request,
        "letters/office_template.html",
        form,
        kind=kind,
        is_own=kind in stationery.templates,
        placeholders=[(name, text, name in ESSENTIAL[kind]) for name, text in placeholders_of(kind).items()],
    )


@for_role(Role.ADMIN)
def office_closings(request: StaffRequest) -> HttpResponse:
    form = ClosingParagraphsForm(request.POST or None, OfficeStationery.current())
    if form.is_valid():
        with refusals_shown_on(form):
            summary = "Changed the paragraphs for closing without a search"
            actions.change(summary, closings=form.reworded(), actor=request.user)
            return _saved(request)
    return render_form(request, "letters/office_closings.html", form)


@for_role(Role.ADMIN)
def office_fees(request: StaffRequest) -> HttpResponse:
    stationery = OfficeStationery.current()
    schedule, categories = stationery.fees, categories_of(stationery, in_force())
    form = FeeScheduleForm(request.POST or None, initial=dict(schedule or FeeSchedule()))
    if form.is_valid():
        with refusals_shown_on(form):
            actions.change("Changed the fee schedule", fees=form.cleaned_data, actor=request.user)
            return _saved(request, "office_fees")
    return render_form(request, "letters/office_fees.html", form, schedule=schedule, categories=categories)


@for_role(Role.ADMIN)
def office_fee_category(request: StaffRequest, key: str = "") -> HttpResponse:
    """With no key, a new one."""
    categories = categories_of(OfficeStationery.current(), in_force())
    category = next((one for one in categories if one.key == key), None)
    if key and not category:
        raise Http404
    if "remove" in request.POST:
        actions.remove_fee_category(key, actor=request.user)
        return _saved(request, "office_fees")
    initial = dict(category) if category else {"free_search_hours": 0, "free_pages": 0}
    form = FeeCategoryForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.set_fee_category(key, form.cleaned_data, actor=request.user)
            return _saved(request, "office_fees")
    return render_form(request, "letters/office_fee_category.html", form, category=category)


def _saved(request: StaffRequest, route: str = "office_letters") -> HttpResponse:
    messages.success(request, "Saved. Letters already issued stay as they were.")
    return redirect(route)
