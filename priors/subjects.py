"""Subjects that have become matters.

A prior gains the matter and keeps the subject. So it holds the same records under either name, for the
requests read before the change and for those read since.
"""

from collections.abc import Mapping
from functools import lru_cache

from directive.engine.names import Name, names
from directive.engine.policy import Policy, Term
from directive.priors_json import PriorEntry
from priors.models import Subject, name_digest

_KEYS_AT_ONCE = 5000


@lru_cache(maxsize=2)
def matters_by_name(policy: Policy) -> Mapping[Name, str]:
    """Not a name that fits two matters, nor one inherited in a merger: that means only a part."""
    found: dict[Name, str] = {}
    for term in policy.in_use["matters"]:
        parts = (policy.terms["matters"][key] for key in term.merged_from)
        for name in names_of(term).difference(*map(names_of, parts)):
            found[name] = "" if name in found else term.key
    return {name: key for name, key in found.items() if key}


def names_of(term: Term) -> frozenset[Name]:
    return names((term.label, *term.aliases))


def with_joined_matters(entry: PriorEntry, policy: Policy) -> PriorEntry:
    joined = (matters_by_name(policy).get(name) for name in sorted(names(entry.subjects)))
    added = [key for key in dict.fromkeys(joined) if key and key not in entry.matters]
    return entry.model_copy(update={"matters": [*entry.matters, *added]}) if added else entry


def newly_joined(policy: Policy) -> list[Subject]:
    """Those whose name is now a matter's."""
    digests = [name_digest(name) for name in matters_by_name(policy)]
    return [
        subject
        for start in range(0, len(digests), _KEYS_AT_ONCE)
        for subject in Subject.objects.filter(pk__in=digests[start : start + _KEYS_AT_ONCE], matter="")
    ]


def parted(policy: Policy) -> list[Subject]:
    """Those whose name has been taken off the matter that they were joined to."""
    joined, terms = Subject.objects.exclude(matter=""), policy.terms["matters"]
    return [subject for subject in joined if Name.of(subject.name) not in names_of(terms[subject.matter])]
