from collections.abc import Sequence
from typing import Any

from django import forms

from foia.ui.editing import EditingForm
from intake.casework.cases.models import Case
from intake.office.retention.leftovers import Leftover, leftovers_of
from intake.office.retention.models import MOST_MONTHS
from intake.office.retention.names import names_of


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


class ErasureForm(ConfirmationForm):
    """Whatever is not ticked to be kept is erased, so a page that has grown stale keeps nothing unseen."""

    def __init__(self, data: Any, cases: Sequence[Case]) -> None:
        super().__init__(data)
        self.names = [name for case in cases for name in names_of(case)]
        self.leftovers = [leftover for case in cases for leftover in leftovers_of(case)]
        self.kept = (
            set(data.getlist("keep"))
            if self.is_bound
            else {one.key for one in self.names if not one.seems_personal}
        )
        for one in self.leftovers:
            self.fields[one.key] = forms.CharField(
                label=f"In place of “{one.text}”", initial=one.proposed, max_length=2000, required=False
            )

    def leftover_fields(self) -> list[tuple[Leftover, forms.BoundField]]:
        return [(one, self[one.key]) for one in self.leftovers]

    def renamed(self) -> dict[str, str]:
        return {one.key: self.cleaned_data[one.key] for one in self.leftovers}
