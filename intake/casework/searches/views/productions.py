"""What can be done to a production, from the page of any of its priors."""

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.searches import gate
from intake.casework.searches.actions import withdrawing
from intake.casework.searches.actions.files import add_production_files
from intake.casework.searches.forms.closing import ReasonForm
from intake.casework.searches.forms.files import FilesForm
from intake.casework.searches.models import ProductionFile
from intake.casework.searches.recipients import recipients_of_file, recipients_of_production
from intake.casework.searches.views.stops import checked_on_the_way, report_upload
from priors.models import Prior


@for_role(Role.OFFICER)
def download(request: StaffRequest, pk: int, file_id: int) -> StreamingHttpResponse:
    file = get_object_or_404(ProductionFile, production__priors=pk, pk=file_id, withdrawal=None)
    return gate.download(file, case=None, actor=request.user)


@for_role(Role.SUPERVISOR)
def add_files(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = _prior(pk), FilesForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            added = add_production_files(prior.production, (kept := form.stored()).files, actor=request.user)
            report_upload(request, kept)
            return checked_on_the_way(added, prior, prior.get_absolute_url())
    return render_form(request, "searches/production_add.html", form, about=prior)


@for_role(Role.OFFICER)
def withdraw(request: StaffRequest, pk: int, file_id: int) -> HttpResponse:
    prior, form = _prior(pk), ReasonForm(request.POST or None)
    file = get_object_or_404(prior.production.files, pk=file_id)
    if form.is_valid():
        with refusals_shown_on(form):
            withdrawing.withdraw_file(file, form.cleaned_data["reason"], actor=request.user)
            return redirect(prior)
    context = {"about": prior, "file": file, "disclosures": recipients_of_file(file.checksum)}
    return render_form(request, "searches/production_withdraw.html", form, **context)


@for_role(Role.OFFICER)
def recall(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = _prior(pk), ReasonForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            withdrawing.recall(prior.production, form.cleaned_data["reason"], actor=request.user)
            return redirect(prior)
    received = recipients_of_production(prior.production)
    return render_form(request, "searches/production_recall.html", form, about=prior, disclosures=received)


def _prior(pk: int) -> Prior:
    return get_object_or_404(Prior.objects.select_related("production"), pk=pk)
