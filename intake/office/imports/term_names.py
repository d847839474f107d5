"""Find an office's terms by the names that a log gives them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from directive.engine.policy import Policy
from directive.engine.scope import Axis
from priors.logs.cells import plain_words

MAX_NAME_LENGTH = 200


def name_key(name: str) -> str:
    return plain_words(name).removeprefix("the ")[:MAX_NAME_LENGTH]


@lru_cache(maxsize=8)
def terms_by_name(policy: Policy, axis: Axis) -> Mapping[str, set[str]]:
    """The keys of the terms in use that answer to each name."""
    found: dict[str, set[str]] = defaultdict(set)
    for term in policy.in_use[axis]:
        for name in (term.key, term.label, *term.aliases):
            found[name_key(name)].add(term.key)
    return {name: keys for name, keys in found.items() if name}


def term_named(policy: Policy, axis: Axis, name: str) -> str | None:
    """None if no term has the name, or several have."""
    if name in policy.terms[axis]:
        return name
    keys = terms_by_name(policy, axis).get(name_key(name), set())
    return next(iter(keys)) if len(keys) == 1 else None
