from typing import Any

from django import forms

from foia.ui.forms import PeriodForm
from intake.casework.cases.models import Case
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.history import Asked, imported_rows
from intake.oversight.precedents.models import OUTCOME_NAMES, Source


class _AnyText(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\0", " ")


class SearchForm(PeriodForm):
    q = _AnyText(label="Search", required=False, widget=forms.SearchInput)
    source = forms.ChoiceField(label="Look in", required=False, choices=[("", "Everything"), *Source.choices])
    outcome = forms.ChoiceField(
        label="Decided as", required=False, choices=[("", "Any"), *OUTCOME_NAMES.items()]
    )
    field_order = ["q", "source", "outcome"]

    def filters(self) -> Filters:
        given = self.cleaned_data
        outcomes = (given["outcome"],) if given["outcome"] else ()
        return Filters(given["source"], outcomes, given["first"], given["last"])


class EarlierForm(forms.Form):
    """Names a case or an imported row."""

    case = forms.ModelChoiceField(Case.objects.all(), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["row"] = forms.ModelChoiceField(imported_rows().model.objects.all(), required=False)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("case")) == bool(self.cleaned_data.get("row")):
            raise forms.ValidationError("Name one case or one row.")

    def earlier(self) -> Asked:
        return Asked("", self.cleaned_data["case"], self.cleaned_data["row"])
