from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from directive.engine.policy import Policy
from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, lines
from intake.casework.arrivals.forms import ManyFilesField, ManyFilesInput
from intake.casework.searches.actions.files import Review
from intake.casework.searches.models import RELEASABLE, CaseFile, FileStatus, Search
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.uploads import Upload, store

NO_SEARCH = "none"


class SourceField(forms.ChoiceField):
    """Which search a file came from, and so which production it will join."""

    def __init__(self, searches: Sequence[Search], policy: Policy, **options: Any) -> None:
        self.searches = {str(search.pk): search for search in searches}
        named = [(key, policy.label("custodians", one.custodian)) for key, one in self.searches.items()]
        repeated = len({name for _, name in named}) < len(named)
        choices = [(key, f"{name} (search {key})" if repeated else name) for key, name in named]
        super().__init__(
            choices=[("", "Choose…"), *choices, (NO_SEARCH, "No search: for this case only")], **options
        )

    def clean(self, value: Any) -> Search | None:
        return self.searches.get(super().clean(value))


def status_field(statuses: Iterable[FileStatus] = FileStatus, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=[(one.value, one.label) for one in statuses], coerce=FileStatus, **options
    )


class FilesForm(forms.Form):
    needs_a_file = True
    uploads = ManyFilesField(label="Files", required=False)
    folder = ManyFilesField(
        label="Or a whole folder", required=False, widget=ManyFilesInput({"webkitdirectory": True})
    )
    unpack = forms.BooleanField(label="Add the files inside a zip, not the zip", required=False, initial=True)

    def __init__(self, *data: Any, **options: Any) -> None:
        super().__init__(*data, **options)
        most_bytes, most_files = settings.MAX_UPLOAD_BYTES, settings.DATA_UPLOAD_MAX_NUMBER_FILES
        self.fields["uploads"].help_text = f"Up to {most_bytes >> 30} GB and {most_files:,} files at a time."
        self.fields["uploads"].widget.attrs |= {"data-most-bytes": most_bytes, "data-most-files": most_files}

    @property
    def chosen(self) -> list["UploadedFile[bytes]"]:
        return [*self.cleaned_data.get("uploads", ()), *self.cleaned_data["folder"]]

    def clean(self) -> None:
        if self.needs_a_file and not self.chosen:
            self.add_error("uploads", "Choose at least one file.")
        elif empty := next((file for file in self.cleaned_data["uploads"] if not file.size), None):
            self.add_error("uploads", f"{empty.name} is empty. Choose the files again without it.")
        elif sum(file.size or 0 for file in self.chosen) > settings.MAX_UPLOAD_BYTES:
            self.add_error("uploads", f"That is too much. {self.fields['uploads'].help_text}")

    def stored(self) -> Upload:
        return store(self.chosen, unpack=self.cleaned_data["unpack"])


class CaseFilesForm(FilesForm):
    def __init__(self, *data: Any, searches: Sequence[Search], policy: Policy) -> None:
        super().__init__(*data)
        if searches:
            self.fields["search"] = SourceField(
                searches, policy, label="Found by", initial=searches[0].pk if len(searches) == 1 else ""
            )
        self.fields["status"] = status_field(label="Review", initial=FileStatus.UNREVIEWED)


class ReviewForm(EditingForm):
    """Each file's status and source. Only what the officer changed is saved."""

    def __init__(
        self, data: Any, files: Sequence[CaseFile], searches: Sequence[Search], policy: Policy
    ) -> None:
        super().__init__(data)
        self.case_files, self.searches = files, {search.pk: search for search in searches}
        for file in (file for file in files if not file.withdrawal_id):
            self.fields[f"status-{file.pk}"] = status_field(
                RELEASABLE if file.releases.all() else FileStatus,
                label=f"Review of {file}",
                initial=file.status,
                required=False,
            )
            self.fields[f"search-{file.pk}"] = SourceField(
                searches,
                policy,
                label=f"Search that found {file}",
                initial=self._source_of(file),
                required=False,
            )

    def rows(self) -> Iterator[tuple[CaseFile, list[forms.BoundField]]]:
        for file in self.case_files:
            yield (
                file,
                [self[name] for name in (f"search-{file.pk}", f"status-{file.pk}") if name in self.fields],
            )

    def clean(self) -> None:
        for file in self.changes():
            if self._source_of(file) == "" and not self._is_changed(f"search-{file.pk}"):
                self.add_error(f"search-{file.pk}", "Choose the search that it came from.")

    def changes(self) -> dict[CaseFile, Review]:
        changes = {}
        for file in self.case_files:
            status, search = f"status-{file.pk}", f"search-{file.pk}"
            if self._is_changed(status) or self._is_changed(search):
                changes[file] = (
                    self.cleaned_data[status] if self._is_changed(status) else FileStatus(file.status),
                    self.cleaned_data[search] if self._is_changed(search) else file.search,
                )
        return changes

    def _is_changed(self, name: str) -> bool:
        return name in self.changed_data and name in self.cleaned_data and bool(self.data.get(name))

    def _source_of(self, file: CaseFile) -> str:
        """Empty when the officer has yet to say: its search was cancelled, or it came before any."""
        if file.search_id:
            return str(file.search_id) if file.search_id in self.searches else ""
        return "" if self.searches and file.status == FileStatus.UNREVIEWED else NO_SEARCH


class ReviewAllForm(forms.Form):
    """One review for all the files that have none, on every page."""

    prefix = "all"
    # So that a file which a colleague has added since is not marked unseen.
    newest = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, outgoing: Outgoing, searches: Sequence[Search]) -> None:
        self.unreviewed = [file for file in outgoing.files if file.status == FileStatus.UNREVIEWED]
        super().__init__(data, initial={"newest": max((file.pk for file in self.unreviewed), default=0)})
        self.searches = {search.pk: search for search in searches}
        status = self.fields["status"] = status_field(label="Mark them all as")
        status.choices = [("", "Choose…"), *(one for one in FileStatus.choices if one[0] != "unreviewed")]
        if searches and any(file.search_id not in self.searches for file in self.unreviewed):
            label = "Found by, where a file has no search"
            self.fields["search"] = SourceField(searches, outgoing.policy, label=label)

    def changes(self) -> dict[CaseFile, Review]:
        values = self.cleaned_data
        return {
            file: (values["status"], self.searches.get(file.search_id or 0, values.get("search")))
            for file in self.unreviewed
            if file.pk <= values["newest"]
        }


class FileNamesForm(EditingForm):
    def __init__(self, data: Any, names: Mapping[CaseFile, str]) -> None:
        super().__init__(data)
        self.case_files = list(names)
        for file, name in names.items():
            self.fields[f"name-{file.pk}"] = forms.CharField(
                label=f"{file} goes out as", initial=name, max_length=255
            )
            self.fields[f"keep-{file.pk}"] = forms.BooleanField(label=f"Keep the name {file}", required=False)

    def names(self) -> dict[CaseFile, str]:
        values = self.cleaned_data
        return {
            file: file.name if values[f"keep-{file.pk}"] else values[f"name-{file.pk}"]
            for file in self.case_files
        }


class ClearanceForm(forms.Form):
    ticked = forms.Field(
        widget=forms.MultipleHiddenInput, error_messages={"required": "Tick each file that may go out."}
    )
    reason = forms.CharField(
        label="Why it is safe",
        widget=lines(2),
        max_length=LONGEST_REASON,
        error_messages={"required": "Give the reason."},
    )
