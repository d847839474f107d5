"""From an empty installation to a working office. The answers wait in the session until the last step."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from directive import actions as directive
from directive.clocks import PRESETS
from directive.models import Office
from foia.accounts.actions import create_user
from foia.accounts.models import Role, User
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.office.setup import actions
from intake.office.setup.describing import calendar_lines, reuse_lines
from intake.office.setup.forms import AccountForm, ColleagueForm, CustodiansForm, NewOfficeForm, ReuseForm
from intake.office.setup.starters import starter, tailored

STEPS = {
    "office": "Office",
    "reuse": "Reuse",
    "custodians": "Custodians",
    "check": "Check",
    "people": "People",
}
QUESTIONS = ("office", "reuse", "custodians")


@login_not_required
@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest) -> HttpResponse:
    # In the query and not the path, which would be written to the log.
    key = request.GET.get("key", "")
    if not actions.is_invited(key):
        return render(request, "setup/no_invitation.html", {"has_admin": actions.has_admin()}, status=403)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            values = form.cleaned_data
            user = actions.accept_invitation(key, values["username"], values["password1"], values["email"])
            login(request, user, settings.AUTHENTICATION_BACKENDS[-1])
            return redirect("first_run", "people")
    return render_form(request, "setup/first_admin.html", form)


@for_role(Role.ADMIN)
def first_run(request: StaffRequest, step: str) -> HttpResponse:
    if step not in STEPS:
        raise Http404
    if Office.objects.exists():
        return _people(request) if step == "people" else redirect("office")
    answered: dict[str, Any] = {}
    for question in QUESTIONS:
        saved = request.session.get(f"first_run:{question}")
        form = _form(question, saved and QueryDict(saved), answered)
        if question == step:
            return _ask(request, step, _form(step, request.POST, answered) if request.POST else form)
        if not form.is_valid():
            return redirect("first_run", question)
        answered[question] = form
    return _check(request, answered) if step == "check" else redirect("first_run", "check")


def _form(question: str, data: Any, answered: dict[str, Any]) -> forms.Form:
    if question == "office":
        return NewOfficeForm(data, initial={"date_order": "MDY"})
    base = starter(answered["office"].cleaned_data["kind"])
    if question == "reuse":
        return ReuseForm(data, base)
    # Names given for the other kind of office say nothing of this one's custodians.
    is_for_this_kind = data and all(f"name-{term.key}" in data for term in base.custodians)
    return CustodiansForm(data if is_for_this_kind else None, base)


def _ask(request: StaffRequest, step: str, form: forms.Form) -> HttpResponse:
    if request.POST and form.is_valid():
        request.session[f"first_run:{step}"] = request.POST.urlencode()
        return redirect("first_run", "check")
    return _draw(request, step, form)


def _check(request: StaffRequest, answered: dict[str, Any]) -> HttpResponse:
    rules, custodians = (
        answered["office"].cleaned_data | answered["reuse"].cleaned_data,
        answered["custodians"],
    )
    policy = tailored(starter(rules["kind"]), rules, custodians.names(), custodians.cleaned_data["added"])
    clock, form = PRESETS.get(rules["clock"]), forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            directive.adopt(policy, clock=clock, actor=request.user)
            messages.success(request, f"{policy.office} is set up.")
            return redirect("first_run", "people")
    sections = [
        (
            "office",
            "Office",
            calendar_lines(policy) | {"Response law": clock.name if clock else "Not chosen"},
        ),
        ("reuse", "Reuse", reuse_lines(policy)),
        (
            "custodians",
            "Custodians",
            {"Asked to search": "; ".join(term.label for term in policy.custodians)},
        ),
    ]
    return _draw(request, "check", form, sections=sections, policy=policy)


def _people(request: StaffRequest) -> HttpResponse:
    form = ColleagueForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            values = form.cleaned_data
            role, email = Role(values["role"]), values["email"]
            user = create_user(values["username"], values["password1"], role, email=email, actor=request.user)
            messages.success(request, f"{user} can now sign in. Give them their password yourself.")
            return redirect("first_run", "people")
    return _draw(request, "people", form, page=page_of(User.objects.filter(is_active=True), request))


def _draw(request: StaffRequest, step: str, form: forms.BaseForm, **context: Any) -> HttpResponse:
    position = list(STEPS).index(step)
    return render_form(
        request, f"setup/first_run/{step}.html", form, steps=STEPS, position=position, **context
    )
