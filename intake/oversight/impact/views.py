from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.paging import PAGE_SIZE, page_of
from intake.casework.searches.models import ProductionFile, ReleasedFile, Withdrawal
from intake.casework.searches.recipients import recipients_of_file
from intake.oversight.impact.survey import survey
from intake.oversight.impact.suspects import overtaken, past_decisions, rests_on
from priors.models import Prior, Production


class ImpactFilter(forms.Form):
    prior = forms.CharField(label="Resting on the prior", required=False)
    superseded = forms.BooleanField(label="Include superseded decisions", required=False)
    before = forms.IntegerField(required=False, min_value=0, max_value=2**62)

    def clean_prior(self) -> str:
        reference: str = self.cleaned_data["prior"]
        if reference and not Prior.objects.filter(reference=reference).exists():
            raise forms.ValidationError(f"The log has no prior called {reference}.")
        return reference


@for_role(Role.OFFICER)
def impact(request: StaffRequest) -> HttpResponse:
    form = ImpactFilter(request.GET)
    if not form.is_valid():
        return render(request, "impact/impact.html", {"form": form}, status=422)
    values, decisions = form.cleaned_data, past_decisions().filter(overtaken())
    if values["prior"]:
        decisions = decisions.filter(rests_on(Prior.objects.filter(reference=values["prior"])))
    if not values["superseded"]:
        decisions = decisions.filter(superseded_by=None)
    if values["before"]:
        decisions = decisions.filter(pk__lt=values["before"])
    return render(request, "impact/impact.html", {"form": form, "survey": survey(decisions, PAGE_SIZE)})


@for_role(Role.OFFICER)
def withdrawn_files(request: StaffRequest) -> HttpResponse:
    withdrawals = Withdrawal.objects.filter(was_released=True).select_related("author").order_by("-pk")
    page, rows = page_of(withdrawals, request, 10), []
    for one in page.rows:
        copies = (model.objects.filter(withdrawal=one) for model in (ReleasedFile, ProductionFile))
        names = sorted({file.name for files in copies for file in files})
        older = Production.objects.filter(files__withdrawal=one, origins=None).distinct()
        rows.append((one, names, older, recipients_of_file(one.checksum)))
    return render(request, "impact/withdrawn.html", {"page": page, "rows": rows})
