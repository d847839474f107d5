from collections.abc import Sequence
from typing import Any

from django import forms

from directive import wording
from directive.engine.policy import Policy
from foia.ui.editing import EditingForm
from intake.casework.exemptions.forms import add_exemption_fields, chosen_exemptions
from intake.casework.searches.actions.withholding import Withheld
from intake.casework.searches.forms.files import NO_SEARCH, SourceField
from intake.casework.searches.models import CaseFile, Search
from intake.casework.searches.withholding_index import IndexEntry

_UNCOUNTED = "Leave it empty if the number would itself give something away."


def _pages(label: str, help_text: str, initial: int | None) -> forms.Field:
    return forms.IntegerField(
        label=label, help_text=help_text, initial=initial, required=False, min_value=0, max_value=100_000_000
    )


class WithholdingForm(EditingForm):
    """One entry of the withholding index."""

    def __init__(self, data: Any, entry: IndexEntry) -> None:
        super().__init__(data)
        hint = "The requester reads it."
        if entry.file and not entry.is_redacted:
            hint += " The letter never gives a withheld file's name."
        self.fields["description"] = forms.CharField(
            label="Description (optional)" if entry.file else "Description",
            help_text=hint,
            initial=entry.description,
            required=not entry.file,
            max_length=300,
            error_messages={"required": "Describe the records."},
        )
        if entry.is_redacted:
            self.fields["pages_released"] = _pages(
                "Pages released (optional)", "Whole or redacted.", entry.pages_released
            )
        self.fields["pages_withheld"] = _pages(
            "Pages withheld in full (optional)", _UNCOUNTED, entry.pages_withheld
        )
        add_exemption_fields(self, entry.exemptions, "At least one.")

    def withheld(self) -> Withheld:
        values = self.cleaned_data
        return Withheld(
            exemptions=chosen_exemptions(self),
            description=values["description"],
            pages_released=values.get("pages_released"),
            pages_withheld=values["pages_withheld"],
        )


class FileWithholdingForm(WithholdingForm):
    # So that a file which a colleague has added since is not cited unseen.
    newest = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, entry: IndexEntry, index: Sequence[IndexEntry]) -> None:
        super().__init__(data, entry)
        self.uncited = [one.file for one in index if one.file and one != entry and not one.recorded]
        if self.uncited:
            self.fields["newest"].initial = max(file.pk for file in self.uncited)
            others = wording.listed(map(str, self.uncited), 3)
            self.fields["for_the_rest"] = forms.BooleanField(
                label=f"Cite the same exemptions for the files that have none yet: {others}", required=False
            )

    def other_files(self) -> list[CaseFile]:
        newest = self.cleaned_data.get("for_the_rest") and self.cleaned_data["newest"]
        return [file for file in self.uncited if newest and file.pk <= newest]


class RecordsWithholdingForm(WithholdingForm):
    def __init__(self, data: Any, entry: IndexEntry, searches: Sequence[Search], policy: Policy) -> None:
        super().__init__(data, entry)
        if searches:
            only = searches[0].pk if len(searches) == 1 else ""
            initial = (entry.search_id or NO_SEARCH) if entry.recorded else only
            self.fields["search"] = SourceField(searches, policy, label="Found by", initial=initial)
            self.order_fields(["description", "search"])
