from typing import Any

from django import forms

from directive.in_force import InForce
from foia.ui.forms import DateField, lines
from intake.casework.searches import scopes
from intake.casework.searches.actions.results import Result
from intake.casework.searches.forms.files import FilesField, status_field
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


class ResultForm(forms.Form):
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
    is_whole = yes_or_no(
        "Did the search take in everything in its scope?",
        "Yes, every record in that scope",
        "No, only one report, keyword, person or narrower subject",
        "Choose one. It decides whether a later request can be answered from this search.",
    )
    narrowed_to = forms.CharField(
        label="If not, the words it was limited to",
        help_text="A later request is shown these words, and reuses the search only by an override.",
        required=False,
        max_length=10_000,
    )
    all_assumed = yes_or_no(
        "The request left some values unsaid. Were they searched?",
        "Yes, all of those listed",
        "Only those that I tick",
        "Choose one. An assumed value enters the log only if it was searched.",
    )
    confirmed = forms.MultipleChoiceField(
        label="Assumed values that were searched", widget=forms.CheckboxSelectMultiple, required=False
    )
    uploads = FilesField(label="Files (or add them later)", required=False)
    status = status_field(label="Review of these files", initial=FileStatus.UNREVIEWED)
    location = forms.CharField(
        label="Where released files are kept, if not here", required=False, max_length=2_000
    )

    def __init__(self, data: Any, files: Any, *, search: Search, office: InForce) -> None:
        self.assumed = scopes.assumptions(search, office.policy)
        self.loose_subjects = scopes.loose_subjects(search)
        self.doubts = scopes.proposal_of(search).reading.reading.doubts
        is_done = search.state == SearchState.DONE
        initial = self._as_recorded(search) if is_done else self._as_ordered(search, office)
        super().__init__(data, files, initial=initial | {"shown": search.token})
        confirmed = self.fields["confirmed"]
        assert isinstance(confirmed, forms.MultipleChoiceField)
        confirmed.choices = [(one.token, f"{one.heading}: {one.words}") for one in self.assumed]
        self.fields["all_assumed"].help_text = scopes.in_words(self.assumed)
        if not self.assumed:
            del self.fields["all_assumed"], self.fields["confirmed"]

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("is_whole") is False and values.get("narrowed_to") == "":
            self.add_error("narrowed_to", "Give the words that the search was limited to.")
        if values.get("is_whole") and values.get("narrowed_to") and "narrowed_to" in self.changed_data:
            self.add_error("is_whole", "You gave limiting words. Answer no, or clear the words.")
        if (
            values.get("found") is False
            and values.get("uploads")
            and values.get("status") != FileStatus.WORKING
        ):
            self.add_error("found", "You added files. If they are only notes, review them as such.")

    def result(self) -> Result:
        values = self.cleaned_data
        every = [one.token for one in self.assumed]
        return Result(
            **{name: values[name] for name in ("found", "searched", "cutoff", "pages", "hours", "location")},
            narrowed_to="" if values["is_whole"] else values["narrowed_to"],
            confirmed=every if values.get("all_assumed") else values.get("confirmed", ()),
        )

    def _as_ordered(self, search: Search, office: InForce) -> dict[str, Any]:
        """A subject outside the vocabulary is a limit. With a lesser doubt nothing is preselected."""
        is_limited = search.limits or scopes.foreign_subjects(search, office.policy)
        is_doubtful = self.loose_subjects or self.doubts
        return {
            "cutoff": min(search.period.last, office.today()),
            "is_whole": "no" if is_limited else "" if is_doubtful else "yes",
            "narrowed_to": "; ".join(search.limits or self.loose_subjects),
        }

    def _as_recorded(self, search: Search) -> dict[str, Any]:
        names = ("searched", "cutoff", "pages", "hours", "narrowed_to", "confirmed", "location")
        return {name: getattr(search, name) for name in names} | {
            "found": as_answer(search.found),
            "is_whole": as_answer(not search.narrowed_to),
            "all_assumed": as_answer(all(one.token in search.confirmed for one in self.assumed)),
        }
