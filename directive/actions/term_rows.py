"""Terms as rows of their tables. Each step runs inside its caller's transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

from directive.engine import policy as engine
from directive.engine.scope import Axis
from directive.in_force import retired_keys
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
        links = getattr(row, field)
        dormant = links.filter(key__in=retired_keys(other))
        links.set([*dormant, *TERM_MODELS[other].objects.filter(key__in=getattr(term, field))])
    return as_stored(axis, term)


def assume_instead(axis: Axis, old_keys: Sequence[str], new_key: str) -> None:
    new = TERM_MODELS[axis].objects.get(key=new_key)
    for owner, (field, assumed_axis) in ASSUMES.items():
        if assumed_axis == axis:
            for row in TERM_MODELS[owner].objects.filter(**{f"{field}__key__in": old_keys}):
                getattr(row, field).remove(*TERM_MODELS[axis].objects.filter(key__in=old_keys))
                getattr(row, field).add(new)


def link_defaults(axis: Axis, terms: Iterable[engine.Term]) -> None:
    """For terms that were just added, however many."""
    field, other = ASSUMES[axis]
    assuming = [term for term in terms if getattr(term, field)]
    if not assuming:
        return
    ours, theirs = (dict(TERM_MODELS[one].objects.values_list("key", "pk")) for one in (axis, other))
    link = getattr(TERM_MODELS[axis], field).through
    pairs = {(ours[term.key], theirs[key]) for term in assuming for key in getattr(term, field)}
    link.objects.bulk_create((link(None, *pair) for pair in sorted(pairs)), 500)
