"""The names and the key that a term may take."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.text import slugify

from directive.engine import policy as engine
from directive.engine.scope import AXIS_NOUNS, Axis
from directive.policy_json import MAX_KEY_LENGTH, MAX_LABEL_LENGTH
from foia.refusal import RefusedError


def with_free_names(
    policy: engine.Policy, axis: Axis, term: engine.Term, replacing: Sequence[engine.Term] = ()
) -> engine.Term:
    """With its names tidied and given once. A name that is new to it must be no other term's."""
    inherited = {name.casefold() for old in replacing for name in (old.label, *old.aliases)}
    taken = names_in_use(policy, axis)
    names: dict[str, str] = {}
    for name in map(tidy_name, (term.label, *term.aliases)):
        if name.casefold() in taken and name.casefold() not in inherited:
            raise RefusedError(f"“{name}” is already a name of {taken[name.casefold()]}.")
        names.setdefault(name.casefold(), name)
    label, *aliases = names.values()
    return replace(term, label=label, aliases=tuple(aliases))


def names_in_use(policy: engine.Policy, axis: Axis) -> dict[str, str]:
    return {
        name.casefold(): term.label for term in policy.in_use[axis] for name in (term.label, *term.aliases)
    }


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_LABEL_LENGTH:
        raise RefusedError(f"A name needs 1 to {MAX_LABEL_LENGTH} characters.")
    return name


def free_key(axis: Axis, label: str, taken: set[str]) -> str:
    stem = slugify(label)[: MAX_KEY_LENGTH - 10] or slugify(AXIS_NOUNS[axis])
    key, suffix = stem, 1
    while key in taken:
        suffix += 1
        key = f"{stem}-{suffix}"
    return key
