from django import forms

from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, lines


class CommentForm(forms.Form):
    comment = forms.CharField(
        required=False,
        widget=lines(3),
        max_length=LONGEST_REASON,
        help_text="The officer sees this on the case. Sending back needs one.",
    )


class SetAsideForm(forms.Form):
    reason = forms.CharField(
        widget=lines(3), max_length=LONGEST_REASON, error_messages={"required": "Say why it is superseded."}
    )


class ShareForm(EditingForm):
    percent = forms.IntegerField(
        label="Per cent to draw",
        min_value=0,
        max_value=100,
        help_text="Of the re-releases that are confirmed from now on.",
    )
    second_person = forms.BooleanField(
        label="Every answer from an earlier request waits for a supervisor",
        help_text="Otherwise they are drawn like any other re-release.",
        required=False,
    )
