from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple

from directive.engine.reuse import RESTRICTIONS
from directive.engine.scope import AXES
from directive.fields import NamesField
from directive.in_force import in_force
from directive.models import Custodian, Matter, Office, RecordType, Topic
from directive.priors_json import (
    PRODUCTION_FIELDS,
    UNKNOWN_MATTER,
    UNKNOWN_OUTCOME,
    PriorEntry,
    impossible_dates,
)
from foia.ui.forms import DateField, lines
from priors.models import BOX_FIELDS, Prior


class TermsField(forms.ModelMultipleChoiceField[Any]):
    """Chosen as terms, stored as their keys."""

    def __init__(self, model: Any, widget: Any = forms.CheckboxSelectMultiple, required: bool = True) -> None:
        super().__init__(model.objects.all(), to_field_name="key", widget=widget, required=required)

    def clean(self, value: Any) -> Any:
        return sorted(term.key for term in super().clean(value))


class PriorForm(forms.ModelForm[Prior]):
    """A prior and its production as one form."""

    # The admin's autocomplete takes its source from a relation, and this one already leads to matters by key.
    matters = TermsField(
        Matter,
        AutocompleteSelectMultiple(Office._meta.get_field("default_matter"), admin.site),
        required=False,
    )
    subjects = NamesField("subjects")
    documents = NamesField("documents")
    people = NamesField("people")
    keywords = NamesField("keywords")
    topics = TermsField(Topic)
    custodians = TermsField(Custodian)
    record_types = TermsField(RecordType)
    window_from = DateField(label="Period starts")
    window_to = DateField(label="Period ends")
    search_cutoff = DateField(label="Search cut-off", help_text="Nothing after this day was searched.")
    status = forms.ChoiceField(
        label="Outcome",
        choices=lambda: [
            (status, status.replace("_", " ")) for status in ("", *in_force().policy.release_status)
        ],
    )
    produced_on = DateField()
    restricted = forms.MultipleChoiceField(
        choices=[(reason, meaning.capitalize()) for reason, meaning in RESTRICTIONS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="While any is ticked, it is not reused.",
    )
    pages = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    requester_org = forms.CharField(label="Requester's organisation", required=False)
    narrowed_to = forms.CharField(
        required=False, help_text="Anything else that the search was limited to, such as final versions."
    )
    location = forms.CharField(label="Where its files are kept", required=False)
    shown = forms.IntegerField(widget=forms.HiddenInput, required=False)

    class Meta:
        model = Prior
        fields = ["reference", *BOX_FIELDS]
        widgets = {"subject": lines(2)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            production = self.instance.production
            self.initial.update({field: getattr(production, field) for field in PRODUCTION_FIELDS})
            if production.status == UNKNOWN_OUTCOME:
                outcome: Any = self.fields["status"]
                outcome.choices = [(UNKNOWN_OUTCOME, "not known"), *list(outcome.choices)[1:]]
            self.initial["shown"] = self.instance.version

    def clean_reference(self) -> str:
        reference: str = self.cleaned_data["reference"]
        if taken := Prior.with_unpublished.called([reference]).first():
            raise forms.ValidationError(f"The log already has a prior called {taken}.")
        return reference

    def clean(self) -> None:
        values = self.cleaned_data
        # Saving an old page would lift a recall that was made in the meantime.
        if values.pop("shown", None) not in (None, self.instance.version):
            self.add_error(None, f"{self.instance} was changed while this page was open. Open it again.")
        # Dates that were stored before must not stand in the way of another correction.
        if not {"window_from", "window_to", "search_cutoff", "produced_on"}.isdisjoint(self.changed_data):
            for field, fault in list(impossible_dates(values, in_force().today())):
                self.add_error(field, fault)
        if values.get("matters") == values.get("subjects") == []:
            if self.initial.get("matters") == [UNKNOWN_MATTER]:
                values["matters"] = [UNKNOWN_MATTER]
            else:
                self.add_error("matters", "Choose a matter, or give a subject.")
        if values.get("complete") and values.get("documents") == []:
            self.add_error("complete", "Give the numbers of the documents that are whole.")
        if (
            values.get("narrowed_to")
            and "narrowed" not in values.get("restricted", [])
            and "narrowed_to" in self.changed_data
        ):
            self.add_error(
                "restricted", "A search limited to some words must be restricted as narrower than its scope."
            )

    def entry(self) -> PriorEntry:
        """An untouched list keeps its stored order, or saving would count as a change to the prior."""
        untouched = {
            field: self.initial[field]
            for field in (*AXES, "restricted")
            if field in self.initial and set(self.initial[field] or ()) == set(self.cleaned_data[field])
        }
        return PriorEntry(id=self.instance.reference, **self.cleaned_data | untouched)
