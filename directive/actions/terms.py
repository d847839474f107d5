"""Add, rename, retire, restore and merge the terms of the vocabularies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from directive import wording
from directive.actions.revising import put_in_force
from directive.actions.term_rows import (
    as_stored,
    assume_instead,
    columns_of,
    link_defaults,
    save_term,
)
from directive.engine import policy as engine
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.in_force import in_force
from directive.models import (
    TERM_MODELS,
    Custodian,
    Matter,
    Revision,
)
from directive.naming import free_key, names_in_use, tidy_name, with_free_names
from directive.policy_json import MAX_LABEL_LENGTH
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError


@writing()
def add_matters(
    labels: Iterable[str],
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    custodians: Mapping[str, str] | None = None,
    actor: User | None,
) -> list[str]:
    """Name new sites or companies, and return their keys. Officers may: they meet new ones daily.

    `custodians` names the one that holds a matter's records, which is added if the office lacks it.
    """
    require(actor, Role.ADMIN if custodians else Role.OFFICER)
    policy = in_force().policy
    known, keys = names_in_use(policy, "matters"), set(policy.terms["matters"])
    holders = _custodians_named(policy, (custodians or {}).values())
    matters = []
    for given in labels:
        label, *others = map(tidy_name, (given, *(aliases or {}).get(given, ())))
        for name in (label, *others):
            if name.casefold() in known:
                raise RefusedError(f"“{name}” is already a name of {known[name.casefold()]}.")
            known[name.casefold()] = label
        key = free_key("matters", label, keys)
        keys.add(key)
        own = (holders[custodians[given]],) if custodians and given in custodians else ()
        matters.append(engine.Term(key, label, aliases=tuple(others), default_custodians=own))
    if matters:
        Matter.objects.bulk_create((Matter(**columns_of("matters", term)) for term in matters), 500)
        link_defaults("matters", matters)
        what = f"{len(matters):,} matters" if len(matters) > 1 else f"the matter “{matters[0].label}”"
        put_in_force(f"Added {what}", actor, after={term.key: term.label for term in matters})
    return [term.key for term in matters]


def _custodians_named(policy: engine.Policy, names: Iterable[str]) -> dict[str, str]:
    """The key for each name."""
    in_use, taken = policy.in_use["custodians"], set(policy.terms["custodians"])
    keys = {name.casefold(): term.key for term in in_use for name in (term.label, *term.aliases)}
    found = {}
    for name in names:
        label = tidy_name(name)
        if label.casefold() not in keys:
            key = keys[label.casefold()] = free_key("custodians", label, taken)
            taken.add(key)
            Custodian.objects.create(key=key, label=label)
        found[name] = keys[label.casefold()]
    return found


@writing()
def add_alias(axis: Axis, key: str, alias: str, *, actor: User | None) -> None:
    require(actor, Role.OFFICER)
    alias = tidy_name(alias)
    term = TERM_MODELS[axis].objects.filter(key=key).first()
    if term is None:
        raise RefusedError(f"The office has no {AXIS_NOUNS[axis]} {key!r}.")
    if owner := names_in_use(in_force().policy, axis).get(alias.casefold()):
        raise RefusedError(f"“{alias}” is already a name of {owner}.")
    before, term.aliases = term.aliases, [*term.aliases, alias]
    term.save(update_fields=["aliases"])
    put_in_force(f"Added “{alias}” as a name of {term.label}", actor, before, term.aliases)


@writing()
def add_term(axis: Axis, term: engine.Term, *, actor: User | None) -> Revision:
    """Its key is made from its label. No earlier prior covers it."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    term = with_free_names(policy, axis, term)
    term = replace(term, key=free_key(axis, term.label, set(policy.terms[axis])))
    return put_in_force(f"Added the {AXIS_NOUNS[axis]} “{term.label}”", actor, after=save_term(axis, term))


@writing()
def change_term(axis: Axis, term: engine.Term, *, actor: User | None) -> Revision:
    """The key stays, so priors and readings mean what they did. A former label remains as another name."""
    require(actor, Role.ADMIN)
    policy = in_force().policy
    old = _in_use(policy, axis, term.key)
    term = replace(term, aliases=(*term.aliases, old.label), merged_from=old.merged_from, retired=False)
    term = with_free_names(policy, axis, term, replacing=[old])
    if as_stored(axis, term) == as_stored(axis, old):
        raise RefusedError("Nothing was changed.")
    what = f"the {AXIS_NOUNS[axis]} “{old.label}”"
    note = f"Changed {what}" if term.label == old.label else f"Renamed {what} as “{term.label}”"
    return put_in_force(note, actor, as_stored(axis, old), save_term(axis, term))


@writing()
def retire_term(axis: Axis, key: str, *, actor: User | None) -> Revision:
    """Priors and past readings keep it; it is no longer read into a request, or assumed."""
    require(actor, Role.ADMIN)
    term = _in_use(policy := in_force().policy, axis, key)
    _keep_default_matter(policy, axis, [term])
    TERM_MODELS[axis].objects.filter(key=key).update(retired=True)
    return put_in_force(f"Retired the {AXIS_NOUNS[axis]} “{term.label}”", actor, after={axis: key})


@writing()
def restore_term(axis: Axis, key: str, *, actor: User | None) -> Revision:
    require(actor, Role.ADMIN)
    policy = in_force().policy
    term = policy.terms[axis].get(key)
    if term is None or not term.retired or policy.successor(axis, key) != key:
        raise RefusedError(f"Only a {AXIS_NOUNS[axis]} that was retired, and not merged, can be restored.")
    save_term(axis, with_free_names(policy, axis, replace(term, retired=False)))
    return put_in_force(f"Restored the {AXIS_NOUNS[axis]} “{term.label}”", actor, after={axis: key})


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
        key=free_key(axis, label, set(policy.terms[axis])),
        label=label,
        description=" ".join(dict.fromkeys(part.description for part in parts if part.description)),
        aliases=tuple(name for part in parts for name in (part.label, *part.aliases)),
        default_topics=assumed([part.default_topics for part in parts]),
        default_custodians=assumed([part.default_custodians for part in parts]),
        merged_from=tuple(part.key for part in parts),
    )
    after = save_term(axis, merged := with_free_names(policy, axis, merged, replacing=parts))
    TERM_MODELS[axis].objects.filter(key__in=keys).update(retired=True)
    # Under the same name, a part's priors would read as searches of the whole.
    for part in parts:
        if part.label.casefold() == merged.label.casefold():
            earlier = f"{part.label[: MAX_LABEL_LENGTH - 20]} (before the merger)"
            TERM_MODELS[axis].objects.filter(key=part.key).update(label=earlier)
    assume_instead(axis, keys, merged.key)
    names = wording.listed((f"“{part.label}”" for part in parts), most=5)
    return put_in_force(f"Merged {names} into “{merged.label}”", actor, after=after)


def _in_use(policy: engine.Policy, axis: Axis, key: str) -> engine.Term:
    term = policy.terms[axis].get(key)
    if term is None or term.retired or policy.successor(axis, key) != key:
        raise RefusedError(f"“{policy.label(axis, key)}” is not a {AXIS_NOUNS[axis]} in use.")
    return term


def _keep_default_matter(policy: engine.Policy, axis: Axis, terms: list[engine.Term]) -> None:
    if axis == "matters" and any(term.key == policy.default_matter for term in terms):
        label = policy.label(axis, policy.default_matter)
        raise RefusedError(f"“{label}” stands for requests that name no matter, so it must stay as it is.")
