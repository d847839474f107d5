"""Steps that the other actions share. Each runs inside its caller's transaction."""

from collections.abc import Sequence

from directive.engine.scope import Box
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, Decision, State
from intake.casework.searches import scopes
from intake.casework.searches.models import Search, SearchMatter


def require_in_progress(case: Case, actor: User) -> None:
    require(actor, Role.OFFICER)
    case.refresh_from_db()
    if case.state == State.CLOSED:
        raise RefusedError(f"{case} has been closed. Reopen it first.")
    if case.state != State.DECIDED:
        raise RefusedError(f"{case} has no decision in effect to search or release by.")


def add_search(decision: Decision, custodian: str, scope: Sequence[Box]) -> Search:
    search = Search(case=decision.case, decision=decision, custodian=custodian)
    set_scope(search, scope)
    return search


def set_scope(search: Search, scope: Sequence[Box]) -> None:
    """Keeps the limiting words and the index in step."""
    search.scope = scopes.as_json(scope)
    search.limits = scopes.limits_on(scope, scopes.proposal_of(search), in_force().policy)
    search.save()
    search.matters.all().delete()
    matters = {key for box in scope for key in box.cells.matters}
    SearchMatter.objects.bulk_create((SearchMatter(search=search, key=key) for key in sorted(matters)), 1000)


def custodian_of(search: Search) -> str:
    return in_force().policy.label("custodians", search.custodian)
