from typing import Any

from django import forms

from foia.ui.editing import EditingForm
from foia.ui.forms import lines
from intake.casework.letters.fees import MOST
from intake.casework.letters.kinds import LetterKind
from intake.casework.letters.placeholders import body_faults, subject_faults
from intake.casework.letters.plain_text import tidy
from intake.casework.letters.standard_texts import CLOSINGS
from intake.casework.letters.stationery import (
    LONGEST_PASSAGE,
    LONGEST_SUBJECT,
    LONGEST_TEMPLATE,
    Stationery,
    Template,
)
from intake.casework.searches.models import ClosingKind


class PassagesForm(EditingForm):
    letterhead = forms.CharField(
        required=False,
        widget=lines(4),
        max_length=LONGEST_PASSAGE,
        help_text="Printed under the office's name: its address, telephone and email.",
    )
    appeal = forms.CharField(
        label="Right of appeal",
        widget=lines(6),
        max_length=LONGEST_PASSAGE,
        help_text="Say who hears an appeal, and the time limit under your law. Have counsel check it.",
    )


class ClosingParagraphsForm(EditingForm):
    def __init__(self, data: Any, stationery: Stationery) -> None:
        super().__init__(data, initial={kind.value: stationery.closing_paragraph(kind) for kind in CLOSINGS})
        for kind in CLOSINGS:
            self.fields[kind.value] = forms.CharField(
                label=kind.label, widget=lines(3), max_length=LONGEST_PASSAGE, required=False
            )

    def reworded(self) -> dict[ClosingKind, str]:
        typed = {kind: tidy(self.cleaned_data[kind.value]) for kind in CLOSINGS}
        return {kind: text for kind, text in typed.items() if text not in ("", CLOSINGS[kind])}


class TemplateForm(EditingForm):
    subject = forms.CharField(max_length=LONGEST_SUBJECT)
    body = forms.CharField(label="Text", widget=lines(20), max_length=LONGEST_TEMPLATE)

    def __init__(self, data: Any, kind: LetterKind, template: Template) -> None:
        super().__init__(data, initial=dict(template))
        self.kind = kind

    def clean(self) -> None:
        values = dict(self.cleaned_data)
        for fault in subject_faults(values.get("subject", "")):
            self.add_error("subject", fault)
        for fault in body_faults(self.kind, values["body"]) if "body" in values else ():
            self.add_error("body", fault)


def _figure(label: str, places: int, help_text: str = "") -> forms.Field:
    return forms.DecimalField(
        label=label, min_value=0, max_value=MOST, decimal_places=places, help_text=help_text
    )


class FeeScheduleForm(EditingForm):
    currency = forms.ChoiceField(choices=[("$", "Dollars ($)"), ("£", "Pounds (£)"), ("€", "Euros (€)")])
    search_hour = _figure("An hour of search", 4)
    review_hour = _figure("An hour of review", 4)
    page = _figure("A page copied", 4)
    free_search_hours = _figure("Free hours of search", 2)
    free_pages = forms.IntegerField(min_value=0, max_value=MOST)
    least_charged = _figure("Smallest fee collected", 2, "A total below this is not charged.")


class FeeCategoryForm(EditingForm):
    name = forms.CharField(max_length=100)
    pays_search = forms.BooleanField(label="Pays for search", required=False, initial=True)
    pays_review = forms.BooleanField(label="Pays for review", required=False)
    free_search_hours = _figure("Free hours of search", 2)
    free_pages = forms.IntegerField(min_value=0, max_value=MOST)
    is_default = forms.BooleanField(
        label="A requester is in this category until an officer chooses another", required=False
    )
