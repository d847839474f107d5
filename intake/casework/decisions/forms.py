from typing import Any

from django import forms
from django.utils import timezone

from directive.engine.reconcile import Disposition
from directive.in_force import in_force
from directive.wording import DISPOSITION_NAMES
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.models import Proposal
from intake.casework.decisions.overriding import SENDS_AGAIN
from priors.models import Prior


class ConfirmForm(forms.Form):
    shown = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=2**62)


class AsWrittenForm(forms.Form):
    custodians = forms.MultipleChoiceField(
        label="Who is to search?",
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: [(term.key, term.label) for term in in_force().policy.in_use["custodians"]],
        error_messages={"required": "Choose at least one custodian to search."},
    )
    note = forms.CharField(
        label="Note to the custodians (optional)",
        help_text="Such as what the requester has said since. Leave their name out.",
        required=False,
        widget=lines(2),
        max_length=LONGEST_REASON,
    )


class OverrideForm(ConfirmForm):
    disposition = forms.TypedChoiceField(
        label="Decide instead",
        choices=list(DISPOSITION_NAMES.items()),
        coerce=Disposition,
        widget=forms.RadioSelect,
    )
    reused = forms.MultipleChoiceField(
        label="Productions to send again",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="These count only for “Already searched” and “Partly searched”.",
    )
    others = forms.CharField(
        label="Other productions to send again",
        required=False,
        help_text="Their references, separated by commas.",
    )
    reason = forms.CharField(
        widget=lines(3),
        max_length=LONGEST_REASON,
        help_text="A supervisor reads this. If the request was misread, correct the reading instead.",
        error_messages={"required": "Say why the proposal is wrong."},
    )

    def __init__(self, data: Any, proposal: Proposal) -> None:
        reused = [one.reference for one in proposal.reused]
        super().__init__(data, initial={"shown": proposal.pk, "reused": reused})
        choices = [
            (one.reference, f"{one.reference}: {'; '.join(one.bars) or 'reusable'}")
            for one in proposal.touching
        ]
        if choices:
            self.fields["reused"].choices = choices  # type: ignore[attr-defined]
        else:
            del self.fields["reused"]

    def rest_on(self, proposal: Proposal) -> None:
        """The page that explains a refusal shows today's proposal, so the next try is about that one."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["shown"] = str(proposal.pk)

    def clean_others(self) -> list[str]:
        references = []
        for typed in filter(None, map(str.strip, self.cleaned_data["others"].split(","))):
            priors = list(Prior.objects.called([typed]))
            if len(priors) != 1:
                raise forms.ValidationError(f"The log has no prior called {typed}.")
            references.append(priors[0].reference)
        return references

    def priors(self) -> list[Prior]:
        values = self.cleaned_data
        if values["disposition"] not in SENDS_AGAIN:
            return []
        return list(Prior.objects.filter(reference__in=[*values.get("reused", []), *values["others"]]))


class QuestionForm(forms.Form):
    question = forms.CharField(
        label="What is the requester asked?", widget=lines(4), max_length=LONGEST_REASON
    )
    asked_on = DateField(initial=timezone.localdate)
    warned = forms.BooleanField(label="They are warned that silence withdraws the request", required=False)


class AnswerForm(forms.Form):
    answer = forms.CharField(
        label="What did the requester answer?", widget=lines(4), max_length=LONGEST_REASON
    )
    answered_on = DateField(initial=timezone.localdate)


class ReferralForm(forms.Form):
    body = forms.CharField(
        label="Body that holds the records", max_length=300, widget=forms.TextInput({"list": "other-bodies"})
    )
    reason = forms.CharField(label="Note", required=False, widget=lines(3), max_length=LONGEST_REASON)
