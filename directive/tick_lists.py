"""Which terms a form offers to be ticked. An office's matters may be too many, and are then found by name."""

from directive.engine.policy import Policy
from directive.engine.scope import Axis

MOST_MATTERS_LISTED = 30


def lists_every_matter(policy: Policy) -> bool:
    return len(policy.in_use["matters"]) <= MOST_MATTERS_LISTED


def keys_listed(policy: Policy, axis: Axis) -> list[str]:
    return (
        [term.key for term in policy.in_use[axis]] if axis != "matters" or lists_every_matter(policy) else []
    )
