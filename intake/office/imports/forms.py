"""Uploading a log, and correcting what was guessed about it."""

from collections.abc import Iterator
from typing import Any

from django import forms

from directive.engine.policy import Policy
from directive.wording import DATE_ORDERS
from intake.office.imports import closing
from intake.office.imports.preview import Corrections, Phrase, Preview
from priors.logs import FIELDS, Outcome, column_letter
from priors.logs.outcomes import phrase_key

FIELD_LABELS = {
    "reference": "Reference",
    "received": "Date received",
    "closed": "Date closed",
    "text": "Description",
    "requester": "Requester",
    "organisation": "Requester's organisation",
    "department": "Department searched",
    "outcome": "Closing words",
    "status": "Status",
    "location": "Where its files are kept",
}


class LogUploadForm(forms.Form):
    file = forms.FileField(
        label="The log",
        help_text="CSV, TSV, xlsx, xls or ods, as your system saved it. Up to 50 MB and 500,000 rows.",
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )


class DraftForm(forms.Form):
    """The layout, which changes the preview, and the choices that are made from the preview."""

    header_row = forms.IntegerField(label="Header row (0 for none)", min_value=0, required=False)
    date_order = forms.ChoiceField(choices=[("", "Not settled"), *DATE_ORDERS.items()], required=False)
    open_as_requests = forms.BooleanField(
        label="Bring in the rows that are still open as requests", required=False
    )

    def __init__(
        self, data: Any, preview: Preview, policy: Policy, chosen: dict[str, Any] | None = None
    ) -> None:
        """`chosen` is what an earlier form's `choices` gave, so that they outlive a new preview."""
        self.preview, self.table = preview, preview.mapping.tables[0]
        super().__init__(data, initial=self._as_guessed(chosen or {}))
        columns = [
            (column_letter(index), f"{column_letter(index)}: {heading[:60]}".rstrip(": "))
            for index, heading in enumerate(self.table.headings)
        ]
        for name in FIELDS:
            parts = ", ".join(map(column_letter, self.table.split.of(name)))
            otherwise = (
                f"Put together from {parts}" if parts and name not in self.table.columns else "No column"
            )
            self.fields[name] = forms.ChoiceField(
                label=FIELD_LABELS[name], choices=[("", otherwise), *columns], required=False
            )
        if len(preview.sheet_names) > 1:
            self.fields["sheets"] = forms.MultipleChoiceField(
                choices=[(name, self._sheet_label(name)) for name in preview.sheet_names],
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "Tick at least one sheet."},
            )
        for number, phrase in enumerate(preview.phrases):
            self.fields[f"phrase{number}"] = forms.ChoiceField(
                label=phrase.words or "No closing words", choices=list(closing.choices(policy).items())
            )

    def column_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in FIELDS]

    def phrase_fields(self) -> list[tuple[Phrase, forms.BoundField]]:
        """Those that must be asked about come first."""
        return sorted(self._phrases(), key=lambda pair: pair[0].guess != Outcome.UNKNOWN)

    def corrections(self) -> Corrections:
        values, changed, before = self.cleaned_data, self.changed_data, self.preview.corrections
        after: dict[str, Any] = {name: values[name] for name in ("sheets", "header_row") if name in changed}
        # Under another header, the columns that were shown mean nothing.
        columns = {name: self._column(values[name]) for name in FIELDS if name in changed}
        kept = {name: at for name, at in before.columns.items() if not at or at not in columns.values()}
        after["columns"] = {} if after else kept | columns
        if "date_order" in changed:
            after["date_order"] = values["date_order"] or None
        return before.model_copy(update=after)

    def choices(self) -> dict[str, Any]:
        outcomes = {
            phrase_key(phrase.words): self.cleaned_data[field.name]
            for phrase, field in self._phrases()
            if self.cleaned_data[field.name] != phrase.guess
        }
        return {"outcomes": outcomes, "open_as_requests": self.cleaned_data["open_as_requests"]}

    def _phrases(self) -> Iterator[tuple[Phrase, forms.BoundField]]:
        return ((phrase, self[f"phrase{number}"]) for number, phrase in enumerate(self.preview.phrases))

    def _as_guessed(self, chosen: dict[str, Any]) -> dict[str, Any]:
        outcomes = chosen.get("outcomes", {})
        return {
            "sheets": [table.sheet for table in self.preview.mapping.tables],
            "header_row": max(self.table.header_rows, default=0),
            "date_order": self.preview.mapping.date_order or "",
            "open_as_requests": chosen.get("open_as_requests", False),
            **{str(name): column_letter(column) for name, column in self.table.columns.items()},
            **{
                f"phrase{number}": outcomes.get(phrase_key(phrase.words), phrase.guess)
                for number, phrase in enumerate(self.preview.phrases)
            },
        }

    def _column(self, letter: str) -> str:
        """By its heading where there are several sheets, whose columns may stand in different orders."""
        headings = self.table.headings
        heading = next((one for index, one in enumerate(headings) if column_letter(index) == letter), "")
        is_telling = heading and headings.count(heading) == 1 and len(self.preview.mapping.tables) > 1
        return heading if is_telling else letter

    def _sheet_label(self, name: str) -> str:
        cause = self.preview.mapping.left_out.get(name)
        return f"{name} ({cause})" if cause else name
