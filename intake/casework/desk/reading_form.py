"""The reading as a form. A field that is left as it was shown stays as it was read, assumed or stated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django import forms
from django.urls import reverse_lazy

from directive import tick_lists, wording
from directive.engine.fill import fill
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, NAME_LISTS, Axis, Item
from directive.fields import LinesField, NamesField
from foia.ui.forms import DateField, lines
from intake.casework.desk import corrections
from intake.triage.reading.result import Evidence, Reading, ReadItem

BLANK = ReadItem(Item())
_WORD_LISTS = (*NAME_LISTS, "limits")
_HINTS = {
    "subjects": "Sites, companies, projects or events that are not listed matters.",
    "documents": "Each identifies one report, contract, permit or case file.",
    "people": "Whose messages or files are wanted.",
    "keywords": "Words that the records contain, or a name that only narrows a site.",
}


@dataclass(frozen=True)
class AxisRow:
    axis: Axis
    field: forms.BoundField
    summary: str
    assumed: bool
    left_out: str


class ItemForm(forms.Form):
    limits = LinesField(
        label="Limits",
        help_text="Words that ask for less in some other way, such as “finals only”. One on each line.",
        required=False,
        widget=lines(2),
    )
    find_matter = forms.CharField(
        label="Add a matter by name",
        required=False,
        widget=forms.TextInput(
            {"list": "matter-options", "autocomplete": "off", "data-suggest": reverse_lazy("matters")}
        ),
    )
    window_from = DateField(label="From", required=False)
    window_to = DateField(label="To", required=False)
    keep_gaps = forms.BooleanField(required=False, initial=True)
    remove = forms.BooleanField(label="Remove this item", required=False)

    def __init__(self, data: Any, read: ReadItem | None, policy: Policy, received: date, prefix: str) -> None:
        """With `read` None the item is new, and starts empty."""
        self.is_new, self.read, self.policy, self.received = read is None, read or BLANK, policy, received
        super().__init__(data, prefix=prefix, initial=self._as_shown() if read else {})
        for kind in NAME_LISTS:
            self.fields[kind] = NamesField(kind)
            self.fields[kind].help_text = f"{_HINTS[kind]} One on each line."
        self.fields["documents"].label = "Numbers"
        for axis in AXES:
            label = f"{AXIS_NOUNS[axis].capitalize()}s"
            self.fields[axis] = forms.MultipleChoiceField(
                label=label, choices=self._choices(axis), required=False, widget=forms.CheckboxSelectMultiple
            )
        self.fields[
            "keep_gaps"
        ].label = f"Leave out {wording.listed(map(wording.period, self.read.stated.exclude_periods))}"

    @property
    def lists_every_matter(self) -> bool:
        return tick_lists.lists_every_matter(self.policy)

    @property
    def is_empty(self) -> bool:
        return self.is_new and not set(self.changed_data) - {"keep_gaps", "remove"}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _WORD_LISTS if self[name].value()]

    @property
    def unused_name_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _WORD_LISTS if not self[name].value()]

    @property
    def is_for_all_time(self) -> bool:
        stated = self.read.stated
        return bool(stated.documents) and not (stated.window_from or stated.window_to)

    def rows(self) -> Iterator[AxisRow]:
        for axis in AXES:
            keys = self[axis].value() or []
            yield AxisRow(
                axis,
                self[axis],
                wording.terms(self.policy, axis, keys, most=4),
                assumed=bool(keys) and not self.is_new and not self.read.stated.stated(axis),
                left_out=wording.terms(self.policy, axis, self.read.stated.exclude.get(axis, ())),
            )

    def clean_find_matter(self) -> list[str]:
        name = self.cleaned_data["find_matter"].casefold()
        if not name:
            return []
        named = [
            term.key
            for term in self.policy.in_use["matters"]
            if name in (other.casefold() for other in (term.key, term.label, *term.aliases))
        ]
        if len(named) != 1:
            raise forms.ValidationError(
                "Several matters have that name." if named else "No matter has that name."
            )
        return named

    def clean(self) -> None:
        if self.errors or self.cleaned_data["remove"] or self.is_empty:
            return
        item = self.item()
        if item.unknown_matter:
            self.add_error(
                "matters", "Choose the matter that the request means, or add its name as a subject."
            )
        for filled in fill(item.stated, self.policy, self.received):
            if filled.window_from > self.received:
                self.add_error(
                    "window_from",
                    f"The period cannot start after the day of receipt, {wording.day(self.received)}.",
                )
            elif filled.window_from > filled.window_to:
                self.add_error("window_to", "The period cannot end before it starts, or be wholly left out.")
            elif filled.problem:
                self.add_error(None, filled.problem)

    def item(self) -> ReadItem:
        values, stated = self.cleaned_data, self.read.stated
        chosen = {axis: values[axis] for axis in AXES} | {
            "matters": [*values["matters"], *values["find_matter"]]
        }
        edited = [axis for axis in AXES if set(chosen[axis]) != set(self.initial.get(axis, ()))]
        changes: dict[str, Any] = {axis: tuple(dict.fromkeys(chosen[axis])) for axis in edited}
        changes["exclude"] = {axis: keys for axis, keys in stated.exclude.items() if axis not in edited}
        if {"window_from", "window_to"} & set(self.changed_data):
            # An assumed start depends on whether an end is stated, so the start that was shown is kept.
            changes["window_from"] = values["window_from"]
            if "window_to" in self.changed_data:
                changes["window_to"] = values["window_to"]
        if not values["keep_gaps"]:
            changes["exclude_periods"] = ()
        retyped: dict[str, Any] = {
            name: tuple(values[name]) for name in _WORD_LISTS if self._is_retyped(name)
        }
        limits = retyped.pop("limits", self.read.limits)
        stated = replace(stated, **changes, **retyped)
        subjects = set(map(fold, stated.subjects))

        def still_stands(found: Evidence) -> bool:
            if found.field in retyped:
                return found.excluded or fold(found.key) in map(fold, retyped[found.field])
            return found.field not in edited or (found.key in chosen[found.field]) != found.excluded

        return replace(
            self.read,
            stated=stated,
            evidence=tuple(filter(still_stands, self.read.evidence)),
            limits=limits,
            unknown_matter=self.read.unknown_matter and not (stated.matters or stated.subjects),
            doubtful_subjects=tuple(name for name in self.read.doubtful_subjects if fold(name) in subjects),
        )

    def _is_retyped(self, name: str) -> bool:
        """A box that was emptied is still sent. One that is missing was on no page, and changes nothing."""
        return self.add_prefix(name) in self.data and name in self.changed_data

    def _as_shown(self) -> dict[str, Any]:
        stated = self.read.stated
        filled = fill(replace(stated, exclude_periods=()), self.policy, self.received)
        shown: dict[str, Any] = {
            axis: sorted({key for one in filled for key in one.cells.on(axis)}) for axis in AXES
        }
        if self.read.unknown_matter and not stated.matters:
            shown["matters"] = []
        written = {kind: stated.stated(kind) for kind in NAME_LISTS} | {"limits": self.read.limits}
        shown |= {name: [" ".join(entry.split()) for entry in entries] for name, entries in written.items()}
        return shown | {"window_from": filled[0].window_from, "window_to": filled[0].window_to}

    def _choices(self, axis: Axis) -> list[tuple[str, str]]:
        posted = self.data.getlist(self.add_prefix(axis)) if hasattr(self.data, "getlist") else []
        # An office that is gone may have left records which an open request asks for.
        others = () if self.is_new or axis == "matters" else self.policy.retired[axis]
        keys = [*tick_lists.keys_listed(self.policy, axis), *self.initial.get(axis, ()), *others, *posted]
        return [
            (key, self.policy.label(axis, key) + " (retired)" * (key in others))
            for key in dict.fromkeys(keys)
            if key in self.policy.terms[axis]
        ]


class ReadingForm(forms.Form):
    """The items of a reading, and one more that starts empty."""

    replacing = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any, reading: Reading | None, policy: Policy, received: date, replacing: int | None = None
    ) -> None:
        self.reading, self.policy = reading or Reading("form"), policy
        if data and "meant" in data:
            data = _with_meant_term(data, self.reading)
        super().__init__(data, initial={"replacing": replacing})
        self.items = [
            ItemForm(data, read, policy, received, f"item{number}")
            for number, read in enumerate([*self.reading.items, None], 1)
        ]

    def clean(self) -> None:
        if not all([form.is_valid() for form in self.items]):  # noqa: C419 - each must be checked
            self.add_error(None, "The reading was not changed.")
        elif not self._kept():
            self.add_error(None, "Pick at least one value, so that there is something to search for.")

    def corrected(self, text: str) -> Reading:
        return corrections.corrected(self.reading, [form.item() for form in self._kept()], text, self.policy)

    def _kept(self) -> list[ItemForm]:
        return [form for form in self.items if not form.is_empty and not form.cleaned_data["remove"]]


def _with_meant_term(data: Any, reading: Reading) -> Any:
    """A button said what a name meant, a term or a subject of its own. It joins the items that lack one."""
    data = data.copy()
    field, _, value = data["meant"].partition(":")
    if field not in (*AXES, "subjects"):
        return data
    items = dict(enumerate(reading.items, 1))
    is_site = field in ("matters", "subjects")
    lacking = [
        n for n, item in items.items() if (item.unknown_matter if is_site else not item.stated.stated(field))
    ]
    for number in lacking or items:
        name = f"item{number}-{field}"
        if field == "subjects":
            data[name] = f"{data.get(name, '')}\n{value}"
        elif lacking and not is_site:
            data.setlist(name, [value])
        else:
            data.appendlist(name, value)
    return data
