"""Write a finished search into the log: one production, with a prior for each box that it vouches for."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Q

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import Box
from directive.priors_json import PriorEntry
from foia.accounts.models import Role, User
from intake.casework.cases.models import Case
from intake.casework.identity.status import is_for_own_records
from intake.casework.searches import scopes
from intake.casework.searches.bundle import Member
from intake.casework.searches.models import (
    Appeal,
    AppealSubject,
    Closing,
    Origin,
    ProductionFile,
    ReleasedFile,
    Search,
)
from priors.actions import add_production, lift, restrict
from priors.models import Prior, Production


def produce(closing: Closing, search: Search, outcome: str, policy: Policy, actor: User) -> Production | None:
    """None if nothing that was searched can be vouched for. Runs inside the closing's transaction."""
    scope = scopes.vouched_for(search)
    if not scope:
        return None
    released = ReleasedFile.objects.filter(case_file__search=search, withdrawal=None)
    files = sorted(set(map(Member._make, released.values_list("name", "checksum", "size"))))
    restricted = _restrictions(closing, search)
    facts: dict[str, Any] = {
        "search_cutoff": search.cutoff,
        "status": outcome,
        "pages": search.pages,
        "narrowed_to": search.narrowed_to,
        "location": search.location,
        "restricted": restricted,
    }
    boxes = [box.as_json() | _completeness(box, search) for box in scope]
    digest = hashlib.sha256(json.dumps([boxes, facts, files], default=str).encode()).hexdigest()
    earlier = search.origins.last()
    if earlier and earlier.digest == digest:
        production = earlier.production
        lift(production, "reopened", actor=actor, role=Role.OFFICER)
    else:
        facts["produced_on"] = closing.closed_on
        if earlier:
            facts |= _inherited(earlier, facts, files)
        entries = [
            PriorEntry.model_validate({"id": reference, "subject": _subject(box, policy)} | stated | facts)
            for box, stated, reference in zip(scope, boxes, _free_references(closing.case), strict=False)
        ]
        production = add_production(entries, actor=actor, role=Role.OFFICER)[0].production
        ProductionFile.objects.bulk_create(
            ProductionFile(production=production, **file._asdict()) for file in files
        )
    bearing = Q(case=closing.case, against=AppealSubject.RESPONSE) | Q(productions__origins__search=search)
    for appeal in Appeal.objects.pending().filter(bearing).distinct():
        appeal.productions.add(production)
        restrict(production, "under_appeal", actor=actor)
    Origin.objects.create(
        closing=closing, search=search, production=production, digest=digest, restricted=restricted
    )
    return production


def restrict_replaced(closing: Closing, actor: User) -> None:
    """What the case produced before it was reopened may already be on its way to someone else."""
    if closing.fit_for_anyone is False:
        produced = Production.objects.filter(origins__closing__case=closing.case)
        for production in produced.exclude(pk__in=closing.origins.values("production")).distinct():
            restrict(production, "requester_only", actor=actor)


def _completeness(box: Box, search: Search) -> dict[str, bool]:
    """Left out unless true, so that a search closed by 0.1.0 keeps its digest."""
    return {"complete": True} if search.complete and box.cells.documents else {}


def _restrictions(closing: Closing, search: Search) -> list[str]:
    # That nothing is held on this requester is their affair, and is no answer to anybody else.
    is_telling = bool(search.found) or is_for_own_records(closing.case)
    applies = {
        "requester_only": is_telling and not closing.fit_for_anyone,
        "narrowed": bool(search.narrowed_to),
    }
    return [reason for reason in applies if applies[reason]]


def _inherited(earlier: Origin, facts: Mapping[str, Any], files: Sequence[Member]) -> dict[str, Any]:
    """Closing again must neither shed a restriction that was added since, nor restart the reuse window."""
    old = earlier.production
    spent = {"reopened", *earlier.restricted}
    if {file.checksum for file in files} != {file.checksum for file in old.files.all()}:
        spent |= {"recalled", "under_appeal"}
    kept = [reason for reason in old.restricted if reason not in spent]
    is_same_search = (
        old.status == facts["status"] and old.priors.filter(search_cutoff=facts["search_cutoff"]).exists()
    )
    return {
        "restricted": list(dict.fromkeys([*facts["restricted"], *kept])),
        "produced_on": old.produced_on if is_same_search else facts["produced_on"],
    }


def _free_references(case: Case) -> Iterator[str]:
    references = (f"{case.reference}-{number}" for number in count(1))
    return (one for one in references if not Prior.with_unpublished.called([one]).exists())


def _subject(box: Box, policy: Policy) -> str:
    """From the scope alone, since a case's own subject may name its requester."""
    kinds, topics = (
        wording.terms(policy, axis, box.cells.on(axis), 3) for axis in ("record_types", "topics")
    )
    records = " ".join((kinds, *wording.selectors(box.cells)))
    return f"{wording.sites(policy, box.cells, 3)}: {topics} ({records})"
