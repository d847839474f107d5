from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import render_form
from intake.casework.cases.models import Case
from intake.oversight.precedents import repeats
from intake.oversight.precedents.chores import is_behind
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.forms import EarlierForm, SearchForm
from intake.oversight.precedents.search import MOST_RESULTS, search, similar_cases
from intake.triage.reading.meaning import why_no_embedder

PAGE_SIZE = 20


@for_role(Role.OFFICER)
def precedents(request: StaffRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    context: dict[str, object] = {"no_model": why_no_embedder(), "is_behind": is_behind()}
    if form.is_valid() and (text := form.cleaned_data["q"]):
        page = Paginator(range(MOST_RESULTS), PAGE_SIZE).get_page(request.GET.get("page"))
        start = page.start_index() - 1
        is_loose = "loose" in request.GET
        results = search(text, form.filters(), start=start, count=PAGE_SIZE, loose=is_loose)
        context |= {
            "results": results,
            "is_loose": is_loose,
            "is_capped": results.total == MOST_RESULTS,
            "is_filtered": form.filters() != Filters(),
            "page": {"number": page.number, "has_next": start + PAGE_SIZE < results.total},
        }
    return render_form(request, "precedents/search.html", form, **context)


@for_role(Role.OFFICER)
def similar(request: StaffRequest, reference: str) -> HttpResponse:
    case = get_object_or_404(Case.objects.select_related("proposal__reading"), reference=reference)
    return render(request, "precedents/similar.html", {"case": case, "results": similar_cases(case)})


@require_POST
@for_role(Role.OFFICER)
def not_the_same(request: StaffRequest, reference: str) -> HttpResponse:
    """With `undo`, takes it back."""
    case, form = get_object_or_404(Case, reference=reference), EarlierForm(request.POST)
    action = repeats.undo_not_the_same if "undo" in request.POST else repeats.mark_not_the_same
    try:
        if not form.is_valid():
            raise RefusedError("That earlier request is no longer on the desk.")
        action(case, form.earlier(), actor=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    return redirect(f"{case.get_absolute_url()}#asked-before")
