from collections.abc import Sequence
from typing import Any

from django import forms

from directive.fields import LinesField
from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, lines
from intake.casework.exemptions.citations import descriptions
from intake.casework.exemptions.models import LONGEST_CITATION, LONGEST_DESCRIPTION


class ExemptionForm(EditingForm):
    citation = forms.CharField(max_length=LONGEST_CITATION, help_text="Such as RCW 42.56.230(3).")
    description = forms.CharField(
        max_length=LONGEST_DESCRIPTION, required=False, help_text="Letters give it after the citation."
    )


class _ListedField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "%(value)s is no longer on the office's list."}


class _FoldedListField(_ListedField):
    def __init__(self, **options: Any) -> None:
        options["template_name"] = "exemptions/folded_field.html"
        super().__init__(**options)


def add_exemption_fields(
    form: forms.BaseForm, cited: Sequence[str], hint: str, *, folded: bool = False
) -> None:
    """The office's list to tick, if it has one, and a box for anything else. `cited` fills them in.

    The list is long, so it is `folded` away where it will seldom be wanted.
    """
    if listed := descriptions():
        form.fields["listed"] = (_FoldedListField if folded else _ListedField)(
            label="Exemptions cited",
            help_text=hint,
            choices=listed,
            initial=[one for one in cited if one in listed],
            required=False,
        )
    form.fields["exemptions"] = LinesField(
        label="Exemptions that are not on the list" if listed else "Exemptions cited",
        help_text="One a line." if listed else f"One a line. {hint}",
        widget=lines(2),
        initial=[one for one in cited if one not in listed],
        max_length=LONGEST_REASON,
        required=False,
    )


def chosen_exemptions(form: forms.BaseForm) -> list[str]:
    return [*form.cleaned_data.get("listed", ()), *form.cleaned_data.get("exemptions", ())]
