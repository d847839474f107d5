from typing import Any

from django import forms
from django.utils.html import format_html_join

from directive import wording
from directive.engine.policy import Policy
from directive.in_force import InForce
from foia.ui.forms import DateField, lines
from intake.casework.searches import scopes
from intake.casework.searches.actions.results import SearchResult
from intake.casework.searches.forms.files import FilesForm, status_field
from intake.casework.searches.models import FileStatus, Search, SearchState


def yes_or_no(label: str, yes: str, no: str, missing: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[("yes", yes), ("no", no)],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
        error_messages={"required": missing},
    )


def as_answer(value: bool | None) -> str:
    return "" if value is None else "yes" if value else "no"


class ResultForm(FilesForm):
    needs_a_file = False
    shown = forms.CharField(widget=forms.HiddenInput)
    found = yes_or_no("Were records found?", "Records were found", "Nothing was found", "Choose one.")
    searched = forms.CharField(
        label="What was searched",
        help_text="The mailboxes, systems and folders, and how.",
        widget=lines(2),
        max_length=10_000,
    )
    cutoff = DateField(label="Searched up to (the cut-off)")
    pages = forms.IntegerField(label="Pages", min_value=0, max_value=10**9, required=False)
    hours = forms.DecimalField(
        label="Hours spent", min_value=0, max_digits=7, decimal_places=2, required=False
    )
    is_whole = forms.ChoiceField(
        label="Was all of this searched?",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Choose one. It decides whether a later request can be answered from this search."
        },
    )
    narrowed_to = forms.CharField(
        label="If not, what was it limited to?",
        help_text="An officer who meets this search again is shown these words.",
        required=False,
        max_length=10_000,
    )
    status = status_field(label="Review of these files", initial=FileStatus.UNREVIEWED)
    location = forms.CharField(
        label="Where released files are kept, if not here", required=False, max_length=2_000
    )

    def __init__(self, data: Any, files: Any, *, search: Search, office: InForce) -> None:
        self.loose_words = scopes.loose_words(search)
        is_done = search.state == SearchState.DONE
        initial = _as_recorded(search, office.policy) if is_done else {}
        super().__init__(
            data,
            files,
            initial={"shown": search.token, "cutoff": min(search.period.last, office.today())} | initial,
        )
        self.fields["uploads"].label = "Files (or add them later)"
        self.fields["is_whole"].choices = _answers(search)  # type: ignore[attr-defined]
        self.fields["is_whole"].help_text = format_html_join(
            "",
            '<p class="scope-sentence">{}</p>',
            ([scopes.sentence(box, office.policy)] for box in search.boxes),
        )
        if search.starts_narrowed:
            del self.fields["is_whole"]
            self.fields["narrowed_to"].label = "Anything else that it was limited to"

    @property
    def has_files(self) -> bool:
        return bool(self.chosen)

    def clean(self) -> None:
        super().clean()
        values = self.cleaned_data
        answer = values.get("is_whole")
        if answer == "no" and values.get("narrowed_to") == "":
            self.add_error("narrowed_to", "Give the words that the search was limited to.")
        if answer in ("yes", "complete") and values.get("narrowed_to") and "narrowed_to" in self.changed_data:
            self.add_error("is_whole", "You gave limiting words. Answer no, or clear the words.")
        if values.get("found") is False and self.has_files and values.get("status") != FileStatus.WORKING:
            self.add_error("found", "There are files. If they are only notes, review them as such.")

    def result(self) -> SearchResult:
        values, answer = self.cleaned_data, self.cleaned_data.get("is_whole", "no")
        return SearchResult(
            **{name: values[name] for name in ("found", "searched", "cutoff", "pages", "hours", "location")},
            narrowed_to=values["narrowed_to"] if answer == "no" else "",
            complete=answer == "complete",
        )


def _answers(search: Search) -> list[tuple[str, str]]:
    no = ("no", "No, only a part of it")
    if not scopes.may_be_whole_record(search):
        return [("yes", "Yes, all of it"), no]
    return [
        (
            "complete",
            f"Yes, and this is the whole and finished record of {wording.listed(search.documents, 5)}",
        ),
        ("yes", "Yes, but more may be added to the record, or be held by others"),
        no,
    ]


def _as_recorded(search: Search, policy: Policy) -> dict[str, Any]:
    names = ("searched", "cutoff", "pages", "hours", "narrowed_to", "location")
    answer = "no" if search.narrowed_to else "complete" if search.complete else "yes"
    return {name: getattr(search, name) for name in names} | {
        "found": as_answer(search.found),
        # A yes that left assumed values out was not a yes to this question.
        "is_whole": "" if answer == "yes" and scopes.unconfirmed(search, policy) else answer,
    }
