from datetime import date
from typing import Any

from django import forms

from directive.engine.policy import Event, Policy, Term
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.fields import EventsField, LinesField
from directive.models import ASSUMES
from directive.policy_json import MAX_LABEL_LENGTH
from foia.ui.editing import EditingForm
from foia.ui.forms import lines


class TermForm(EditingForm):
    label = forms.CharField(label="Name", max_length=MAX_LABEL_LENGTH)
    aliases = LinesField(
        label="Other names", required=False, help_text="What requesters call it, one on each line."
    )
    description = forms.CharField(
        required=False,
        widget=lines(2),
        max_length=2000,
        help_text="A sentence in everyday words. Informal wording is matched against it.",
    )

    def __init__(self, data: Any, policy: Policy, axis: Axis, term: Term) -> None:
        initial: dict[str, Any] = {
            "label": term.label,
            "aliases": list(term.aliases),
            "description": term.description,
        }
        super().__init__(data, initial=initial)
        self.key = term.key
        if axis == "matters":
            self.fields["events"] = EventsField(
                required=False,
                initial=[{"name": event.name, "date": event.date} for event in term.events],
                help_text="For “since the flood”. One on each line, as: 2024-03-01 the flood",
            )
        if axis in ASSUMES:
            field, other = ASSUMES[axis]
            noun = AXIS_NOUNS[other]
            otherwise = "the topic decides" if axis == "matters" else f"every {noun} is assumed"
            self.fields[field] = forms.MultipleChoiceField(
                label=f"Assumed {noun}s",
                required=False,
                choices=[(one.key, one.label) for one in policy.in_use[other]],
                initial=[policy.successor(other, key) for key in getattr(term, field)],
                widget=forms.CheckboxSelectMultiple,
                help_text=f"For a request that names no {noun}. With none ticked, {otherwise}.",
            )

    def term(self) -> Term:
        values = self.cleaned_data
        return Term(
            key=self.key,
            label=values["label"],
            description=values["description"],
            aliases=tuple(values["aliases"]),
            default_topics=tuple(values.get("default_topics", ())),
            default_custodians=tuple(values.get("default_custodians", ())),
            events=tuple(
                Event(one["name"], date.fromisoformat(one["date"])) for one in values.get("events", ())
            ),
        )


class MergeForm(forms.Form):
    label = forms.CharField(
        label="Name after the merger",
        max_length=MAX_LABEL_LENGTH,
        help_text="It may be one of theirs. All of their names go on being understood.",
    )
