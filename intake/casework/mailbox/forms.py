from django import forms

from foia.ui.forms import LONGEST_REASON, lines
from intake.casework.arrivals.references import cases_quoted_in
from intake.casework.cases.models import Case


class MailVersionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput, error_messages={"required": "Reload the page."})


class FileOnCaseForm(MailVersionForm):
    case = forms.CharField(label="The case's reference", max_length=200)

    def clean_case(self) -> Case:
        typed = self.cleaned_data["case"]
        cases = cases_quoted_in(f"Reference {typed}")
        if len(cases) != 1:
            raise forms.ValidationError(f"{'Several cases have' if cases else 'No case has'} that reference.")
        return cases[0]


class MailedAnswerForm(MailVersionForm):
    answer = forms.CharField(label="The requester's answer", widget=lines(5), max_length=LONGEST_REASON)
