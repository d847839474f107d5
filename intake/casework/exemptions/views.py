from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from directive import wording
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.exemptions import actions
from intake.casework.exemptions.forms import ExemptionForm
from intake.casework.exemptions.models import Exemption
from intake.casework.exemptions.presets import PRESETS


@for_role(Role.ADMIN)
def exemptions(request: StaffRequest) -> HttpResponse:
    if preset := PRESETS.get(request.POST.get("preset", "")):
        added = actions.add_exemptions(preset.exemptions, actor=request.user)
        said = (
            f"Added {wording.counted(added, 'exemption')}." if added else "They are all on the list already."
        )
        messages.success(request, said)
        return redirect("exemptions")
    form = ExemptionForm(request.POST or None, initial={})
    if form.is_valid():
        with refusals_shown_on(form):
            saved = actions.save_exemption(**form.cleaned_data, actor=request.user)
            messages.success(request, f"Added {saved.citation}.")
            return redirect("exemptions")
    context = {"exemptions": Exemption.objects.all(), "presets": PRESETS}
    return render_form(request, "exemptions/list.html", form, **context)


@for_role(Role.ADMIN)
def edit_exemption(request: StaffRequest, pk: int) -> HttpResponse:
    exemption = get_object_or_404(Exemption, pk=pk)
    if "remove" in request.POST:
        actions.remove_exemption(exemption, actor=request.user)
        messages.success(request, f"Removed {exemption.citation}. Cases that cite it are unchanged.")
        return redirect("exemptions")
    stored = {"citation": exemption.citation, "description": exemption.description}
    form = ExemptionForm(request.POST or None, initial=stored)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.save_exemption(**form.cleaned_data, replaces=exemption, actor=request.user)
            messages.success(request, "Saved.")
            return redirect("exemptions")
    return render_form(request, "exemptions/edit.html", form, exemption=exemption)
