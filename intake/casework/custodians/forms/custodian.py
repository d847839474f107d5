"""The forms on a custodian's page."""

from datetime import date
from typing import Any

from django import forms

from directive.in_force import in_force
from foia.ui.forms import DateField, lines
from intake.casework.custodians.actions.answering import CustodianAnswer
from intake.casework.custodians.models import MessageKind, SearchOrder
from intake.casework.letters.plain_text import one_line, tidy
from intake.casework.searches.forms.files import FilesForm
from intake.casework.searches.forms.result import as_answer, yes_or_no

# With room for the desk's own words before them, when they become the search's result.
LONGEST_TEXT = 9_000


class TypedField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


def _text(label: str, missing: str = "", **options: Any) -> forms.CharField:
    return TypedField(
        label=label,
        widget=lines(3),
        max_length=LONGEST_TEXT,
        required=bool(missing),
        error_messages={"required": missing},
        **options,
    )


class SignedForm(forms.Form):
    name = TypedField(
        label="Your name",
        max_length=200,
        widget=forms.TextInput({"autocomplete": "name"}),
        error_messages={"required": "Say who you are, so that the office knows whom to ask."},
    )

    def clean_name(self) -> str:
        return one_line(self.cleaned_data["name"])


class CustodianFilesForm(FilesForm):
    def clean(self) -> None:
        """No file is needed, and an empty one is passed over, so that it does not cost the others."""


class CustodianAnswerForm(SignedForm):
    found = yes_or_no("Did you find records?", "Yes, we found records", "No, we found nothing", "Choose one.")
    text = _text(
        "What did you search?",
        "Say where you looked.",
        help_text="The mailboxes, systems, folders and paper files, and any search terms.",
    )
    cutoff = DateField(
        label="Up to what date did you search?",
        help_text="If you searched everything up to now, give today's date.",
        error_messages={"required": "Give the last day that your search covers."},
    )
    is_whole = yes_or_no(
        "Did you search for all that is asked above?", "Yes, all of it", "No, only a part", "Choose one."
    )
    narrowed_to = _text("If only a part, which?", help_text="The years, people or words that you kept to.")
    is_finished = forms.BooleanField(
        label="This is the whole record, and nothing more will be added to it", required=False
    )
    pages = forms.IntegerField(label="Pages (optional)", min_value=0, max_value=10**9, required=False)
    hours = forms.DecimalField(
        label="Hours spent (optional)", min_value=0, max_digits=7, decimal_places=2, required=False
    )

    def __init__(self, data: Any, order: SearchOrder, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.first_day = order.search.period.first
        if not order.search.documents:
            del self.fields["is_finished"]

    def clean_cutoff(self) -> date:
        cutoff: date = self.cleaned_data["cutoff"]
        if cutoff > in_force().today():
            raise forms.ValidationError("That is in the future. Give today's date or an earlier one.")
        if cutoff < self.first_day:
            raise forms.ValidationError("That is before the records in question. Give the last day searched.")
        return cutoff

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("is_whole") is False and values.get("narrowed_to") == "":
            self.add_error("narrowed_to", "Say which part you searched.")
        if values.get("is_whole") and values.get("narrowed_to"):
            self.add_error("is_whole", "You named a part. Answer no, or clear that box.")
        if values.get("found") is False and values.get("pages"):
            self.add_error("pages", "You found nothing, so leave this empty.")

    def answer(self) -> CustodianAnswer:
        return CustodianAnswer(**{name: one for name, one in self.cleaned_data.items() if name != "is_whole"})


class CustodianQuestionForm(SignedForm):
    prefix = "question"
    text = _text("Your question", "Type your question.")


class NotOursForm(SignedForm):
    prefix = "not-ours"
    text = _text("Why not, and who might hold them?", "Say why, so that the office knows where to look.")


def as_last_sent(order: SearchOrder) -> dict[str, Any]:
    """So that a custodian who corrects an answer need not type it all again."""
    theirs = order.messages.filter(author=None)
    values: dict[str, Any] = {"name": theirs.values_list("name", flat=True).last()}
    if last := theirs.filter(kind=MessageKind.ANSWER).last():
        same = ("text", "cutoff", "narrowed_to", "is_finished", "pages", "hours")
        values |= {name: getattr(last, name) for name in same}
        values |= {"found": as_answer(last.found), "is_whole": as_answer(not last.narrowed_to)}
    return values
