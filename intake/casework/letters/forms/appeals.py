"""What the officer fills in for a letter about an appeal."""

from django import forms

from foia.ui.forms import LONGEST_REASON, lines
from intake.casework.letters.facts.appeals import appeals_for
from intake.casework.letters.facts.occasion import Occasion
from intake.casework.letters.kinds import LetterKind


def appeal_fields(kind: LetterKind, occasion: Occasion) -> dict[str, forms.Field]:
    choices = [
        (one.pk, f"{one}: {one.get_against_display().lower()}") for one in appeals_for(kind, occasion.case)
    ]
    fields: dict[str, forms.Field] = {
        "appeal": forms.TypedChoiceField(label="Appeal", choices=choices, coerce=int, initial=choices[-1][0])
    }
    if kind == LetterKind.APPEAL_DECISION:
        fields["more_reasons"] = forms.CharField(
            label="Further reasons",
            help_text="They follow those recorded with the decision. A denial needs one or the other.",
            widget=lines(3),
            max_length=LONGEST_REASON,
            required=False,
        )
    return fields
