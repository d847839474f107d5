from django import forms

from foia.ui.forms import lines
from intake.casework.letters.drafting import LetterWording
from intake.casework.letters.plain_text import one_line, tidy


class WordingForm(forms.Form):
    prefix = "letter"

    subject = forms.CharField(max_length=900)
    body = forms.CharField(label="Text", widget=lines(18), max_length=100_000)
    # The digests of the draft that the page showed, and of its wording before any edit.
    previewed = forms.CharField(widget=forms.HiddenInput, max_length=64)
    unedited = forms.CharField(widget=forms.HiddenInput, max_length=64)

    @property
    def wording(self) -> LetterWording:
        """What was typed, even if it is not valid."""
        return LetterWording(one_line(self["subject"].value() or ""), tidy(self["body"].value() or ""))

    @property
    def is_edited(self) -> bool:
        return self["unedited"].value() not in (None, self.wording.digest)
