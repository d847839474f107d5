"""Terms as rows of their tables. Each step runs inside its caller's transaction."""

from collections.abc import Sequence
from typing import Any

from directive.engine import policy as engine
from directive.engine.scope import Axis
from directive.models import (
    ASSUMES,
    TERM_MODELS,
)


def columns_of(axis: Axis, term: engine.Term) -> dict[str, Any]:
    columns = {
        "key": term.key,
        "label": term.label or term.key,
        "description": term.description,
        "aliases": list(term.aliases),
        "retired": term.retired,
        "merged_from": list(term.merged_from),
    }
    if axis == "matters":
        columns["events"] = [{"name": event.name, "date": event.date.isoformat()} for event in term.events]
    return columns


def as_stored(axis: Axis, term: engine.Term) -> dict[str, Any]:
    links = {ASSUMES[axis][0]: sorted(getattr(term, ASSUMES[axis][0]))} if axis in ASSUMES else {}
    return columns_of(axis, term) | links


def save_term(axis: Axis, term: engine.Term) -> dict[str, Any]:
    row, _ = TERM_MODELS[axis].objects.update_or_create(key=term.key, defaults=columns_of(axis, term))
    if axis in ASSUMES:
        field, other = ASSUMES[axis]
        getattr(row, field).set(TERM_MODELS[other].objects.filter(key__in=getattr(term, field)))
    return as_stored(axis, term)


def assume_instead(axis: Axis, old_keys: Sequence[str], new_key: str) -> None:
    new = TERM_MODELS[axis].objects.get(key=new_key)
    for owner, (field, assumed_axis) in ASSUMES.items():
        if assumed_axis == axis:
            for row in TERM_MODELS[owner].objects.filter(**{f"{field}__key__in": old_keys}):
                getattr(row, field).remove(*TERM_MODELS[axis].objects.filter(key__in=old_keys))
                getattr(row, field).add(new)


def stop_assuming_retired_terms() -> None:
    """A merged term may stay: the engine reads it as its successor."""
    for owner, (field, axis) in ASSUMES.items():
        terms = TERM_MODELS[axis].objects
        merged = {old for olds in terms.values_list("merged_from", flat=True) for old in olds}
        retired = list(terms.filter(retired=True).exclude(key__in=merged))
        for row in TERM_MODELS[owner].objects.filter(retired=False, **{f"{field}__in": retired}):
            getattr(row, field).remove(*retired)
