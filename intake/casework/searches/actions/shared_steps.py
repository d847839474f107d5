"""Steps that the other actions share. Each runs inside its caller's transaction."""

from collections.abc import Sequence

from directive.engine.scope import Box
from directive.in_force import in_force
from intake.casework.cases.models import Decision
from intake.casework.searches import scopes
from intake.casework.searches.models import Search, SearchMatter
from priors.models import name_digest


def add_search(decision: Decision, custodian: str, scope: Sequence[Box]) -> Search:
    search = Search(case=decision.case, decision=decision, custodian=custodian)
    set_scope(search, scope)
    return search


def set_scope(search: Search, scope: Sequence[Box]) -> None:
    """Keeps the limiting words and the index in step."""
    search.scope = scopes.as_json(scope)
    search.limits = scopes.limits_on(scope, search.decision, in_force().policy)
    search.save()
    search.matters.all().delete()
    matters = {key for box in scope for key in (*box.cells.matters, *map(name_digest, box.cells.subjects))}
    SearchMatter.objects.bulk_create((SearchMatter(search=search, key=key) for key in sorted(matters)), 1000)


def custodian_of(search: Search) -> str:
    return in_force().policy.label("custodians", search.custodian)
