from typing import Any

from django import forms

from foia.accounts.models import User
from foia.ui.forms import LONGEST_REASON, lines


class SignOffRequestForm(forms.Form):
    signer = forms.ModelChoiceField(
        User.objects.none(), label="Who is to sign?", required=False, empty_label="Any supervisor"
    )
    note = forms.CharField(
        label="Note (optional)", widget=lines(2), max_length=LONGEST_REASON, required=False
    )

    def __init__(self, data: Any, asker: User) -> None:
        super().__init__(data)
        self.fields["signer"].queryset = User.objects.filter(is_active=True).exclude(pk=asker.pk)  # type: ignore[attr-defined]


class SignOffAnswerForm(forms.Form):
    comment = forms.CharField(
        label="Comment",
        help_text="Needed if you decline.",
        widget=lines(2),
        max_length=LONGEST_REASON,
        required=False,
    )
