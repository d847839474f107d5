from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils import timezone

from directive.clocks import PRESETS, ClockEvent, EventKind, Regime
from directive.clocks.regimes import MAX_DAYS
from directive.in_force import InForce
from foia.ui.editing import EditingForm
from foia.ui.forms import LONGEST_REASON, DateField, lines
from intake.casework.deadlines.effects import NAMES, effects

_NAME_A_DATE = (EventKind.EXTENDED, EventKind.PROMISED)


class EntryForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="What happened?",
        coerce=EventKind,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose what happened."},
    )
    day = DateField(label="When it happened", initial=timezone.localdate, help_text="It may be before today.")
    until = DateField(label="Date named", required=False, help_text="For a promise or an extension.")
    warned = forms.BooleanField(
        label="The question warned that silence withdraws the request", required=False
    )
    reason = forms.CharField(
        widget=lines(2), max_length=LONGEST_REASON, error_messages={"required": "Give the reason."}
    )

    def __init__(self, data: Any, clock: Regime) -> None:
        super().__init__(data)
        choices = [(kind.value, f"{NAMES[kind]}: {effect}") for kind, effect in effects(clock).items()]
        self.fields["kind"].choices = choices  # type: ignore[attr-defined]
        if not clock.withdrawn_after_days:
            del self.fields["warned"]

    def clean(self) -> None:
        if self.errors.keys() & {"kind", "day", "until"}:
            return
        kind, day, until = (self.cleaned_data[name] for name in ("kind", "day", "until"))
        if kind == EventKind.PROMISED and not until:
            self.add_error("until", "Give the date that was promised.")
        elif until and kind not in _NAME_A_DATE:
            self.add_error("until", "Only a promise or an extension names a date. Leave this empty.")
        elif until and until < day:
            self.add_error("until", "This cannot be before the day on which it was named.")

    def event(self) -> ClockEvent:
        values = self.cleaned_data
        warned = values.get("warned", False) and values["kind"] == EventKind.CLARIFICATION_ASKED
        return ClockEvent(values["kind"], values["day"], values["until"], warned)


class LawForm(EditingForm):
    law = forms.ChoiceField(
        label="The office answers under",
        widget=forms.RadioSelect,
        choices=[
            (key, f"{preset.name}: {preset.days} {preset.counting} days, {preset.law}")
            for key, preset in PRESETS.items()
        ],
        error_messages={"required": "Choose a law."},
    )
    time_zone = forms.ChoiceField(help_text="It decides on which day a message arrived.")

    def __init__(self, data: Any, office: InForce) -> None:
        zone = office.policy.time_zone
        super().__init__(data, initial={"law": office.clock and office.clock.key, "time_zone": zone})
        zones = sorted({zone, "UTC", *(name for name in available_timezones() if "/" in name)})
        self.fields["time_zone"].choices = [(name, name.replace("_", " ")) for name in zones]  # type: ignore[attr-defined]


def _days(label: str, help_text: str = "", *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, help_text=help_text, required=required, min_value=1, max_value=MAX_DAYS
    )


def _switch(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class ClockRulesForm(EditingForm):
    """Each field is named after the setting of a Regime that it changes."""

    cutoff = forms.TimeField(
        label="Cut-off hour",
        required=False,
        input_formats=["%H:%M"],
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text="Later mail counts from the next working day. Empty for none.",
        error_messages={"invalid": "Enter hours and minutes, such as 17:00."},
    )
    weekend_receipt = forms.ChoiceField(
        label="Mail on a closed day counts from",
        choices=[
            ("same_day", "That day, unless there is a cut-off"),
            ("next_working_day", "The next working day"),
        ],
    )
    days = _days("Days allowed", required=True)
    counting = forms.ChoiceField(
        label="Counted in", choices=[("working", "Working days"), ("calendar", "Calendar days")]
    )
    extension_days = _days("Days in an extension", "Empty if each must name its own date.")
    commercial_days = _days("Days for a commercial requester", "Empty if the law does not differ.")
    clarification = forms.ChoiceField(
        label="Asking for clarification",
        choices=[
            ("nothing", "Does not stop the clock"),
            ("pause", "Pauses the clock"),
            ("pause_once", "Pauses the clock, once"),
            ("restart", "Restarts the clock at the answer"),
        ],
    )
    withdrawn_after_days = _days("Days until silence withdraws", "Only where the clock restarts.")
    extension_is_limit = _switch("No extension may name a later date than the fixed one")
    extension_from_moved_date = _switch("If the last day moved off a closed day, extend from the moved date")
    promise_sets_date = _switch("A promised date becomes the due date")
    fee_pauses = _switch("A fee notice pauses the clock")
    saturday_holiday_on_friday = _switch("A Saturday holiday is kept on the Friday")
    sunday_holiday_on_monday = _switch("A Sunday holiday is kept on the Monday")

    def __init__(self, data: Any, clock: Regime) -> None:
        super().__init__(data, initial={name: getattr(clock, name) for name in self.base_fields})
        if clock.received_until_midnight:
            del self.fields["cutoff"], self.fields["weekend_receipt"]


class HolidayForm(forms.Form):
    day = DateField(label="Date")
    name = forms.CharField(max_length=100)


class HolidayChangeForm(forms.Form):
    day = DateField()
    change = forms.ChoiceField(choices=[(key, key) for key in ("work", "work_every_year", "close")])
