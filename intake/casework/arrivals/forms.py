from datetime import date
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from foia.ui.forms import DateField
from intake.casework.cases.actions.opening import could_have_arrived
from intake.triage.extraction import MAX_FILE_BYTES

# Each is read while the officer waits.
MOST_FILES = 100


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.Field):
    """An empty or oversized file passes here, so that it does not cost the others."""

    widget = ManyFilesInput({"data-most-files": MOST_FILES})

    def to_python(self, value: Any) -> "list[UploadedFile[bytes]]":
        return list(value or [])


class UploadForm(forms.Form):
    uploads = ManyFilesField(
        label="Files",
        help_text=f"Mail (.eml, .msg, .mbox), .pdf, .docx, .odt, .txt, scans or a zip. "
        f"Up to {MOST_FILES} at a time, of {MAX_FILE_BYTES // 2**20} MB each.",
        error_messages={"required": "Choose at least one file."},
    )
    arrived_on = DateField(
        label="Day of arrival, if not today",
        required=False,
        help_text="For letters and scans. Mail carries its own date.",
    )

    def clean_uploads(self) -> "list[UploadedFile[bytes]]":
        files: list[UploadedFile[bytes]] = self.cleaned_data["uploads"]
        if len(files) > MOST_FILES:
            raise forms.ValidationError(f"That is {len(files):,} files. Choose up to {MOST_FILES} at a time.")
        return files

    def clean_arrived_on(self) -> date | None:
        day: date | None = self.cleaned_data["arrived_on"]
        if day and not could_have_arrived(day):
            raise forms.ValidationError("Enter a date from 1900 to today.")
        return day
