"""Every move that a case can make. One table shows the buttons, guards the actions and writes the state."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.refusal import RefusedError
from intake.casework.cases.models import OPEN, UNDECIDED, Case, State


class Move(StrEnum):
    READ = auto()
    PROPOSE = auto()
    CONFIRM = auto()
    OVERRIDE = auto()
    SEARCH_AS_WRITTEN = auto()
    ANSWER_FROM = auto()
    JOIN = auto()
    LEAVE = auto()
    ASK = auto()
    RECORD_ANSWER = auto()
    REFER = auto()
    UPHOLD = auto()
    DECIDE_AGAIN = auto()
    SEARCH = auto()
    RELEASE = auto()
    CHANGE_FILES = auto()
    CHANGE_CLOCK = auto()
    CHANGE_TRACK = auto()
    CHANGE_FEES = auto()
    CHECK_IDENTITY = auto()
    CLOSE = auto()
    CLOSE_UNANSWERED = auto()
    REOPEN = auto()
    APPEAL = auto()
    CONSULT = auto()
    SIGN_OFF = auto()
    LEGAL_HOLD = auto()
    ADD_NOTE = auto()
    SUMMARISE = auto()


@dataclass(frozen=True)
class Transition:
    starts: tuple[State, ...]
    # Empty if the state stays as it is. Of several, the action says which.
    ends: tuple[State, ...] = ()
    role: Role = Role.OFFICER
    waits_for_reading: bool = False
    needs_disposition: bool = False
    # Whether the case must, or must not, be waiting for another's search. None if either will do.
    is_following: bool | None = None


_TO_DECIDE = (State.UNREAD, State.PROPOSED)
_DECIDED = (State.DECIDED, State.WITH_SUPERVISOR)
_ANY = (*OPEN, State.REFERRED, State.CLOSED)

MOVES: Mapping[Move, Transition] = {
    Move.READ: Transition(UNDECIDED),
    Move.PROPOSE: Transition(UNDECIDED, (State.PROPOSED, State.WITH_REQUESTER)),
    Move.CONFIRM: Transition(_TO_DECIDE, _DECIDED, waits_for_reading=True, needs_disposition=True),
    Move.OVERRIDE: Transition(_TO_DECIDE, _DECIDED, waits_for_reading=True, needs_disposition=True),
    # Doubt never stops a search, so this needs no reading at all.
    Move.SEARCH_AS_WRITTEN: Transition(UNDECIDED, (State.DECIDED,)),
    Move.ANSWER_FROM: Transition(_TO_DECIDE, _DECIDED, waits_for_reading=True),
    Move.JOIN: Transition(_TO_DECIDE, (State.DECIDED,), waits_for_reading=True),
    Move.LEAVE: Transition((State.DECIDED,), _TO_DECIDE, is_following=True),
    Move.ASK: Transition(_TO_DECIDE, (State.WITH_REQUESTER,), waits_for_reading=True),
    Move.RECORD_ANSWER: Transition((State.WITH_REQUESTER,), _TO_DECIDE),
    Move.REFER: Transition(_TO_DECIDE, (State.REFERRED,), waits_for_reading=True),
    Move.UPHOLD: Transition((State.WITH_SUPERVISOR,), (State.DECIDED,), Role.SUPERVISOR),
    Move.DECIDE_AGAIN: Transition((*_DECIDED, State.REFERRED), _TO_DECIDE),
    Move.SEARCH: Transition((State.DECIDED,), is_following=False),
    Move.RELEASE: Transition((State.DECIDED,), is_following=False),
    Move.CHANGE_FILES: Transition(OPEN),
    Move.CHANGE_CLOCK: Transition(OPEN),
    Move.CHANGE_TRACK: Transition(OPEN),
    # Money arrives, and files are collected, after the case has closed.
    Move.CHANGE_FEES: Transition(_ANY),
    Move.CHECK_IDENTITY: Transition(_ANY),
    Move.CLOSE: Transition((State.DECIDED,), (State.CLOSED,), is_following=False),
    Move.CLOSE_UNANSWERED: Transition(OPEN, (State.CLOSED,)),
    Move.REOPEN: Transition((State.CLOSED,), OPEN),
    Move.APPEAL: Transition(_ANY),
    Move.CONSULT: Transition(OPEN),
    Move.SIGN_OFF: Transition((State.DECIDED,), is_following=False),
    Move.LEGAL_HOLD: Transition(_ANY),
    Move.ADD_NOTE: Transition(_ANY),
    Move.SUMMARISE: Transition(_ANY),
}


def why_not(case: Case, move: Move, user: User | None = None) -> str:
    """What stands in the way, in a sentence. Empty if nothing does."""
    rule = MOVES[move]
    if case.state not in rule.starts:
        return _wrong_state(case, rule, user)
    if not case.is_open and case.is_erased:
        return f"{case} has been erased, so it can no longer be changed."
    if rule.is_following is not None and rule.is_following != bool(case.leader):
        return (
            f"{case} waits for {case.leader}." if case.leader else f"{case} is not waiting for another case."
        )
    if rule.waits_for_reading and case.is_being_read:
        return f"{case} is being read. Decide it once the proposal appears."
    if rule.needs_disposition and not (case.proposal and case.proposal.disposition):
        return "There is no disposition to decide on yet. Settle the reading first."
    return ""


def allows(case: Case, move: Move) -> bool:
    """For pages. In a template: `{% if case|can:"confirm" %}`."""
    return not why_not(case, move)


def require_move(case: Case, move: Move, actor: User | None) -> None:
    """An action's first line. It reads the case afresh, as the page may be stale."""
    require(actor, MOVES[move].role)
    case.refresh_from_db()
    if reason := why_not(case, move, actor):
        raise RefusedError(reason)


def apply_move(case: Case, move: Move, to: State | None = None, **fields: Any) -> None:
    """The only writer of `Case.state`. `fields` are written with it."""
    rule = MOVES[move]
    if reason := why_not(case, move):
        raise RefusedError(reason)
    if to is None:
        (to,) = rule.ends
    if to not in rule.ends:
        raise ValueError(f"“{move}” does not lead to “{to}”.")
    if to not in UNDECIDED and case.is_being_read:
        fields |= end_of_reading(case)
    case.update(state=to, **fields)


def end_of_reading(case: Case) -> dict[str, Any]:
    """A new attempt number outdates any reading that is still under way."""
    return {"is_being_read": False, "attempt": case.attempt + 1, "lease_until": None, "ask_model": False}


def state_to_decide(case: Case) -> State:
    return State.PROPOSED if case.proposal_id else State.UNREAD


def _wrong_state(case: Case, rule: Transition, user: User | None) -> str:
    if len(rule.starts) == 1 and rule.starts[0] in (State.CLOSED, State.WITH_REQUESTER):
        return f"{case} is not {rule.starts[0].label.lower()}."
    if case.state == State.CLOSED:
        return f"{case} has been closed, and is no longer open to changes. Reopen it first."
    if case.decision and set(rule.starts) <= set(UNDECIDED):
        who = "You" if case.decision.author == user else str(case.decision.author)
        return f"{who} already decided {case} ({case.decision}). Nothing more was recorded."
    if case.state == State.REFERRED:
        return f"{case} was referred to another body, and is no longer open."
    if case.state == State.DECIDED:
        return f"The decision on {case} is already in effect."
    return f"{case} has no decision in effect yet."
