from datetime import timedelta
from typing import Any

from django import forms

from directive.in_force import in_force
from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.models import Case
from intake.casework.consultations.actions import Enquiry, files_that_can_be_held
from intake.casework.consultations.models import ConsultationResult, Consulted

USUAL_WAIT = timedelta(weeks=2)
# A request can carry only so many fields.
MOST_FILES_LISTED = 500


class ConsultationForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="Who is consulted?",
        coerce=Consulted,
        choices=Consulted.choices,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose who is consulted."},
    )
    party = forms.CharField(
        label="Their name", max_length=200, error_messages={"required": "Give their name."}
    )
    question = forms.CharField(
        label="What are they asked?",
        widget=lines(3),
        max_length=LONGEST_REASON,
        error_messages={"required": "Say what they are asked."},
    )
    asked_on = DateField(label="Asked on", initial=lambda: in_force().today())
    due_on = DateField(label="Answer due on", initial=lambda: in_force().today() + USUAL_WAIT)
    holds = forms.ChoiceField(
        label="What is held back meanwhile?",
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what is held back."},
    )

    def __init__(self, data: Any, case: Case) -> None:
        super().__init__(data)
        files = [(pk, name) for pk, name, _ in files_that_can_be_held(case)]
        holds = {"everything": "The whole release", "files": "The files ticked below", "nothing": "Nothing"}
        self.fields["holds"].choices = [one for one in holds.items() if files or one[0] != "files"]  # type: ignore[attr-defined]
        if files:
            self.fields["files"] = forms.TypedMultipleChoiceField(
                label="Files",
                help_text=f"The first {MOST_FILES_LISTED} are listed." * (len(files) > MOST_FILES_LISTED),
                coerce=int,
                choices=files[:MOST_FILES_LISTED],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                error_messages={"invalid_choice": "A ticked file has since been released or withdrawn."},
            )

    def clean(self) -> None:
        holds, ticked = self.cleaned_data.get("holds"), self.cleaned_data.get("files")
        if holds == "files" and ticked == []:
            self.add_error("files", "Tick the files to hold back.")
        if holds == "nothing" and ticked:
            self.add_error("holds", "Files are ticked. Choose to hold them back, or untick them.")

    def enquiry(self) -> Enquiry:
        values = {
            name: self.cleaned_data[name] for name in ("kind", "party", "question", "asked_on", "due_on")
        }
        return Enquiry(**values, holds_everything=self.cleaned_data["holds"] == "everything")


class ConsultationAnswerForm(forms.Form):
    result = forms.TypedChoiceField(
        label="How it ended",
        coerce=ConsultationResult,
        choices=[one for one in ConsultationResult.choices if one[0] != ConsultationResult.PENDING],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one."},
    )
    answered_on = DateField(label="On", initial=lambda: in_force().today())
    answer = forms.CharField(
        label="What they said",
        help_text="Needed for an objection.",
        widget=lines(4),
        max_length=LONGEST_REASON,
        required=False,
    )
    release_from = DateField(
        label="Date of disclosure (optional)",
        help_text="If you have told them that you will release over their objection. "
        "The files stay back until that day.",
        required=False,
    )


class ConsultationDateForm(EditingForm):
    day = DateField(label="New date")
