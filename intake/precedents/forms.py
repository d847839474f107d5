from typing import Any

from django import forms

from foia.ui.forms import DateField
from intake.precedents.filters import Filters
from intake.precedents.models import OUTCOME_NAMES, Source


class _AnyText(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\0", " ")


class SearchForm(forms.Form):
    q = _AnyText(label="Search", required=False, widget=forms.SearchInput)
    source = forms.ChoiceField(label="Look in", required=False, choices=[("", "Everything"), *Source.choices])
    outcome = forms.ChoiceField(
        label="Decided as", required=False, choices=[("", "Any"), *OUTCOME_NAMES.items()]
    )
    first = DateField(label="From", required=False)
    last = DateField(label="To", required=False)

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "The period cannot end before it starts.")

    def filters(self) -> Filters:
        given = self.cleaned_data
        outcomes = (given["outcome"],) if given["outcome"] else ()
        return Filters(given["source"], outcomes, given["first"], given["last"])
