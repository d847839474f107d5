from typing import Any

from django import forms

from directive import wording
from directive.priors_json import UNKNOWN_OUTCOME
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.models import Case
from intake.casework.searches.forms.result import yes_or_no
from intake.oversight.asked_before.answering import OfficersWord
from intake.oversight.asked_before.offer import Offer
from priors.models import Prior


class OtherRequestForm(forms.Form):
    """For a request that the officer knows of and the desk did not find."""

    earlier = forms.CharField(label="Reference of the other request", max_length=200)

    def clean_earlier(self) -> Case | Prior:
        typed = self.cleaned_data["earlier"]
        found = Case.objects.filter(reference=typed.upper()).first() or next(
            iter(Prior.objects.called([typed])), None
        )
        if found is None:
            raise forms.ValidationError(f"No request or prior has the reference {typed}.")
        return found


class AnswerFromForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput)
    status = forms.ChoiceField(label="Outcome", error_messages={"required": "Say what was released."})
    produced_on = DateField(label="Produced on")
    location = forms.CharField(
        label="Where its files are kept",
        help_text="The desk does not hold them, so you will send them from there.",
        required=False,
        max_length=LONGEST_REASON,
    )
    fit_for_anyone = yes_or_no(
        "Is this fit for anyone?",
        "Yes: any requester may have it, exactly as it went out",
        "No: only for whom it is about. The log is marked so, and a supervisor decides",
        "Say whether it is fit for anyone.",
    )
    whole = yes_or_no(
        "How much of this request does it answer?",
        "All of it: nothing is searched",
        "Part of it: the rest is searched",
        "Say how much it answers.",
    )
    left = forms.CharField(
        label="What is still to be found?",
        help_text="It goes in each search order, so leave the requester's name out.",
        required=False,
        widget=lines(2),
        max_length=LONGEST_REASON,
    )
    custodians = forms.MultipleChoiceField(
        label="Who is to search for it?", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, offer: Offer) -> None:
        super().__init__(data, initial={"shown": offer.token})
        policy, production = offer.policy, offer.to_verify or offer.to_locate
        custodians = [(term.key, term.label) for term in policy.in_use["custodians"]]
        self.fields["custodians"].choices = custodians  # type: ignore[attr-defined]
        if production and offer.to_verify:
            unknown = [("", "Not known")] * (production.status == UNKNOWN_OUTCOME)
            outcomes = [(status, wording.outcome(status)) for status in policy.release_status]
            self.fields["status"].choices = unknown + outcomes  # type: ignore[attr-defined]
            self.initial = {
                **self.initial,
                "status": production.status,
                "produced_on": production.produced_on,
            }
        else:
            del self.fields["status"], self.fields["produced_on"]
        if production and not production.files.filter(withdrawal=None).exists():
            self.fields["location"].initial = production.location
        else:
            del self.fields["location"]

    def clean(self) -> None:
        if self.cleaned_data.get("whole") is False:
            for name, missing in (
                ("left", "Say what is still to be found."),
                ("custodians", "Choose who is to search."),
            ):
                if name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, missing)

    def word(self) -> OfficersWord:
        return OfficersWord(**{name: value for name, value in self.cleaned_data.items() if name != "shown"})


class TogetherForm(forms.Form):
    shown = forms.IntegerField(widget=forms.HiddenInput)
