"""Let one case's search answer another's. Each case keeps its own clock and its own reply."""

from directive import wording
from directive.engine import boxes
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches.actions.shared_steps import (
    add_search,
    custodian_of,
    set_scope,
)
from intake.casework.searches.models import Search, SearchState
from intake.casework.searches.overlaps import Cover, cover, overlap_of


@writing()
def wait_for(search: Search, other: Search, *, actor: User) -> Search:
    """The search that now waits. What the other does not share stays a search to do."""
    require_move(search.case, Move.SEARCH, actor)
    search.refresh_from_db()
    overlap = overlap_of(search, Search.objects.get(pk=other.pk))
    if bar := overlap.bar_to_waiting:
        raise RefusedError(bar)
    waiting = search
    if rest := boxes.subtract(search.boxes, overlap.shared):
        set_scope(search, rest)
        waiting = add_search(search.decision, search.custodian, overlap.shared)
    waiting.update(state=SearchState.WAITING, waits_for=other)
    what = f"search of {custodian_of(search)}"
    search.case.audit("case.search_waits", f"Waits for {other.case}'s {what}", actor=actor)
    other.case.audit("case.search_awaited", f"{search.case} waits for this case's {what}", actor=actor)
    return waiting


@writing()
def stop_waiting(search: Search, *, actor: User) -> None:
    require_move(search.case, Move.SEARCH, actor)
    search.refresh_from_db()
    if search.state != SearchState.WAITING:
        raise RefusedError("That search is not waiting.")
    _resume(search)
    summary = f"Stopped waiting, to search {custodian_of(search)} itself"
    search.case.audit("case.search_resumed", summary, actor=actor)


@writing()
def use_log(search: Search, *, actor: User) -> None:
    """For a search that a production made since the decision can answer, in whole or in part."""
    require_move(search.case, Move.SEARCH, actor)
    search.refresh_from_db()
    found = cover(search, in_force().policy)
    if search.state != SearchState.PENDING or not found.priors:
        raise RefusedError("Nothing in the log can answer that search now.")
    _take(search, found, actor)
    for waiter in search.waiters.filter(state=SearchState.WAITING):
        _settle(waiter)


@writing()
def settle_waiters(case: Case) -> None:
    """The case has closed, or given up its searches. Those who waited get only what is reusable."""
    for waiter in Search.objects.filter(waits_for__case=case, state=SearchState.WAITING):
        _settle(waiter)


@writing()
def end_waits(case: Case) -> None:
    """For a case that closes unanswered."""
    for search in case.searches.filter(state=SearchState.WAITING):
        _resume(search)


def _settle(search: Search) -> None:
    assert search.waits_for is not None
    found = cover(search, in_force().policy)
    if found.priors:
        _take(search, found, None)
        return
    cause = (
        f"The desk is too unsure of the request to send {search.waits_for.case}'s records on"
        if found.is_in_doubt
        else f"{search.waits_for.case} left nothing reusable"
    )
    summary = f"{cause}, so {custodian_of(search)} must be searched"
    _resume(search)
    search.case.audit("case.search_resumed", summary, actor=None)


def _take(search: Search, found: Cover, actor: User | None) -> None:
    answered = search
    if found.left:
        answered = add_search(search.decision, search.custodian, boxes.subtract(search.boxes, found.left))
    # First, or what is left would join it as the custodian's other search to do.
    answered.update(state=SearchState.COVERED)
    if found.left:
        set_scope(search, found.left)
        _resume(search)
    answered.covered_by.set(found.priors)
    references = [prior.reference for prior in found.priors]
    extent = "Part of the" if found.left else "The"
    summary = f"{extent} search of {custodian_of(search)} is answered by {wording.listed(references, 5)}"
    search.case.audit("case.search_covered", summary, actor=actor, after={"reused": references})


def _resume(search: Search) -> None:
    """A custodian gets one order, so this joins any other that is still to do."""
    siblings = search.case.searches.filter(custodian=search.custodian, state=SearchState.PENDING)
    if sibling := siblings.exclude(pk=search.pk).first():
        set_scope(sibling, boxes.merge([*sibling.boxes, *search.boxes]))
        search.files.update(search=sibling)
        search.update(state=SearchState.CANCELLED, waits_for=None)
    else:
        search.update(state=SearchState.PENDING, waits_for=None)
