from typing import Any

from django import forms

from directive.in_force import in_force
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.searches.models import Appeal, AppealResult, AppealSubject


class ProductionAppealForm(forms.Form):
    lodged_on = DateField(label="Received on", initial=lambda: in_force().today())
    grounds = forms.CharField(
        label="Grounds",
        widget=lines(3),
        max_length=LONGEST_REASON,
        error_messages={"required": "Give the grounds of the appeal."},
    )


class CaseAppealForm(ProductionAppealForm):
    against = forms.TypedChoiceField(
        label="What is appealed?",
        coerce=AppealSubject,
        choices=AppealSubject.choices,
        required=False,
        empty_value=AppealSubject.RESPONSE,
        widget=forms.RadioSelect,
    )
    field_order = ["against"]


class AppealExtensionForm(forms.Form):
    until = DateField(label="Decide it by")
    reason = forms.CharField(
        label="Reason",
        help_text="The notice to the requester quotes it.",
        widget=lines(3),
        max_length=LONGEST_REASON,
        error_messages={"required": "Give the reason."},
    )


class AppealDecisionForm(forms.Form):
    result = forms.TypedChoiceField(
        label="How it ended",
        coerce=AppealResult,
        choices=[
            (AppealResult.AFFIRMED, "Affirmed: what the office did stands"),
            (AppealResult.PARTLY_REVERSED, "Partly reversed, or partly sent back to be done again"),
            (AppealResult.REVERSED, "Reversed, or sent back to be done again"),
            (AppealResult.OTHER, "Closed for other reasons: withdrawn, too late or moot"),
        ],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one."},
    )
    ended_on = DateField(label="Ended on", initial=lambda: in_force().today())
    reasons = forms.CharField(
        label="Reasons (optional)", widget=lines(4), max_length=LONGEST_REASON, required=False
    )

    def __init__(self, data: Any, appeal: Appeal) -> None:
        super().__init__(data)
        if appeal.case:
            self.fields[
                "reasons"
            ].help_text = "Write them for the requester: the decision letter quotes them."
        else:
            # With no case to erase, they would be kept for ever, and there is no letter.
            del self.fields["reasons"]
