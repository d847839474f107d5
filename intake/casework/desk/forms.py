"""Forms for a request's particulars and the small things done to a case."""

from dataclasses import fields
from datetime import date, datetime
from typing import Any
from uuid import uuid4

from django import forms
from django.utils import timezone

from directive.engine.scope import AXES
from foia.accounts.models import User
from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.cases.actions.opening import Particulars, could_have_arrived
from intake.casework.cases.models import Case
from intake.triage.submission import MAX_REQUEST_CHARACTERS


class RequestTextField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Text of the request", widget=lines(12), **kwargs)

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "\ufffd")
        if len(text) > MAX_REQUEST_CHARACTERS:
            raise forms.ValidationError(
                f"It has {len(text):,} characters; the limit is {MAX_REQUEST_CHARACTERS:,}."
            )
        return text


class ParticularsForm(EditingForm):
    received_on = DateField(label="Received")
    received_time = forms.TimeField(
        label="Time of receipt",
        required=False,
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
    )
    subject = forms.CharField(max_length=200, required=False)
    external_reference = forms.CharField(label="Other reference", max_length=200, required=False)
    requester_name = forms.CharField(label="Requester's name", max_length=200, required=False)
    requester_org = forms.CharField(label="Organisation", max_length=200, required=False)
    requester_email = forms.EmailField(label="Email address", max_length=254, required=False)
    requester_address = forms.CharField(
        label="Postal address", max_length=2000, required=False, widget=lines(2)
    )
    fee_waiver = forms.BooleanField(label="Asks for a fee waiver", required=False)

    @classmethod
    def for_case(cls, data: Any, case: Case) -> "ParticularsForm":
        initial = {field.name: getattr(case, field.name) for field in fields(Particulars)}
        if case.received_at:
            initial["received_time"] = (
                timezone.localtime(case.received_at).time().replace(second=0, microsecond=0)
            )
        form = cls(data, initial=initial)
        form.fields["subject"].required = True
        return form

    def clean_received_on(self) -> date:
        received: date = self.cleaned_data["received_on"]
        if received != self.initial.get("received_on") and not could_have_arrived(received):
            raise forms.ValidationError("Enter a date from 1900 to today.")
        return received

    def particulars(self) -> Particulars:
        values = self.cleaned_data
        received_at = self.initial.get("received_at")
        if {"received_on", "received_time"} & set(self.changed_data):
            time = values["received_time"]
            received_at = time and datetime.combine(
                values["received_on"], time, timezone.get_current_timezone()
            )
        return Particulars(
            received_at=received_at,
            **{field.name: values[field.name] for field in fields(Particulars) if field.name in values},
        )


class NewRequestForm(ParticularsForm):
    text = RequestTextField(required=False, help_text="Paste all of it, signature and all.")
    page_token = forms.CharField(widget=forms.HiddenInput, required=False, initial=lambda: uuid4().hex)

    def submission(self, scope: object) -> str:
        """One person's same words on one day are one request. With no name, so is one page sent twice."""
        values = self.cleaned_data
        anonymous = not (values["requester_name"] or values["requester_email"])
        return repr((values["text"], self.particulars(), scope, values["page_token"] if anonymous else ""))


class TextForm(forms.Form):
    text = RequestTextField()


class NoteForm(forms.Form):
    text = forms.CharField(label="Add a note", widget=lines(2), max_length=LONGEST_REASON)


class AssignForm(EditingForm):
    assignee = forms.ModelChoiceField(
        User.objects.filter(is_active=True), required=False, empty_label="Nobody", label="Assigned to"
    )


class ShownReadingForm(forms.Form):
    replacing = forms.IntegerField()


class NameForm(forms.Form):
    """A phrase, and the term that it stands for. With no key it is a new matter."""

    phrase = forms.CharField(max_length=300)
    axis = forms.ChoiceField(choices=[(axis, axis) for axis in AXES])
    key = forms.CharField(required=False)
