"""Publishing, taking down, answering a case from the library, and the public log's summaries."""

from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.middleware import locks_for_itself
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.api.public.library import actions, naming, request_log, visibility
from intake.api.public.library.forms import PublicationForm, SummaryForm
from intake.api.public.library.models import Publication
from intake.api.public.library.often_asked import worth_publishing
from intake.api.public.library.preview import PublicationPreview, PublicWords, is_narrower_than_it_seems
from intake.api.public.library.suggestions import suggestion_for_case
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.features.models import Feature
from intake.casework.outsiders.links import outside_url
from intake.casework.searches import gate
from intake.casework.searches.forms.closing import ReasonForm
from intake.casework.searches.views.stops import SECONDS_TO_INSPECT
from priors.models import Prior


@for_role(Role.OFFICER)
def published(request: StaffRequest) -> HttpResponse:
    _require_on(Feature.PUBLIC_LIBRARY)
    publications = Publication.objects.select_related("production").prefetch_related("production__priors")
    page = page_of(publications.order_by("-published_at", "-pk"), request)
    context = {
        "page": page,
        "rows": visibility.why_hidden(page.rows).items(),
        "suggested": worth_publishing() if page.number == 1 else [],
    }
    return render(request, "library/published.html", context)


@locks_for_itself
@for_role(Role.SUPERVISOR)
def publish(request: StaffRequest, pk: int) -> HttpResponse:
    _require_on(Feature.PUBLIC_LIBRARY)
    prior = get_object_or_404(Prior.objects.select_related("production"), pk=pk)
    production = prior.production
    start = PublicWords.to_start_from(production, in_force().policy)
    form = PublicationForm(request.POST or None, initial=asdict(start))
    form.fields["leaves_out"].required = is_narrower_than_it_seems(production)
    is_ready = form.is_valid()
    if is_ready and "publish" in request.POST:
        with refusals_shown_on(form):
            actions.publish(production, form.words(), request.POST["publish"], actor=request.user)
            messages.success(request, "It is in the public library.")
            return redirect(prior)
    preview = PublicationPreview(production, form.words() if is_ready else start)
    if not preview.bars:
        gate.inspect(preview.files, SECONDS_TO_INSPECT)
    return render_form(request, "library/publish.html", form, prior=prior, preview=preview, is_ready=is_ready)


@for_role(Role.OFFICER)
def take_down(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = get_object_or_404(Prior, pk=pk), ReasonForm(request.POST or None)
    publication = get_object_or_404(Publication, production=prior.production_id)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.take_down(publication, form.cleaned_data["reason"], actor=request.user)
            return redirect(prior)
    return render_form(request, "library/take_down.html", form, about=prior, publication=publication)


@for_role(Role.OFFICER)
def answer(request: StaffRequest, reference: str, publication_id: int) -> HttpResponse:
    case, publication = case_to_show(reference), get_object_or_404(Publication, pk=publication_id)
    address = outside_url(publication.get_absolute_url(), request)
    form = forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.answer_with_address(case, publication, address, actor=request.user)
            return redirect("write_letter", case.reference, "final_response")
    context = {"suggestion": suggestion_for_case(case, publication), "address": address}
    is_shown = Feature.PUBLIC_LIBRARY.is_on and bool(visibility.on_show([publication.pk]))
    return render_form(request, "library/answer.html", form, case=case, is_shown=is_shown, **context)


@for_role(Role.OFFICER)
def summaries(request: StaffRequest) -> HttpResponse:
    _require_on(Feature.PUBLIC_LOG)
    page = page_of(request_log.logged_cases().filter(log_summary=None, erasure=None), request)
    office = in_force()
    rows = [(case, request_log.line_of(case, office)) for case in page.rows]
    return render(request, "library/summaries.html", {"page": page, "rows": rows})


@for_role(Role.OFFICER)
def summarise(request: StaffRequest, reference: str) -> HttpResponse:
    _require_on(Feature.PUBLIC_LOG)
    case = case_to_show(reference)
    approved = case.log_summary.text if hasattr(case, "log_summary") else ""
    form = SummaryForm(request.POST or None, initial={"summary": approved or _first_words(case)})
    if form.is_valid():
        with refusals_shown_on(form):
            actions.approve_summary(case, form.cleaned_data["summary"], actor=request.user)
            shows = "this summary" if form.cleaned_data["summary"] else "no summary"
            messages.success(request, f"The public log shows {shows} for {case}.")
            return redirect("log_summaries") if "list" in request.GET else redirect("particulars", reference)
    return render_form(request, "library/summarise.html", form, case=case, is_approved=bool(approved))


def _first_words(case: Case) -> str:
    return naming.first_words(
        [box.cells for box in case.proposal.demand] if case.proposal else [], in_force().policy
    )


def _require_on(feature: Feature) -> None:
    if not feature.is_on:
        raise Http404
