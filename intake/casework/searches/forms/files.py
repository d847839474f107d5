from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from directive.engine.policy import Policy
from foia import storage
from foia.ui.editing import EditingForm
from intake.casework.arrivals.forms import MOST_FILES, ManyFilesField
from intake.casework.searches.models import RELEASABLE, CaseFile, FileStatus, Search

NO_SEARCH = "none"


class FilesField(ManyFilesField):
    def validate(self, value: list["UploadedFile[bytes]"]) -> None:
        super().validate(value)
        if empty := next((file for file in value if not file.size), None):
            raise forms.ValidationError(f"{empty.name} is empty. Choose the files again without it.")


def stored(uploads: Sequence["UploadedFile[bytes]"]) -> list[tuple[str, storage.Stored]]:
    return [(upload.name or "", storage.keep(upload.chunks())) for upload in uploads]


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
    uploads = FilesField(
        label="Files",
        help_text=f"Up to {MOST_FILES} at a time.",
        error_messages={"required": "Choose at least one file."},
    )


class UploadForm(FilesForm):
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
        for file, *_ in self.changes():
            if self._source_of(file) == "" and not self._is_changed(f"search-{file.pk}"):
                self.add_error(f"search-{file.pk}", "Choose the search that it came from.")

    def changes(self) -> list[tuple[CaseFile, FileStatus, Search | None]]:
        changes = []
        for file in self.case_files:
            status, search = f"status-{file.pk}", f"search-{file.pk}"
            if self._is_changed(status) or self._is_changed(search):
                changes.append(
                    (
                        file,
                        self.cleaned_data[status] if self._is_changed(status) else FileStatus(file.status),
                        self.cleaned_data[search] if self._is_changed(search) else file.search,
                    )
                )
        return changes

    def _is_changed(self, name: str) -> bool:
        return name in self.changed_data and name in self.cleaned_data and bool(self.data.get(name))

    def _source_of(self, file: CaseFile) -> str:
        """Empty when the officer has yet to say: its search was cancelled, or it came before any."""
        if file.search_id:
            return str(file.search_id) if file.search_id in self.searches else ""
        return "" if self.searches and file.status == FileStatus.UNREVIEWED else NO_SEARCH
