from django import forms

from directive.in_force import in_force
from foia.refusal import RefusedError
from foia.ui.editing import EditingForm
from intake.casework.cases.tracking_numbers import MOST_DIGITS, checked_pattern


def _number(label: str, help_text: str) -> forms.Field:
    most = 10 ** (MOST_DIGITS - 1)
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=1, max_value=most)


class NumberingForm(EditingForm):
    pattern = forms.CharField(max_length=100, help_text="Such as DOI-NPS-{FY}-{N:06}.")
    next_number = _number(
        "Next number (optional)",
        "For an office that moves in mid-year. If it is empty, the desk carries on from the highest number "
        "among its cases and its log.",
    )
    next_of_last_year = _number(
        "Next number of last year (optional)",
        "Only if you have yet to enter requests that arrived last year.",
    )

    def clean_pattern(self) -> str:
        try:
            return checked_pattern(self.cleaned_data["pattern"], in_force().policy)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
