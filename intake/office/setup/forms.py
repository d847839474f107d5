"""The office's rules, custodians and people, as an admin enters them."""

from datetime import date
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils import timezone

from directive import wording
from directive.clocks import PRESETS
from directive.engine.policy import Policy
from directive.fields import LinesField
from directive.policy_json import MAX_KEY_LENGTH, MAX_LABEL_LENGTH
from directive.wording import DATE_ORDERS
from foia.accounts.models import User
from foia.ui.editing import EditingForm
from foia.ui.forms import DateField
from intake.office.setup.describing import month_and_day
from intake.office.setup.starters import KINDS, rules_of


def _time_zones(current: str) -> list[tuple[str, str]]:
    zones = {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")}
    return [
        ("", "Choose one"),
        *((zone, zone.replace("_", " ")) for zone in sorted(zones | {"UTC", current})),
    ]


class CalendarForm(forms.Form):
    name = forms.CharField(label="Name of the office", max_length=MAX_LABEL_LENGTH)
    time_zone = forms.ChoiceField(help_text="It decides the day on which a mail was received.")
    date_order = forms.ChoiceField(
        label="How requesters write dates", choices=DATE_ORDERS.items(), widget=forms.RadioSelect
    )
    fiscal_year_starts = forms.ChoiceField(help_text="For requests that say “FY2025” or “last fiscal year”.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        starts = {f"{month:02}-01" for month in range(1, 13)} | {
            self.initial.get("fiscal_year_starts", "04-06")
        }
        fields["time_zone"].choices = _time_zones(self.initial.get("time_zone", "UTC"))
        fields["fiscal_year_starts"].choices = [(start, month_and_day(start)) for start in sorted(starts)]


class NewOfficeForm(CalendarForm):
    kind = forms.ChoiceField(
        label="Kind of office",
        choices=KINDS.items(),
        widget=forms.RadioSelect,
        help_text="It gives you topics, record types and custodians to start from.",
    )
    clock = forms.ChoiceField(
        label="Response law",
        required=False,
        choices=[("", "Choose later"), *((key, preset.name) for key, preset in PRESETS.items())],
        help_text="It sets the due dates. You can adjust its days and holidays afterwards.",
    )
    field_order = ["name", "kind"]


class ReuseForm(EditingForm):
    directive = forms.CharField(
        label="Short name of your directive",
        max_length=50,
        help_text="Proposals cite its clauses by this name: with RD-1, as RD-1.2.",
    )
    reuse_window_days = forms.IntegerField(
        label="Reuse window, in days",
        min_value=0,
        max_value=365_000,
        help_text="How long after a release its records may be sent again. Two years is 730.",
    )
    reusable_release_status = forms.MultipleChoiceField(
        label="Outcomes that may be reused", required=False, widget=forms.CheckboxSelectMultiple
    )
    default_lookback_years = forms.IntegerField(
        label="Years to search when a request gives no dates", min_value=0, max_value=1000
    )
    records_begin = DateField(help_text="Where a search starts when a request gives only an end date.")

    def __init__(self, data: Any, policy: Policy) -> None:
        super().__init__(data, initial=rules_of(policy))
        field: Any = self.fields["reusable_release_status"]
        field.choices = [(status, wording.outcome(status)) for status in policy.release_status]

    def clean_records_begin(self) -> date:
        day: date = self.cleaned_data["records_begin"]
        if day > timezone.localdate():
            raise forms.ValidationError("Enter a date in the past.")
        return day


class RulesForm(ReuseForm, CalendarForm):
    """Both at once, for an office that is already running."""


class CustodiansForm(forms.Form):
    """Keep, rename or drop each of a starter's custodians, and add others."""

    added = LinesField(
        label="Your other custodians",
        required=False,
        help_text="One on each line: programs, regions or departments that keep their own records.",
    )

    def __init__(self, data: Any, starter: Policy) -> None:
        super().__init__(data)
        self.starter = starter
        for term in starter.custodians:
            self.fields[f"name-{term.key}"] = forms.CharField(
                label=term.label,
                help_text=term.description,
                initial=term.label,
                required=False,
                max_length=MAX_KEY_LENGTH,
            )
        self.fields["added"] = self.fields.pop("added")

    def names(self) -> dict[str, str]:
        typed = (
            (term.key, self.cleaned_data.get(f"name-{term.key}", "")) for term in self.starter.custodians
        )
        return {key: " ".join(name.split()) for key, name in typed if name}

    def clean(self) -> None:
        named = [(f"name-{key}", name) for key, name in self.names().items()]
        named += [("added", name) for name in self.cleaned_data.get("added", [])]
        if not named:
            raise forms.ValidationError("Keep or add at least one custodian.")
        seen = set()
        for field, name in named:
            if len(name) > MAX_KEY_LENGTH:
                self.add_error(field, f"“{name[:40]}…” is longer than {MAX_KEY_LENGTH} characters.")
            elif name.casefold() in seen:
                self.add_error(field, f"“{name}” is given twice.")
            seen.add(name.casefold())


class AccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _ only."
        self.fields["email"].label = "Email address (optional)"
        self.fields["password1"].help_text = "Long, hard to guess, and unlike the username."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class ColleagueForm(AccountForm):
    class Meta(AccountForm.Meta):
        fields = ["username", "email", "role"]
