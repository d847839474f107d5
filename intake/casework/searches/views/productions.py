"""What can be done to a production, from the page of any of its priors."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from foia import storage
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.searches.actions import withdrawing
from intake.casework.searches.actions.appealing import appeal_production
from intake.casework.searches.actions.files import add_production_file
from intake.casework.searches.forms.closing import AppealForm, ReasonForm
from intake.casework.searches.forms.files import FilesForm, stored
from intake.casework.searches.models import ProductionFile
from priors.models import Prior


@for_role(Role.OFFICER)
def download(request: StaffRequest, pk: int, file_id: int) -> FileResponse:
    file = get_object_or_404(ProductionFile, production__priors=pk, pk=file_id, withdrawal=None)
    return storage.download(file.checksum, file.name)


@for_role(Role.SUPERVISOR)
def add_files(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = _prior(pk), FilesForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            files = stored(form.cleaned_data["uploads"])
            with writing():
                for name, file in files:
                    add_production_file(prior.production, name, file, actor=request.user)
            return redirect(prior)
    return render_form(request, "searches/production_add.html", form, about=prior)


@for_role(Role.OFFICER)
def withdraw(request: StaffRequest, pk: int, file_id: int) -> HttpResponse:
    prior, form = _prior(pk), ReasonForm(request.POST or None)
    file = get_object_or_404(prior.production.files, pk=file_id)
    if form.is_valid():
        with refusals_shown_on(form):
            withdrawing.withdraw_file(file, form.cleaned_data["reason"], actor=request.user)
            return redirect(prior)
    return render_form(request, "searches/production_withdraw.html", form, about=prior, file=file)


@for_role(Role.OFFICER)
def recall(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = _prior(pk), ReasonForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            withdrawing.recall(prior.production, form.cleaned_data["reason"], actor=request.user)
            return redirect(prior)
    return render_form(request, "searches/production_recall.html", form, about=prior)


@for_role(Role.OFFICER)
def appeal(request: StaffRequest, pk: int) -> HttpResponse:
    prior, form = _prior(pk), AppealForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            appeal_production(prior.production, **form.cleaned_data, actor=request.user)
            return redirect(prior)
    return render_form(request, "searches/production_appeal.html", form, about=prior)


def _prior(pk: int) -> Prior:
    return get_object_or_404(Prior.objects.select_related("production"), pk=pk)
