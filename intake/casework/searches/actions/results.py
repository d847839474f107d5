"""Record what a custodian's search came to."""

from dataclasses import asdict, dataclass, replace
from datetime import date
from decimal import Decimal

from django.utils import timezone

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches import scopes
from intake.casework.searches.actions.shared_steps import custodian_of
from intake.casework.searches.models import OWN, Search, SearchState


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    found: bool
    searched: str
    cutoff: date
    # What it was limited to. Empty if the officer says that all of its scope was searched.
    narrowed_to: str
    # The officer says that this is the whole and finished record of its numbered documents.
    complete: bool = False
    pages: int | None = None
    hours: Decimal | None = None
    location: str = ""


@writing()
def record_result(search: Search, shown: str, result: SearchResult, *, actor: User) -> None:
    """`shown` is the token of the search that the officer saw. Recording again corrects the result."""
    require_move(search.case, Move.SEARCH, actor)
    search.refresh_from_db()
    if search.state not in OWN or search.token != shown:
        raise RefusedError("This search was changed or cancelled while the page was open. Look at it again.")
    narrowed_to = _narrowed_to(search, result)
    _check(search, replace(result, narrowed_to=narrowed_to))
    assumed = [one.token for one in scopes.assumptions(search, in_force().policy)]
    after = asdict(result) | {"confirmed": assumed, "narrowed_to": narrowed_to}
    before = {field: getattr(search, field) for field in after} if search.state == SearchState.DONE else None
    search.update(state=SearchState.DONE, recorded_by=actor, recorded_at=timezone.now(), **after)
    summary = (
        f"{'Corrected' if before else 'Recorded'} the search of {custodian_of(search)}: "
        f"{'records found' if result.found else 'nothing found'}, to {wording.day(result.cutoff)}"
    )
    search.case.audit(
        "case.searched", summary, actor=actor, before=before, after=after | {"search": search.pk}
    )


def _narrowed_to(search: Search, result: SearchResult) -> str:
    """The request's own limiting words stay, whatever the officer adds."""
    typed = " ".join(result.narrowed_to.split())
    kept = [limit for limit in search.limits if limit not in typed] if search.starts_narrowed else []
    return "; ".join(filter(None, [*kept, typed]))


def _check(search: Search, result: SearchResult) -> None:
    first = search.period.first
    if not result.searched.strip():
        raise RefusedError("Say what was searched.")
    if not first <= result.cutoff <= in_force().today():
        raise RefusedError(
            f"The cut-off must be from the start of the period, {wording.day(first)}, to today."
        )
    if result.pages and not result.found:
        raise RefusedError("A search that found nothing has no pages.")
    if result.complete and not (
        scopes.may_be_whole_record(search) and result.found and not result.narrowed_to
    ):
        raise RefusedError(
            "Only a numbered record that was found, and searched in full, can be the whole record."
        )
    if result.complete and result.cutoff < search.period.last:
        raise RefusedError(
            f"A search that stops before {wording.day(search.period.last)} cannot be the whole record."
        )
    if result.hours and result.hours < 0:
        raise RefusedError("The hours cannot be negative.")
