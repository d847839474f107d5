import re
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from directive import actions, wording
from directive.clause_text import CLAUSE_NUMBER
from directive.engine.policy import Term
from directive.engine.scope import Axis
from directive.fields import EventsField, LinesField
from directive.in_force import in_force
from directive.models import TERM_MODELS, Clause, Custodian, Matter, Office, OtherBody, RecordType, Topic
from directive.naming import with_free_names
from directive.policy_json import is_month_and_day
from foia.audit.audited_admin import AuditedAdmin, Snapshot
from foia.ui.forms import refusals_shown_on


class DirectiveAdmin(AuditedAdmin[Any]):
    def record_change(self, request: Any, row: Any, before: Snapshot | None, after: Snapshot | None) -> None:
        verb = "Changed" if before and after else "Added" if after else "Removed"
        actions.revise(
            f"{verb} the {row._meta.verbose_name} “{row}”", actor=request.user, before=before, after=after
        )

    def has_add_permission(self, request: Any) -> bool:
        return bool(request.office) and super().has_add_permission(request)


class TermAdminForm(forms.ModelForm[Any]):
    aliases = LinesField(required=False, help_text="Other names for it, one on each line.")

    def clean(self) -> None:
        """The names are checked as on the office's own pages."""
        super().clean()
        if self.errors or self.cleaned_data.get("retired", self.instance.retired):
            return
        policy, axis = in_force().policy, _axis_of(type(self.instance))
        old = [term for term in policy.in_use[axis] if self.instance.pk and term.key == self.instance.key]
        term = Term("", self.cleaned_data["label"], aliases=tuple(self.cleaned_data["aliases"]))
        with refusals_shown_on(self):
            with_free_names(policy, axis, term, replacing=old)


def _axis_of(model: type) -> Axis:
    return next(axis for axis, its_model in TERM_MODELS.items() if its_model is model)


class MatterAdminForm(TermAdminForm):
    events = EventsField(
        required=False, help_text="One on each line: a date, then its name. 2024-03-01 the flood"
    )


@admin.register(Custodian)
class TermAdmin(DirectiveAdmin):
    form = TermAdminForm
    list_display = ["label", "key", "other_names", "retired"]
    list_filter = ["retired"]
    search_fields = ["label", "key", "aliases"]

    def other_names(self, term: Custodian) -> str:
        return ", ".join(term.aliases)

    def get_prepopulated_fields(self, request: HttpRequest, obj: Any = None) -> dict[str, Any]:
        return {} if obj else {"key": ["label"]}

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [
            "label",
            "key",
            *(name for name in super().get_fields(request, obj) if name not in ("label", "key")),
        ]

    def get_readonly_fields(self, request: Any, obj: Any = None) -> list[str]:
        if obj is None:
            return []
        axis = _axis_of(self.model)
        return ["key"] if request.office.policy.successor(axis, obj.key) == obj.key else ["key", "retired"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Priors and past readings name terms, so they are retired instead."""
        return False


@admin.register(Matter)
class MatterAdmin(TermAdmin):
    form = MatterAdminForm
    autocomplete_fields = ["default_custodians"]


@admin.register(Topic)
class TopicAdmin(TermAdmin):
    autocomplete_fields = ["default_custodians"]


@admin.register(RecordType)
class RecordTypeAdmin(TermAdmin):
    autocomplete_fields = ["default_topics"]


@admin.register(OtherBody)
class OtherBodyAdmin(DirectiveAdmin):
    list_display = ["name", "holds"]
    search_fields = ["name", "holds"]


class ClauseForm(forms.ModelForm[Clause]):
    def clean_number(self) -> str:
        number: str = self.cleaned_data["number"]
        if not re.fullmatch(CLAUSE_NUMBER, number):
            raise forms.ValidationError("Enter a number such as 10, 2.1 or 7a.")
        return number


@admin.register(Clause)
class ClauseAdmin(DirectiveAdmin):
    form = ClauseForm
    list_display = ["title", "number"]
    search_fields = ["number", "title", "text"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["number"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Proposals cite clauses."""
        return False


class OfficeForm(forms.ModelForm[Office]):
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in sorted(available_timezones())])
    reusable_release_status = LinesField(
        label="Reusable outcomes", required=False, help_text="One on each line."
    )

    def clean_fiscal_year_starts(self) -> str:
        value: str = self.cleaned_data["fiscal_year_starts"]
        if not is_month_and_day(value):
            raise forms.ValidationError("Enter a month and day, such as 07-01.")
        return value

    def clean(self) -> None:
        super().clean()
        outcomes = self.instance.release_status
        for outcome in self.cleaned_data.get("reusable_release_status", []):
            if outcome not in outcomes:
                self.add_error("reusable_release_status", f"“{outcome}” is not among the outcomes.")


@admin.register(Office)
class OfficeAdmin(DirectiveAdmin):
    form = OfficeForm
    autocomplete_fields = ["default_matter"]
    exclude = ["release_status"]
    readonly_fields = ["outcomes"]

    def outcomes(self, office: Office) -> str:
        link = '{}. <a href="{}">Add one, or say what each means</a>.'
        return format_html(link, wording.listed(office.release_status), reverse("office_outcomes"))

    def has_add_permission(self, request: Any) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
