"""A prior from a row that states its own scope. No database."""

from typing import Any

from pydantic import TypeAdapter

from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Axis
from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME, PriorEntry, prior_faults
from directive.validation import InputError, parse
from intake.office.imports.term_names import name_key, term_named
from priors.logs import guess_outcome

_ENTRY = TypeAdapter(PriorEntry)
_EVERY = "all"


def stated_entry(scope: dict[str, Any], reference: str, policy: Policy) -> tuple[PriorEntry, list[str]]:
    """The prior, and the columns that were empty and had to be assumed, which make it unverified."""
    unlisted = unknown_matters(scope, policy)
    subjects = [*scope.get("subjects", []), *unlisted]
    listed = [name for name in scope.get("matters", []) if name not in unlisted]
    assumed = [name for name in (*AXES[bool(subjects) :], "search_cutoff", "status") if not scope.get(name)]
    values = scope | {axis: _keys(scope.get(axis, []), axis, policy) for axis in AXES[1:]}
    values |= {
        "matters": _keys(listed, "matters", policy) if listed or not subjects else [],
        "subjects": subjects,
        "id": reference,
        "status": _status(scope.get("status", ""), policy),
        "restricted": [name_key(reason).replace(" ", "_") for reason in scope.get("restricted", [])],
    }
    for name in ("window_from", "window_to", "produced_on"):
        if name not in scope:
            raise InputError(f"{name}: it is empty")
    values.setdefault("search_cutoff", min(scope["window_to"], scope["produced_on"]))
    if assumed and "unverified" not in values["restricted"]:
        values["restricted"].append("unverified")
    if scope.get("narrowed_to") and "narrowed" not in values["restricted"]:
        values["restricted"].append("narrowed")
    entry = parse(_ENTRY, values)
    for field, cause in prior_faults(entry, policy):
        raise InputError(f"{field}: {cause}")
    return entry, assumed


def unknown_matters(scope: dict[str, Any], policy: Policy) -> list[str]:
    named = scope.get("matters", [])
    return [name for name in named if name != UNKNOWN_MATTER and not term_named(policy, "matters", name)]


def _keys(names: list[str], axis: Axis, policy: Policy) -> list[str]:
    if axis == "matters" and names in ([], [UNKNOWN_MATTER]):
        return [UNKNOWN_MATTER]
    if axis != "matters" and [name.casefold() for name in names] in ([], [_EVERY]):
        return [term.key for term in policy.in_use[axis]]
    keys = []
    for name in names:
        if not (key := term_named(policy, axis, name)):
            raise InputError(
                f"{axis}: no one {AXIS_NOUNS[axis]} is called {name[:80]!r}; add it, then import again"
            )
        keys.append(key)
    return list(dict.fromkeys(keys))


def _status(words: str, policy: Policy) -> str:
    known = {name_key(status): status for status in (*policy.release_status, UNKNOWN_OUTCOME)}
    if not words:
        return UNKNOWN_OUTCOME
    return known.get(name_key(words)) or policy.outcome_for(guess_outcome(words).value) or words
