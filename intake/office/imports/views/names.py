"""Accept, in bulk, the names that recur in imported logs."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from directive import wording
from directive.in_force import in_force
from directive.policy_json import MAX_LABEL_LENGTH
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.celery import wake
from foia.ui.forms import refusals_shown_on, render_form
from intake.office.imports.actions.following_up import Accepted, accept_as_matters
from intake.office.imports.models import LogRow
from intake.office.imports.offers import NameOffer, offers
from intake.office.imports.tasks import work_on_import

MOST_SHOWN = 300


class NamesForm(forms.Form):
    """Fields go by each name's key, so a page that has grown stale cannot accept another name."""

    own_custodians = forms.BooleanField(
        label="Give each new matter a custodian of the same name",
        required=False,
        help_text="For sites that keep their own records. A custodian typed beside a name comes first.",
    )

    def __init__(self, data: Any, found: Sequence[NameOffer]) -> None:
        super().__init__(data)
        self.ticked = set(data.getlist("name")) if data else {offer.key for offer in found if offer.is_sure}
        self.offers = [
            offer
            for place, offer in enumerate(found)
            if place < MOST_SHOWN or (data and offer.key in self.ticked)
        ]
        for offer in self.offers:
            for part, label, initial in (("label", "Matter", offer.name), ("custodian", "Custodian", "")):
                attrs = {
                    "aria-label": f"{label} for {offer.name}",
                    "list": f"{part}-options",
                    "autocomplete": "off",
                }
                self.fields[_field(part, offer)] = forms.CharField(
                    label=attrs["aria-label"],
                    initial=initial,
                    max_length=MAX_LABEL_LENGTH,
                    required=False,
                    widget=forms.TextInput(attrs),
                )

    def rows(self) -> list[dict[str, object]]:
        examples = LogRow.objects.select_related("prior").in_bulk(
            [offer.example_row for offer in self.offers]
        )
        return [
            {
                "offer": offer,
                "is_ticked": offer.key in self.ticked,
                "label": self[_field("label", offer)],
                "custodian": self[_field("custodian", offer)],
                "example": examples.get(offer.example_row),
            }
            for offer in self.offers
        ]

    def clean(self) -> None:
        if not any(offer.key in self.ticked for offer in self.offers):
            raise forms.ValidationError("Nothing was added. Tick at least one name that is not a matter yet.")

    def accepted(self) -> list[Accepted]:
        values = self.cleaned_data
        return [
            Accepted(offer, values[_field("label", offer)] or offer.name, values[_field("custodian", offer)])
            for offer in self.offers
            if offer.key in self.ticked
        ]


def _field(part: str, offer: NameOffer) -> str:
    return f"{part}-{offer.key.replace(' ', '-')}"


@for_role(Role.ADMIN)
def offered(request: StaffRequest) -> HttpResponse:
    found = offers(in_force().policy)
    form = NamesForm(request.POST if request.method == "POST" else None, found)
    if form.is_valid():
        with refusals_shown_on(form):
            accepted, own = form.accepted(), form.cleaned_data["own_custodians"]
            due = accept_as_matters(accepted, own_custodians=own, actor=request.user)
            for job in due:
                wake(work_on_import, job.pk)
            messages.success(request, f"Accepted {wording.counted(len(accepted), 'name')}.")
            return redirect(due[-1] if due else "imported_names")
    return render_form(request, "imports/names.html", form, others=len(found) - len(form.offers))
