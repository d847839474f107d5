"""Every change to the directive ends in a new revision."""

from directive.actions.revising import adopt, change_rules, revise, set_clock
from directive.actions.terms import (
    add_alias,
    add_matters,
    add_term,
    change_term,
    merge_terms,
    restore_term,
    retire_term,
)

__all__ = [
    "add_alias",
    "add_matters",
    "add_term",
    "adopt",
    "change_rules",
    "change_term",
    "merge_terms",
    "restore_term",
    "retire_term",
    "revise",
    "set_clock",
]
