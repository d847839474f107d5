from collections.abc import Iterable, Mapping
from typing import Any

from django import template

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import AXES, NAME_LISTS, Axis, Cells
from directive.in_force import in_force

register = template.Library()


@register.simple_tag(takes_context=True)
def terms(context: Any, axis: Axis, keys: Iterable[str], most: int | None = None) -> str:
    """The labels of some keys, as a phrase."""
    return wording.terms(_policy(context), axis, keys, most)


@register.simple_tag(takes_context=True)
def sites(context: Any, scope: Any, most: int | None = None) -> str:
    """The matters and subjects of a prior, or of an item or a box as JSON."""
    return wording.sites(_policy(context), _cells(scope), most)


@register.filter
def selectors(scope: Any) -> list[str]:
    return wording.selectors(_cells(scope))


def _cells(scope: Any) -> Cells:
    values = scope if isinstance(scope, Mapping) else vars(scope)
    return Cells.from_json({name: values.get(name) or () for name in (*AXES, *NAME_LISTS)})


def _policy(context: Any) -> Policy:
    return (getattr(getattr(context, "request", None), "office", None) or in_force()).policy


@register.filter
def disposition_name(disposition: str) -> str:
    return wording.DISPOSITION_NAMES.get(disposition, "")


@register.simple_tag(takes_context=True)
def term_label(context: Any, axis: Axis, key: str) -> str:
    return terms(context, axis, [key])
