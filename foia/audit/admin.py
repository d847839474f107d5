from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.functional import cached_property

from foia.audit.changes import changed_values
from foia.audit.models import Event


class TrailPaginator(Paginator[Event]):
    """Events are numbered without gaps, so the whole trail need not be counted."""

    @cached_property
    def count(self) -> int:
        events: Any = self.object_list
        if events.query.has_filters():
            return int(events.count())
        return Event.objects.values_list("number", flat=True).last() or 0


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["number", "at", "actor_name", "subject", "summary"]
    list_filter = ["at"]
    list_select_related = ["detail"]
    search_fields = ["=subject", "=actor_name", "=trace_id", "^action"]
    search_help_text = "A subject such as case:RQ-0007, a user name, an action or a trace id."
    fields = [
        "number",
        "at",
        "actor_name",
        "action",
        "subject",
        "summary",
        "changes",
        "trace_id",
        "hash",
    ]
    ordering = ["-number"]
    show_full_result_count = False
    paginator = TrailPaginator

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Event], search_term: str
    ) -> tuple[QuerySet[Event], bool]:
        """A subject written just as it is stored is found by its index. Anything else takes a scan."""
        if (exact := queryset.filter(subject=search_term.strip())).exists():
            return exact, False
        return super().get_search_results(request, queryset, search_term)

    def summary(self, event: Event) -> str:
        return str(event.details["summary"])

    def changes(self, event: Event) -> str:
        changes = list(changed_values(event.details["before"], event.details["after"]))
        return render_to_string("admin/audit_changes.html", {"changes": changes}) if changes else "None"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False
