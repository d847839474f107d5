from django import forms

from foia.ui.editing import EditingForm
from intake.office.retention.models import MOST_MONTHS


class RetentionForm(EditingForm):
    months = forms.IntegerField(
        label="Months to keep a requester's details",
        min_value=0,
        max_value=MOST_MONTHS,
        help_text="From the day a case was closed or referred, or its last appeal ended. Six years is 72.",
    )


class ConfirmationForm(forms.Form):
    understood = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to say that you mean it. Nothing was erased."},
    )
