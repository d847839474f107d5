"""Every change to the directive ends in a new revision."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.utils.text import slugify

from directive import wording
from directive.clause_text import clauses_of
from directive.clock_setting import clock_as_json, clock_changes, parse_clock
from directive.clocks import Regime
from directive.engine import policy as engine
from directive.engine.scope import AXES, AXIS_NOUNS, Axis
from directive.folder import MAX_KEY_LENGTH, MAX_LABEL_LENGTH, parse_policy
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

# The field in which the terms of one axis name what they assume on another.
ASSUMES: dict[Axis, tuple[str, Axis]] = {
    "topics": ("default_custodians", "custodians"),
    "record_types": ("default_topics", "topics"),
}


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
    _stop_assuming_retired_terms()
    return _revise(note, actor, before, after)


@writing()
def change_rules(values: dict[str, Any], *, actor: User | None) -> Revision:
    """`values` are fields of Office."""
    require(actor, Role.ADMIN)
    office = Office.objects.get()
    after = {field: value for field, value in values.items() if value != getattr(office, field)}
    if not after:
        raise RefusedError("Nothing was changed.")
    before = {field: getattr(office, field) for field in after}
    Office.objects.update(**after)
    names = wording.listed(str(getattr(Office, field).field.verbose_name) for field in after)
    return _revise(f"Changed the office's {names}", actor, before, after)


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
        key = _free_key("matters", label, keys)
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


@writing()
def add_term(axis: Axis, term: engine.Term, *, actor: User | None) -> Revision:
    """Its key is made from its label. No earlier prior covers it."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    term = _named(policy, axis, term)
    term = replace(term, key=_free_key(axis, term.label, set(policy.terms[axis])))
    return _revise(f"Added the {AXIS_NOUNS[axis]} “{term.label}”", actor, after=_save(axis, term))


@writing()
def change_term(axis: Axis, term: engine.Term, *, actor: User | None) -> Revision:
    """The key stays, so priors and readings mean what they did. A former label remains as another name."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    old = _in_use(policy, axis, term.key)
    term = replace(term, aliases=(*term.aliases, old.label), merged_from=old.merged_from, retired=False)
    term = _named(policy, axis, term, replacing=[old])
    if _stored(axis, term) == _stored(axis, old):
        raise RefusedError("Nothing was changed.")
    what = f"the {AXIS_NOUNS[axis]} “{old.label}”"
    note = f"Changed {what}" if term.label == old.label else f"Renamed {what} as “{term.label}”"
    return _revise(note, actor, _stored(axis, old), _save(axis, term))


@writing()
def retire_term(axis: Axis, key: str, *, actor: User | None) -> Revision:
    """Priors and past readings keep it; it is no longer read into a request, or assumed."""
    require(actor, Role.ADMIN)
    term = _in_use(policy := in_force().policy, axis, key)
    _keep_default_matter(policy, axis, [term])
    TERM_MODELS[axis].objects.filter(key=key).update(retired=True)
    return revise(f"Retired the {AXIS_NOUNS[axis]} “{term.label}”", actor=actor, after={axis: key})


@writing()
def restore_term(axis: Axis, key: str, *, actor: User | None) -> Revision:
    require(actor, Role.ADMIN)
    policy = in_force().policy
    term = policy.terms[axis].get(key)
    if term is None or not term.retired or policy.successor(axis, key) != key:
        raise RefusedError(f"Only a {AXIS_NOUNS[axis]} that was retired, and not merged, can be restored.")
    _save(axis, _named(policy, axis, replace(term, retired=False)))
    return _revise(f"Restored the {AXIS_NOUNS[axis]} “{term.label}”", actor, after={axis: key})


@writing()
def merge_terms(axis: Axis, keys: Sequence[str], label: str, *, actor: User | None) -> Revision:
    """Always into a new key: were one part's key kept, its priors would seem to cover the other parts."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    parts = [_in_use(policy, axis, key) for key in dict.fromkeys(keys)]
    if len(parts) < 2:
        raise RefusedError(f"Choose at least two {AXIS_NOUNS[axis]}s to merge.")
    _keep_default_matter(policy, axis, parts)

    def assumed(lists: list[tuple[str, ...]]) -> tuple[str, ...]:
        """A part that assumes nothing asks for everything, and so must the whole."""
        return tuple({key for keys in lists for key in keys}) if all(lists) else ()

    merged = engine.Term(
        key=_free_key(axis, label, set(policy.terms[axis])),
        label=label,
        description=" ".join(dict.fromkeys(part.description for part in parts if part.description)),
        aliases=tuple(name for part in parts for name in (part.label, *part.aliases)),
        default_topics=assumed([part.default_topics for part in parts]),
        default_custodians=assumed([part.default_custodians for part in parts]),
        merged_from=tuple(part.key for part in parts),
    )
    after = _save(axis, merged := _named(policy, axis, merged, replacing=parts))
    TERM_MODELS[axis].objects.filter(key__in=keys).update(retired=True)
    # Under the same name, a part's priors would read as searches of the whole.
    for part in parts:
        if part.label.casefold() == merged.label.casefold():
            earlier = f"{part.label[: MAX_LABEL_LENGTH - 20]} (before the merger)"
            TERM_MODELS[axis].objects.filter(key=part.key).update(label=earlier)
    _assume_instead(axis, keys, merged.key)
    names = wording.listed((f"“{part.label}”" for part in parts), most=5)
    return _revise(f"Merged {names} into “{merged.label}”", actor, after=after)


def _in_use(policy: engine.Policy, axis: Axis, key: str) -> engine.Term:
    term = policy.terms[axis].get(key)
    if term is None or term.retired or policy.successor(axis, key) != key:
        raise RefusedError(f"“{policy.label(axis, key)}” is not a {AXIS_NOUNS[axis]} in use.")
    return term


def _keep_default_matter(policy: engine.Policy, axis: Axis, terms: list[engine.Term]) -> None:
    if axis == "matters" and any(term.key == policy.default_matter for term in terms):
        label = policy.label(axis, policy.default_matter)
        raise RefusedError(f"“{label}” stands for requests that name no matter, so it must stay as it is.")


def _named(
    policy: engine.Policy, axis: Axis, term: engine.Term, replacing: Sequence[engine.Term] = ()
) -> engine.Term:
    """With its names tidied and given once. A name that is new to it must be no other term's."""
    inherited = {name.casefold() for old in replacing for name in (old.label, *old.aliases)}
    taken = _names_in_use(policy, axis)
    names: dict[str, str] = {}
    for name in map(_tidy_name, (term.label, *term.aliases)):
        if name.casefold() in taken and name.casefold() not in inherited:
            raise RefusedError(f"“{name}” is already a name of {taken[name.casefold()]}.")
        names.setdefault(name.casefold(), name)
    label, *aliases = names.values()
    return replace(term, label=label, aliases=tuple(aliases))


def _stored(axis: Axis, term: engine.Term) -> dict[str, Any]:
    links = {ASSUMES[axis][0]: sorted(getattr(term, ASSUMES[axis][0]))} if axis in ASSUMES else {}
    return _columns(axis, term) | links


def _save(axis: Axis, term: engine.Term) -> dict[str, Any]:
    row, _ = TERM_MODELS[axis].objects.update_or_create(key=term.key, defaults=_columns(axis, term))
    if axis in ASSUMES:
        field, other = ASSUMES[axis]
        getattr(row, field).set(TERM_MODELS[other].objects.filter(key__in=getattr(term, field)))
    return _stored(axis, term)


def _assume_instead(axis: Axis, old_keys: Sequence[str], new_key: str) -> None:
    new = TERM_MODELS[axis].objects.get(key=new_key)
    for owner, (field, assumed_axis) in ASSUMES.items():
        if assumed_axis == axis:
            for row in TERM_MODELS[owner].objects.filter(**{f"{field}__key__in": old_keys}):
                getattr(row, field).remove(*TERM_MODELS[axis].objects.filter(key__in=old_keys))
                getattr(row, field).add(new)


def _stop_assuming_retired_terms() -> None:
    """A merged term may stay: the engine reads it as its successor."""
    for owner, (field, axis) in ASSUMES.items():
        terms = TERM_MODELS[axis].objects
        merged = {old for olds in terms.values_list("merged_from", flat=True) for old in olds}
        retired = list(terms.filter(retired=True).exclude(key__in=merged))
        for row in TERM_MODELS[owner].objects.filter(retired=False, **{f"{field}__in": retired}):
            getattr(row, field).remove(*retired)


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


def _free_key(axis: Axis, label: str, taken: set[str]) -> str:
    stem = slugify(label)[: MAX_KEY_LENGTH - 10] or slugify(AXIS_NOUNS[axis])
    key, suffix = stem, 1
    while key in taken:
        suffix += 1
        key = f"{stem}-{suffix}"
    return key
