"""Which past decisions a change could have touched, so that only those are worked out again."""

import hashlib
import json
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from directive.engine.scope import AXES
from directive.models import Revision
from intake.casework.cases.models import Basis, Decision
from intake.casework.searches.models import Search
from priors.models import Prior

_FILL_RULES = ("default_lookback_years", "records_begin", "default_matter")
_TERM_RULES = ("key", "retired", "merged_from", "default_topics", "default_custodians")


class EngineRules(NamedTuple):
    """Digests of the parts of a revision that the engine reads. A new alias or holiday changes neither."""

    filling: str
    reuse: str


def past_decisions() -> QuerySet[Decision]:
    """Those with a disposition that took effect, or still may."""
    stands = Q(waits_because="") | Q(verdict__upheld=True) | Q(case__decision=F("pk"))
    return Decision.objects.exclude(disposition="").filter(stands)


def rests_on(priors: QuerySet[Prior]) -> Q:
    """One of these touched its request, was sent by override, or later answered one of its searches."""
    bases = Basis.objects.filter(prior__in=priors).values("decision")
    return Q(pk__in=bases) | Q(pk__in=Search.objects.filter(covered_by__in=priors).values("decision"))


def rests_on_any_prior() -> Q:
    answered = Search.objects.filter(covered_by__isnull=False).values("decision")
    return Q(pk__in=Basis.objects.values("decision")) | Q(pk__in=answered)


def overtaken() -> Q:
    """A prior that it rests on, or a rule that the engine reads, is no longer as it was."""
    rules = {one[0]: _rules_of(*one) for one in Revision.objects.values_list("number", "token")}
    now = rules[max(rules)]
    filled_otherwise = [number for number, then in rules.items() if then.filling != now.filling]
    reused_otherwise = [number for number, then in rules.items() if then.reuse != now.reuse]
    return (
        Q(pk__in=Basis.objects.filter(version__lt=F("prior__version")).values("decision"))
        | Q(pk__in=Search.objects.filter(covered_by__version__gt=1).values("decision"))
        | Q(proposal__revision__in=filled_otherwise)
        | (Q(proposal__revision__in=reused_otherwise) & rests_on_any_prior())
    )


def engine_rules() -> EngineRules:
    return _rules_of(*Revision.objects.values_list("number", "token").latest("number"))


@lru_cache(maxsize=50_000)
def _rules_of(number: int, token: UUID) -> EngineRules:
    rules = Revision.objects.get(pk=number).rules
    terms = [[term.get(name) or None for name in _TERM_RULES] for axis in AXES for term in rules[axis]]
    parts = (
        [[rules[name] for name in _FILL_RULES], terms],
        [rules["reuse"], rules.get("outcome_meanings", {})],
    )
    return EngineRules(
        *(hashlib.sha256(json.dumps(one, sort_keys=True).encode()).hexdigest() for one in parts)
    )
