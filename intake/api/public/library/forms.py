import re
from dataclasses import fields

from django import forms

from foia.ui.editing import EditingForm
from foia.ui.forms import DateField, lines
from intake.api.public.library.preview import PublicWords

LONGEST_QUERY = 200
# Pasted from a word processor, these would make the feed ill-formed.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class PublicTextField(forms.CharField):
    def to_python(self, value: object) -> str | None:
        return super().to_python(_NOT_IN_XML.sub(" ", str(value or "")).replace("\r\n", "\n"))


class PublicationForm(EditingForm):
    title = PublicTextField(max_length=200)
    description = PublicTextField(
        max_length=2000,
        widget=lines(4),
        help_text="What these records are, in words that a stranger would use. People find them by this.",
    )
    covers_from = DateField(label="Covers from", required=False)
    covers_to = DateField(label="Covers up to", required=False)
    leaves_out = PublicTextField(
        label="What it leaves out",
        required=False,
        max_length=1000,
        widget=lines(2),
        help_text="Besides other dates: what was withheld, or was not searched for.",
    )

    def clean(self) -> None:
        first, last = self.cleaned_data.get("covers_from"), self.cleaned_data.get("covers_to")
        if first and last and last < first:
            self.add_error("covers_to", "The period cannot end before it starts.")
        elif bool(first) != bool(last) and not self.errors.keys() & {"covers_from", "covers_to"}:
            self.add_error("covers_to" if first else "covers_from", "Give both dates, or neither.")

    def words(self) -> PublicWords:
        return PublicWords(*(self.cleaned_data[field.name] for field in fields(PublicWords)))


class SummaryForm(EditingForm):
    summary = PublicTextField(
        required=False,
        max_length=500,
        widget=lines(3),
        help_text="What was asked for, in your own words. Leave out whatever could tell who asked.",
    )
