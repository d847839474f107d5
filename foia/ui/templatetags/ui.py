from datetime import date, datetime
from typing import Any

from django import template
from django.forms import BaseForm
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from foia.ui import navigation

register = template.Library()


@register.filter
def previous_page(request: Any) -> str:
    """Some error pages are drawn without the request."""
    return navigation.previous_page(request) if request else ""


@register.filter
def day(value: date | str | None) -> str:
    """4 Mar 2026: unambiguous in every office's date order."""
    if not value:
        return ""
    if isinstance(value, datetime):
        value = timezone.localdate(value)
    return format_date(date.fromisoformat(value) if isinstance(value, str) else value, "j M Y")


@register.filter
def moment(value: datetime | None) -> str:
    return format_date(timezone.localtime(value), "j M Y, H:i") if value else ""


@register.filter
def words(key: str) -> str:
    return key.replace("_", " ")


@register.inclusion_tag("ui/error_summary.html")
def error_summary(*given: BaseForm | list[BaseForm]) -> dict[str, Any]:
    """Every error of some forms, or lists of forms, each linked to its field."""
    errors: list[tuple[str, str]] = []
    for form in (form for one in given for form in (one if isinstance(one, list) else [one])):
        errors += [("", str(message)) for message in form.non_field_errors()]
        errors += [(field.auto_id, f"{field.label}: {message}") for field in form for message in field.errors]
    return {"errors": errors}


@register.simple_tag(takes_context=True)
def nav_link(
    context: Any, route: str, text: str, *arguments: object, key: str = "", exact: bool = False
) -> str:
    """A link that is marked as current on its own page and, unless `exact`, on those below it."""
    address, here = reverse(route, args=arguments), context.request.path
    is_current = here == address or (not exact and address != "/" and here.startswith(address))
    attributes = {"href": address, "aria-current": "page" if is_current else None, "data-key": key or None}
    return format_html("<a{}>{}</a>", flatatt(attributes), text)
