"""Every change to the directive ends in a new revision."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.text import slugify

from directive.clause_text import clauses_of
from directive.clock_setting import clock_as_json, clock_changes, parse_clock
from directive.clocks import Regime
from directive.engine import policy as engine
from directive.engine.scope import AXES, AXIS_NOUNS, Axis
from directive.folder import MAX_KEY_LENGTH, parse_policy
from directive.in_force import in_force, rules_from_tables
from directive.models import (
    TERM_MODELS,
    Clause,
    Custodian,
    Matter,
    Office,
    OtherBody,
    RecordType,
    Revision,
    Topic,
)
from directive.validation import InputError
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import record, writing
from foia.refusal import RefusedError

MAX_LABEL_LENGTH = 300


@writing()
def adopt(
    policy: engine.Policy, clause_text: str = "", clock: Regime | None = None, *, actor: User | None
) -> Revision:
    """Set the office up. Done once."""
    require(actor, Role.ADMIN)
    if existing := Office.objects.first():
        raise RefusedError(f"This desk already belongs to {existing.name}.")
    for axis in AXES:
        model: Any = TERM_MODELS[axis]
        model.objects.bulk_create((model(**_columns(axis, term)) for term in getattr(policy, axis)), 500)
    for topic in Topic.objects.all():
        keys = policy.terms["topics"][topic.key].default_custodians
        topic.default_custodians.set(Custodian.objects.filter(key__in=keys))
    for record_type in RecordType.objects.all():
        keys = policy.terms["record_types"][record_type.key].default_topics
        record_type.default_topics.set(Topic.objects.filter(key__in=keys))
    bodies = {body.name: body.holds for body in policy.other_bodies}
    OtherBody.objects.bulk_create(OtherBody(name=name, holds=holds) for name, holds in bodies.items())
    Clause.objects.bulk_create(Clause(**clause._asdict()) for clause in clauses_of(policy, clause_text))
    Office.objects.create(
        name=policy.office,
        directive=policy.directive,
        time_zone=policy.time_zone,
        date_order=policy.date_order,
        fiscal_year_starts=policy.fiscal_year_starts,
        default_lookback_years=policy.default_lookback_years,
        records_begin=policy.records_begin,
        default_matter_id=policy.default_matter,
        reuse_window_days=policy.reuse.window_days,
        release_status=list(policy.release_status),
        reusable_release_status=list(policy.reuse.reusable_release_status),
        clause_numbers=dict(policy.clauses),
        clock=clock_as_json(clock),
    )
    return _revise(f"Adopted {policy.directive}", actor, after=rules_from_tables())


@writing()
def revise(note: str, *, actor: User | None, before: Any = None, after: Any = None) -> Revision:
    """Put in force what this transaction changed in the directive's tables, or refuse all of it."""
    require(actor, Role.ADMIN)
    return _revise(note, actor, before, after)


@writing()
def set_clock(clock: Regime, *, actor: User | None, time_zone: str = "") -> None:
    """The clock runs in the office's time zone, whatever its own says. `time_zone` changes the office's."""
    require(actor, Role.ADMIN)
    office, before = Office.objects.get(), in_force().clock
    office.time_zone = time_zone or office.time_zone
    clock = replace(clock, time_zone=office.time_zone)
    if clock != before:
        office.clock = clock_as_json(clock)
        office.save(update_fields=["clock", "time_zone"])
        _revise(f"The clock: {clock_changes(before, clock)}", actor, clock_as_json(before), office.clock)


@writing()
def add_matters(
    labels: Iterable[str], *, aliases: Mapping[str, Sequence[str]] | None = None, actor: User | None
) -> list[str]:
    """Name new sites or companies, and return their keys. Officers may: they meet new ones daily."""
    require(actor, Role.OFFICER)
    policy = in_force().policy
    known, keys = _names_in_use(policy, "matters"), set(policy.terms["matters"])
    added: dict[str, str] = {}
    matters = []
    for label in map(_tidy_name, labels):
        others = [_tidy_name(alias) for alias in (aliases or {}).get(label, ())]
        for name in (label, *others):
            if name.casefold() in known:
                raise RefusedError(f"“{name}” is already a name of {known[name.casefold()]}.")
            known[name.casefold()] = label
        key = _free_key(label, keys)
        keys.add(key)
        added[key] = label
        matters.append(Matter(key=key, label=label, aliases=others))
    if added:
        Matter.objects.bulk_create(matters, 500)
        what = f"{len(added):,} matters" if len(added) > 1 else f"the matter “{next(iter(added.values()))}”"
        _revise(f"Added {what}", actor, after=added)
    return list(added)


@writing()
def add_alias(axis: Axis, key: str, alias: str, *, actor: User | None) -> None:
    require(actor, Role.OFFICER)
    alias = _tidy_name(alias)
    term = TERM_MODELS[axis].objects.filter(key=key).first()
    if term is None:
        raise RefusedError(f"The office has no {AXIS_NOUNS[axis]} {key!r}.")
    if owner := _names_in_use(in_force().policy, axis).get(alias.casefold()):
        raise RefusedError(f"“{alias}” is already a name of {owner}.")
    before, term.aliases = term.aliases, [*term.aliases, alias]
    term.save(update_fields=["aliases"])
    _revise(f"Added “{alias}” as a name of {term.label}", actor, before, term.aliases)


def _revise(note: str, actor: User | None, before: Any = None, after: Any = None) -> Revision:
    rules = rules_from_tables()
    try:
        parse_clock(rules["clock"], parse_policy(rules, "The directive"), "The directive")
    except InputError as error:
        raise RefusedError(str(error)) from None
    revision = Revision.objects.create(
        number=(Revision.objects.values_list("number", flat=True).last() or 0) + 1,
        author=actor,
        note=note,
        rules=rules,
        clauses=list(Clause.objects.values("number", "title", "text")),
    )
    record("directive.revised", f"revision:{revision.number}", note, actor=actor, before=before, after=after)
    return revision


def _columns(axis: Axis, term: engine.Term) -> dict[str, Any]:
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


def _names_in_use(policy: engine.Policy, axis: Axis) -> dict[str, str]:
    return {
        name.casefold(): term.label for term in policy.in_use[axis] for name in (term.label, *term.aliases)
    }


def _tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_LABEL_LENGTH:
        raise RefusedError(f"A name needs 1 to {MAX_LABEL_LENGTH} characters.")
    return name


def _free_key(label: str, taken: set[str]) -> str:
    stem = slugify(label)[: MAX_KEY_LENGTH - 10] or "matter"
    key, suffix = stem, 1
    while key in taken:
        suffix += 1
        key = f"{stem}-{suffix}"
    return key
