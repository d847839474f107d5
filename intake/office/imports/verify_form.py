"""An unverified or narrowed prior as a form: correct what is wrong, and vouch for the rest."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.urls import reverse_lazy

from directive import tick_lists, wording
from directive.engine.scope import AXES, AXIS_NOUNS, NAME_LISTS, Axis
from directive.fields import NamesField
from directive.in_force import InForce
from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME, PriorEntry, impossible_dates
from foia.ui.forms import DateField
from intake.office.imports.term_names import term_named
from priors.models import Prior

_PLAIN_FIELDS = (
    "window_from",
    "window_to",
    "search_cutoff",
    "status",
    "produced_on",
    "narrowed_to",
    "location",
    "complete",
    *NAME_LISTS,
)


class VerifyForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    find_matter = forms.CharField(label="Add a matter by name", required=False)
    window_from = DateField(label="Period starts")
    window_to = DateField(label="Period ends")
    search_cutoff = DateField(label="Search cut-off")
    produced_on = DateField(label="Produced on")
    narrowed_to = forms.CharField(
        label="Also limited to",
        required=False,
        help_text="What the scope cannot say, such as “final versions”. Such a search is not reused.",
    )
    complete = forms.BooleanField(label="These documents are the whole and finished record", required=False)
    all_searched = forms.ChoiceField(
        label="Was all of this searched?",
        choices=[("yes", "Yes, all of it, with no other limit"), ("no", "No, or I cannot tell")],
        widget=forms.RadioSelect,
        error_messages={"required": "Say whether all of this was searched."},
    )
    requester_only = forms.BooleanField(
        label="It went only to the person or company that it is about", required=False
    )
    location = forms.CharField(label="Where its files are kept", required=False)

    def __init__(self, data: Any, prior: Prior, office: InForce) -> None:
        self.prior, self.office, self.policy, self.shown = prior, office, office.policy, prior.entry()
        initial = {name: getattr(self.shown, name) for name in (*AXES, *_PLAIN_FIELDS)}
        initial["matters"] = [key for key in prior.matters if key != UNKNOWN_MATTER]
        super().__init__(data, prefix=f"prior{prior.pk}", initial=initial | {"version": prior.version})
        for axis in AXES:
            self.fields[axis] = forms.MultipleChoiceField(
                label=f"{AXIS_NOUNS[axis].capitalize()}s",
                choices=self._choices(axis),
                required=axis != "matters",
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": f"Tick at least one {AXIS_NOUNS[axis]}."},
            )
        self.fields.update({kind: NamesField(kind) for kind in NAME_LISTS})
        if "narrowed" not in self.shown.restricted:
            del self.fields["all_searched"]
        outcomes = [(status, wording.outcome(status)) for status in self.policy.release_status]
        self.fields["status"] = forms.ChoiceField(
            label="Outcome",
            choices=[("", "Not known")] * (self.shown.status == UNKNOWN_OUTCOME) + outcomes,
            error_messages={"required": "Say what was released. The log does not."},
        )
        self.fields["find_matter"].widget.attrs |= {
            "list": self.add_prefix("matter-options"),
            "autocomplete": "off",
            "data-suggest": reverse_lazy("matters"),
        }
        if "requester_only" in self.shown.restricted:
            self.initial["requester_only"] = self.fields["requester_only"].disabled = True

    @property
    def lists_every_matter(self) -> bool:
        return tick_lists.lists_every_matter(self.policy)

    def axis_rows(self) -> Iterator[tuple[Axis, forms.BoundField, str]]:
        for axis in AXES:
            yield axis, self[axis], wording.terms(self.policy, axis, self[axis].value() or [], most=4)

    def name_rows(self) -> Iterator[tuple[forms.BoundField, str]]:
        for kind in NAME_LISTS:
            value = self[kind].value() or ""
            yield self[kind], "; ".join(value.splitlines())

    def clean_find_matter(self) -> list[str]:
        if not (name := self.cleaned_data["find_matter"]):
            return []
        if key := term_named(self.policy, "matters", name):
            return [key]
        raise forms.ValidationError("No one matter has that name.")

    def clean(self) -> None:
        values = dict(self.cleaned_data)
        if values.get("matters") == values.get("find_matter") == values.get("subjects") == []:
            self.add_error("matters", "Choose the matter that was searched, or give a subject.")
        if values.get("complete") and values.get("documents") == []:
            self.add_error("complete", "Give the numbers of the documents that are whole.")
        if values.get("all_searched") == "yes" and values.get("narrowed_to"):
            self.add_error("narrowed_to", "Empty this if the scope now says all that limited the search.")
        for field, fault in impossible_dates(values, self.office.today()):
            self.add_error(field, fault)

    def entry(self) -> PriorEntry:
        values = self.cleaned_data
        is_narrowed = values["narrowed_to"] or values.get("all_searched") == "no"
        ticked = {"narrowed": is_narrowed, "requester_only": values["requester_only"]}
        changes = {name: values[name] for name in (*AXES, *_PLAIN_FIELDS)} | {
            "matters": sorted({*values["matters"], *values["find_matter"]}),
            "restricted": [reason for reason, is_ticked in ticked.items() if is_ticked],
        }
        return self.shown.model_copy(update=changes)

    def _choices(self, axis: Axis) -> list[tuple[str, str]]:
        keys = dict.fromkeys([*tick_lists.keys_listed(self.policy, axis), *self.initial[axis]])
        return [(key, self.policy.label(axis, key)) for key in keys]
