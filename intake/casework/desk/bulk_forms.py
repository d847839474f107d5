"""Forms for the cases that are ticked in the queue."""

from typing import Any

from django import forms

from foia.accounts.models import User
from foia.ui.paging import PAGE_SIZE
from intake.casework.cases.models import Case


class TickedForm(forms.Form):
    """Each tick is a case's number and, after a colon, the id of its assignee as the queue showed it."""

    ticked = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages={"required": "Tick at least one request."}
    )

    def clean_ticked(self) -> dict[Case, int | None]:
        pairs = [tick.partition(":")[::2] for tick in self.cleaned_data["ticked"]]
        if len(pairs) > PAGE_SIZE:
            raise forms.ValidationError(f"Tick up to {PAGE_SIZE} requests at a time.")
        try:
            shown = {int(number): int(assignee) if assignee else None for number, assignee in pairs}
        except ValueError:
            shown = {}
        cases = Case.objects.filter(pk__in=[number for number in shown if 0 < number < 1 << 31])
        if not cases:
            raise forms.ValidationError("Those are not requests on this desk. Tick them again.")
        return {case: shown[case.pk] for case in cases.order_by("pk")}


class BulkAssignForm(TickedForm):
    to = forms.ChoiceField(
        label="Assign to",
        error_messages={
            "required": "Choose who to assign them to.",
            "invalid_choice": "That person can no longer sign in.",
        },
    )

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, use_required_attribute=False)
        self.people = {str(user.pk): user for user in User.objects.filter(is_active=True)}
        choices = [("", "Choose…"), *self.people.items(), ("nobody", "Nobody")]
        self.fields["to"].choices = choices  # type: ignore[attr-defined]
