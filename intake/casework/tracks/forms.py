from typing import Any

from django import forms

from directive.in_force import in_force
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.case_form import VersionedCaseForm
from intake.casework.cases.models import Case
from intake.casework.tracks.models import DeterminationResult, RequestKind, Track
from intake.casework.tracks.queries import track_of

_CHOOSE = {"required": "Choose one."}
_TESTS = {
    RequestKind.EXPEDITION: "whether there is a compelling need for the records",
    RequestKind.FEE_WAIVER: "whether disclosure is in the public interest",
}


def _text(label: str, help_text: str = "") -> forms.Field:
    return forms.CharField(
        label=label, help_text=help_text, widget=lines(3), max_length=LONGEST_REASON, required=False
    )


class TrackForm(VersionedCaseForm):
    watches = ("case.track_changed",)

    track = forms.TypedChoiceField(
        choices=Track.choices,
        coerce=Track,
        widget=forms.RadioSelect,
        help_text="It moves no legal deadline.",
        error_messages=_CHOOSE,
    )
    reason = _text("Reason (optional)")

    def __init__(self, data: Any, case: Case) -> None:
        super().__init__(data, case, track=track_of(case))


class SpecialRequestForm(VersionedCaseForm):
    watches = tuple(f"case.{kind}_asked" for kind in RequestKind)

    asked_on = DateField(label="Asked on", help_text="The day on which the office received it.")
    grounds = _text("The requester's grounds (optional)")

    def __init__(self, data: Any, case: Case, kind: RequestKind) -> None:
        is_first = not case.special_requests.filter(kind=kind).exists()
        super().__init__(data, case, asked_on=case.received_on if is_first else in_force().today())


class DeterminationForm(VersionedCaseForm):
    watches = tuple(f"case.{kind}_{what}" for kind in RequestKind for what in ("asked", "answered"))

    def __init__(self, data: Any, case: Case, kind: RequestKind) -> None:
        super().__init__(data, case, decided_on=max(in_force().today(), case.received_on))
        is_waiver = kind == RequestKind.FEE_WAIVER
        self.fields["result"] = forms.TypedChoiceField(
            label="Answer",
            choices=[
                (one, one.label)
                for one in DeterminationResult
                if is_waiver or one != DeterminationResult.PARTLY_GRANTED
            ],
            coerce=DeterminationResult,
            widget=forms.RadioSelect,
            error_messages=_CHOOSE,
        )
        if is_waiver:
            self.fields["percent_waived"] = forms.IntegerField(
                label="Per cent of the fee waived",
                help_text="Only if it is granted in part.",
                min_value=1,
                max_value=99,
                required=False,
            )
        self.fields["decided_on"] = DateField(label="Decided on")
        self.fields["reason"] = _text(
            "Reason", f"The letter quotes it. If you refuse any of it, say {_TESTS[kind]}."
        )
