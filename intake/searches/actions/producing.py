"""Write a finished search into the log: one production, with a prior for each box that it vouches for."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import Box
from directive.folder import PriorEntry
from foia.accounts.models import Role, User
from intake.cases.models import Case
from intake.searches import scopes
from intake.searches.models import AppealResult, Closing, Origin, ProductionFile, ReleasedFile, Search
from priors.actions import add_production, lift, restrict
from priors.models import Prior, Production


def produce(closing: Closing, search: Search, outcome: str, policy: Policy, actor: User) -> Production | None:
    """None if nothing that was searched can be vouched for. Runs inside the closing's transaction."""
    scope = scopes.vouched_for(search)
    if not scope:
        return None
    released = ReleasedFile.objects.filter(case_file__search=search, withdrawal=None)
    files = sorted(set(released.values_list("name", "checksum", "size")))
    facts = {
        "search_cutoff": search.cutoff,
        "status": outcome,
        "pages": search.pages,
        "narrowed_to": search.narrowed_to,
        "location": search.location,
        "restricted": _restrictions(closing, search),
    }
    digest = hashlib.sha256(repr((scopes.as_json(scope), facts, files)).encode()).hexdigest()
    earlier = search.origins.last()
    if earlier and earlier.digest == digest:
        production = earlier.production
        lift(production, "reopened", actor=actor, role=Role.OFFICER)
    else:
        facts["produced_on"] = closing.closed_on
        if earlier and _is_the_same_search(earlier.production, search, outcome):
            facts["produced_on"] = earlier.production.produced_on
        entries = [
            PriorEntry.model_validate(
                {"id": reference, "subject": _subject(box, policy)} | box.as_json() | facts
            )
            for box, reference in zip(scope, _free_references(closing.case), strict=False)
        ]
        production = add_production(entries, actor=actor, role=Role.OFFICER)[0].production
        ProductionFile.objects.bulk_create(
            ProductionFile(production=production, name=name, checksum=checksum, size=size)
            for name, checksum, size in files
        )
    for appeal in closing.case.appeals.filter(result=AppealResult.PENDING):
        appeal.productions.add(production)
        restrict(production, "under_appeal", actor=actor)
    Origin.objects.create(closing=closing, search=search, production=production, digest=digest)
    return production


def _restrictions(closing: Closing, search: Search) -> Sequence[str]:
    applies = {
        "requester_only": bool(search.found) and not closing.fit_for_anyone,
        "narrowed": bool(search.narrowed_to),
    }
    return [reason for reason in applies if applies[reason]]


def _is_the_same_search(production: Production, search: Search, outcome: str) -> bool:
    """Correcting a file or a detail must not restart the reuse window."""
    return production.status == outcome and production.priors.filter(search_cutoff=search.cutoff).exists()


def _free_references(case: Case) -> Iterator[str]:
    references = (f"{case.reference}-{number}" for number in count(1))
    return (one for one in references if not Prior.with_unpublished.filter(reference=one).exists())


def _subject(box: Box, policy: Policy) -> str:
    """From the scope alone, since a case's own subject may name its requester."""
    matters = wording.terms(policy, "matters", box.cells.matters, 3)
    topics = wording.terms(policy, "topics", box.cells.topics, 3)
    return f"{matters}: {topics} ({wording.terms(policy, 'record_types', box.cells.record_types, 3)})"
