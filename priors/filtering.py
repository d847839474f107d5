"""Narrow the list of priors by words, matter, subject, outcome and restriction."""

from collections.abc import Iterable, Mapping

from django.db.models import Exists, OuterRef, Q, QuerySet

from directive.engine.names import Name, fold
from directive.engine.policy import Policy
from directive.engine.reuse import RESTRICTIONS
from directive.engine.scope import AXES, NAME_LISTS
from foia.ui.searching import search_terms, with_every_word
from priors.models import Coverage, Prior, name_digest
from priors.subjects import matters_by_name, names_of

# A word that is in the names of more terms than this says little about which is meant.
MOST_TERMS = 200


def filtered(priors: QuerySet[Prior], asked: Mapping[str, str], policy: Policy) -> QuerySet[Prior]:
    if words := asked.get("q", "").strip():
        priors = with_words(priors, words, policy)
    if outcome := asked.get("outcome"):
        priors = priors.filter(production__status=outcome)
    if (reason := asked.get("restricted", "")) in RESTRICTIONS:
        priors = priors.filter(production__restricted__icontains=reason)
    if subject := asked.get("subject"):
        priors = priors.filter(listed_subjects=subject)
    if named := asked.get("matter", "").strip():
        priors = priors.filter(_on_sites(_sites_called(named, policy)))
    return priors


def with_words(priors: QuerySet[Prior], words: str, policy: Policy) -> QuerySet[Prior]:
    """Each word is in its text, its names or the name of one of its terms; or all are one of its names."""
    itself = Prior.with_unpublished.filter(pk=OuterRef("pk"))
    each = priors
    for term in search_terms(words):
        singular = term.removesuffix("s") if len(term) > 4 else term
        in_text = with_every_word(itself, f'"{singular}"', ["reference", "subject", *NAME_LISTS])
        each = each.filter(Exists(in_text) | _has_term_named(fold(singular), policy))
    digest = name_digest(Name.of(words))
    by_selector = Coverage.objects.exclude(selector="").filter(selector=digest).values("prior_id")
    return each | priors.filter(Q(pk__in=by_selector) | _on_sites([digest]))


def matter_key(named: str, policy: Policy) -> str:
    """From a key or a name. Empty if it is neither."""
    return named if named in policy.terms["matters"] else matters_by_name(policy).get(Name.of(named), "")


def _sites_called(named: str, policy: Policy) -> list[str]:
    if key := matter_key(named, policy):
        return [*policy.lineage("matters", key), *map(name_digest, names_of(policy.terms["matters"][key]))]
    return [name_digest(Name.of(named))]


def _on_sites(sites: Iterable[str]) -> Q:
    return Q(pk__in=Coverage.objects.filter(matter__in=sites).values("prior_id"))


def _has_term_named(word: str, policy: Policy) -> Q:
    found = Q(pk__in=[])
    for axis in AXES if word else ():
        keys = [key for key, term in policy.terms[axis].items() if word in term.label.casefold()]
        if axis == "matters":
            found |= _on_sites(keys[:MOST_TERMS])
            continue
        for key in keys[:MOST_TERMS]:
            # Only where it lists three at most: a search of every topic is about none in particular.
            found |= Q(**{f"{axis}__icontains": f'"{key}"', f"{axis}__3__isnull": True})
    return found
