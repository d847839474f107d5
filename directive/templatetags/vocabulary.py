from collections.abc import Iterable
from typing import Any

from django import template

from directive import wording
from directive.engine.scope import Axis
from directive.in_force import in_force

register = template.Library()


@register.simple_tag(takes_context=True)
def terms(context: Any, axis: Axis, keys: Iterable[str], most: int | None = None) -> str:
    """The labels of some keys, as a phrase."""
    office = getattr(getattr(context, "request", None), "office", None) or in_force()
    return wording.terms(office.policy, axis, keys, most)


@register.filter
def disposition_name(disposition: str) -> str:
    return wording.DISPOSITION_NAMES.get(disposition, "")


@register.simple_tag(takes_context=True)
def term_label(context: Any, axis: Axis, key: str) -> str:
    return terms(context, axis, [key])
