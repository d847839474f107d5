from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from directive.engine.reuse import RESTRICTIONS
from directive.engine.scope import AXES, NAME_LISTS
from directive.priors_json import PRODUCTION_FIELDS
from foia.audit.audited_admin import SerialAdmin
from foia.ui.paging import CappedPaginator
from priors import actions
from priors.forms import PriorForm
from priors.models import Prior


class OfferedFilter(admin.SimpleListFilter):
    """Matches nothing for a value that it did not offer, which may not even be fit for the database."""

    condition: str

    def queryset(self, request: HttpRequest, queryset: QuerySet[Prior]) -> QuerySet[Prior]:
        if not (value := self.value()):
            return queryset
        return (
            queryset.filter(**{self.condition: value})
            if value in dict(self.lookup_choices)
            else queryset.none()
        )


class OutcomeFilter(OfferedFilter):
    title = parameter_name = "outcome"
    condition = "production__status"

    def lookups(self, request: Any, model_admin: Any) -> list[tuple[str, str]]:
        statuses = request.office.policy.release_status if request.office else ()
        return [(status, status.replace("_", " ")) for status in statuses]


class RestrictionFilter(OfferedFilter):
    title = parameter_name = "restriction"
    condition = "production__restricted__icontains"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(reason, reason.replace("_", " ")) for reason in RESTRICTIONS]


@admin.register(Prior)
class PriorAdmin(SerialAdmin[Prior]):
    form = PriorForm
    fieldsets = [
        (None, {"fields": ["reference", "subject", "shown"]}),
        (
            "What was searched",
            {"fields": ["matters", "subjects", *AXES[1:], "window_from", "window_to", "search_cutoff"]},
        ),
        ("What it was limited to", {"fields": ["documents", "complete", "people", "keywords"]}),
        ("What was produced", {"fields": PRODUCTION_FIELDS}),
    ]
    list_display = [
        "reference",
        "subject",
        "window_from",
        "window_to",
        "search_cutoff",
        "outcome",
        "produced_on",
    ]
    list_filter = [OutcomeFilter, RestrictionFilter, "production__produced_on"]
    list_select_related = ["production"]
    search_fields = ["reference", "subject", "matters", *NAME_LISTS]
    paginator = CappedPaginator

    @admin.display(ordering="production__status")
    def outcome(self, prior: Prior) -> str:
        return ", ".join([prior.production.status, *prior.production.restricted]).replace("_", " ")

    @admin.display(ordering="production__produced_on")
    def produced_on(self, prior: Prior) -> Any:
        return prior.production.produced_on

    def get_readonly_fields(self, request: HttpRequest, obj: Prior | None = None) -> list[str]:
        return ["reference"] if obj else []

    def has_add_permission(self, request: Any) -> bool:
        return bool(request.office) and super().has_add_permission(request)

    def save_model(self, request: Any, obj: Prior, form: Any, change: bool) -> None:
        if change:
            actions.change_prior(obj, form.entry(), actor=request.user)
        else:
            obj.pk = actions.add_production([form.entry()], actor=request.user)[0].pk

    def delete_model(self, request: Any, obj: Prior) -> None:
        actions.delete_prior(obj, actor=request.user)
