from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from directive import actions as directive
from directive.engine.policy import Term
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.in_force import in_force
from directive.models import TERM_MODELS, Revision
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.middleware import locks_for_itself
from foia.ui.paging import page_of
from intake.office.setup.describing import VOCABULARIES, standing
from intake.office.setup.term_forms import MergeForm, TermForm
from intake.office.setup.views.revising import preview_then_revise


@for_role(Role.ADMIN)
def vocabulary(request: StaffRequest, axis: Axis) -> HttpResponse:
    model: Any = TERM_MODELS[axis]
    found = model.objects.filter(retired="retired" in request.GET)
    if words := request.GET.get("q", "").replace("\0", "").strip():
        found = found.filter(Q(label__icontains=words) | Q(aliases__icontains=words))
    page, policy = page_of(found, request), in_force().policy
    context = {
        "axis": axis,
        "noun": AXIS_NOUNS[axis],
        "purpose": VOCABULARIES[axis],
        "page": page,
        "rows": [(row, standing(policy, axis, policy.terms[axis][row.key])) for row in page.rows],
        # Ticks are carried through a search, so that terms on different pages can be merged.
        "ticked": _ticked(request, axis),
    }
    return render(request, "setup/vocabulary.html", context)


@locks_for_itself
@for_role(Role.ADMIN)
def edit(request: StaffRequest, axis: Axis, pk: int | None = None) -> HttpResponse:
    term = Term("", "") if pk is None else _term(axis, pk)
    form = TermForm(request.POST or None, in_force().policy, axis, term)
    action = directive.add_term if pk is None else directive.change_term
    return _revise(
        request, axis, form, lambda: action(axis, form.term(), actor=request.user), "term", term=term, pk=pk
    )


@for_role(Role.ADMIN)
def retire(request: StaffRequest, axis: Axis, pk: int) -> HttpResponse:
    return _change_standing(request, axis, _term(axis, pk), directive.retire_term, "retire")


@for_role(Role.ADMIN)
def restore(request: StaffRequest, axis: Axis, pk: int) -> HttpResponse:
    return _change_standing(request, axis, _term(axis, pk), directive.restore_term, "restore")


@for_role(Role.ADMIN)
def merge(request: StaffRequest, axis: Axis) -> HttpResponse:
    parts = _ticked(request, axis)
    if len(parts) < 2:
        messages.error(request, f"Tick at least two {AXIS_NOUNS[axis]}s to merge.")
        return redirect("vocabulary", axis)
    form = MergeForm(request.POST or None, initial={"label": parts[0].label})

    def change() -> Revision:
        keys = [part.key for part in parts]
        return directive.merge_terms(axis, keys, form.cleaned_data["label"], actor=request.user)

    return _revise(request, axis, form, change, "merge", parts=parts)


def _change_standing(
    request: StaffRequest, axis: Axis, term: Term, action: Callable[..., Revision], page: str
) -> HttpResponse:
    form = forms.Form(request.POST if request.method == "POST" else None)
    return _revise(request, axis, form, lambda: action(axis, term.key, actor=request.user), page, term=term)


def _revise(
    request: StaffRequest,
    axis: Axis,
    form: forms.Form,
    change: Callable[[], Revision],
    page: str,
    **context: Any,
) -> HttpResponse:
    context |= {"axis": axis, "noun": AXIS_NOUNS[axis], "back": reverse("vocabulary", args=[axis])}
    return preview_then_revise(request, form, change, f"setup/{page}.html", **context)


def _term(axis: Axis, pk: int) -> Term:
    row: Any = get_object_or_404(TERM_MODELS[axis], pk=pk)
    return in_force().policy.terms[axis][row.key]


def _ticked(request: StaffRequest, axis: Axis) -> list[Term]:
    terms = in_force().policy.terms[axis]
    return [terms[key] for key in dict.fromkeys(request.GET.getlist("term")) if key in terms]
