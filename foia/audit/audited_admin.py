"""Django admin pages whose edits reach the trail, in the transaction that makes them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import NestedObjects
from django.db import DEFAULT_DB_ALIAS, models, transaction
from django.forms import ModelForm, model_to_dict
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from foia.audit.actions import writing
from foia.audit.middleware import locks_for_itself
from foia.refusal import RefusedError
from foia.ui.editing import EditingForm

Row = TypeVar("Row", bound=models.Model)
Snapshot = dict[str, Any]
MOST_REASONS = 20


def snapshot(row: models.Model, hidden: Sequence[str] = ()) -> Snapshot:
    values = model_to_dict(row, exclude=["id", *hidden])
    for field in row._meta.many_to_many:
        if field.name in values:
            values[field.name] = sorted(map(str, values[field.name]))
    return values


class SerialAdmin(admin.ModelAdmin[Row]):
    """Validates and saves as the only writer, and shows a refusal as a message."""

    actions = None
    show_full_result_count = False

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (form, EditingForm), {}) if obj else form

    @locks_for_itself
    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().change_view(request, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._serially(super().changeform_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._serially(super().delete_view, request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, list[str]]:
        """Tries the deletion and undoes it, so that a refusal comes before "are you sure?"."""
        (row,) = objs
        try:
            with writing():
                self.delete_model(request, self.model._default_manager.get(pk=row.pk))
                transaction.set_rollback(True)
        except RefusedError as refusal:
            users = NestedObjects(using=DEFAULT_DB_ALIAS)
            users.collect([row])
            return [], {}, set(), [str(refusal), *sorted(f"{one}." for one in users.protected)[:MOST_REASONS]]
        return [], {}, set(), []

    def _serially(
        self, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        try:
            with writing():
                return view(request, *args, **kwargs)
        except RefusedError as refusal:
            messages.error(request, f"Nothing was saved. {refusal}")
            return HttpResponseRedirect(request.get_full_path())


class AuditedAdmin(SerialAdmin[Row]):
    """Hands each change, with its before and after, to `record_change`."""

    hidden_from_trail: Sequence[str] = ()

    def record_change(self, request: Any, row: Row, before: Snapshot | None, after: Snapshot | None) -> None:
        raise NotImplementedError

    def save_model(self, request: HttpRequest, obj: Row, form: ModelForm[Row], change: bool) -> None:
        stored = self.model._default_manager.get(pk=obj.pk) if change else None
        vars(form)["stored_values"] = stored and snapshot(stored, self.hidden_from_trail)
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: ModelForm[Row], formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        before, after = vars(form)["stored_values"], snapshot(form.instance, self.hidden_from_trail)
        if before != after:
            self.record_change(request, form.instance, before, after)

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        before = snapshot(obj, self.hidden_from_trail)
        super().delete_model(request, obj)
        self.record_change(request, obj, before, None)
