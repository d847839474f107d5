"""Put a case on a track, and record requests for expedition or a fee waiver, with their answers."""

from datetime import date, timedelta

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import require_day_of_case
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.tracks.law import expedition_law
from intake.casework.tracks.models import (
    Determination,
    DeterminationResult,
    RequestKind,
    SpecialRequest,
    Track,
)
from intake.casework.tracks.queries import latest_request, standing_answer, track_of

# A waiver can still be asked for when the invoice comes, after the case has closed.
MOVE_FOR = {RequestKind.EXPEDITION: Move.CHANGE_TRACK, RequestKind.FEE_WAIVER: Move.CHANGE_FEES}


@writing()
def set_track(case: Case, track: Track, reason: str = "", *, actor: User) -> None:
    require_move(case, Move.CHANGE_TRACK, actor)
    if track != Track.EXPEDITED and _is_expedition_granted(case):
        raise RefusedError("Expedition was granted. Change that answer to take the case off its track.")
    _move_to(case, track, max(in_force().today(), case.received_on), reason, actor)


@writing()
def record_request(
    case: Case, kind: RequestKind, asked_on: date, grounds: str = "", *, actor: User | None
) -> SpecialRequest:
    """With no actor, the requester asked on a public page."""
    require_move(case, MOVE_FOR[kind], actor)
    require_day_of_case(case, asked_on)
    earlier = latest_request(case, kind)
    if earlier and earlier.pk and not earlier.answer:
        raise RefusedError(f"A request for {earlier.asks_for} is already waiting for its answer.")
    if earlier and earlier.answer and earlier.answer.result == DeterminationResult.GRANTED:
        raise RefusedError(f"The request for {earlier.asks_for} has already been granted.")
    law = expedition_law(in_force()) if kind == RequestKind.EXPEDITION else None
    request = case.special_requests.create(
        kind=kind,
        asked_on=asked_on,
        due_on=asked_on + timedelta(law.days) if law else None,
        grounds=grounds,
        author=actor,
    )
    if kind == RequestKind.FEE_WAIVER:
        case.update(fee_waiver=True)
    summary = f"{request}, made on {wording.day(asked_on)}"
    case.audit(f"case.{kind}_asked", summary, actor=actor, after={"reason": grounds})
    return request


@writing()
def determine(
    case: Case,
    kind: RequestKind,
    result: DeterminationResult,
    decided_on: date,
    reason: str = "",
    *,
    percent_waived: int | None = None,
    actor: User,
) -> Determination:
    """Answer the latest request of this kind, or answer it again. Expedition moves the track with it."""
    require_move(case, MOVE_FOR[kind], actor)
    request = latest_request(case, kind)
    if request is None:
        raise RefusedError(f"{case} has no such request to answer.")
    _check_answer(request, result, decided_on, reason, percent_waived)
    if not request.pk:
        request.author = actor
        request.save()
    was_expedited = _is_expedition_granted(case)
    answer = Determination.objects.create(
        request=request,
        result=result,
        percent_waived=percent_waived if result == DeterminationResult.PARTLY_GRANTED else None,
        decided_on=decided_on,
        reason=reason,
        author=actor,
    )
    summary = f"{request}: {str(answer).lower()}, on {wording.day(decided_on)}"
    case.audit(f"case.{kind}_answered", summary, actor=actor, after={"result": result, "reason": reason})
    if _is_expedition_granted(case):
        _move_to(case, Track.EXPEDITED, decided_on, "Expedition was granted.", actor)
    elif was_expedited:
        before = case.track_changes.exclude(track=Track.EXPEDITED).last()
        track = Track(before.track) if before else Track.SIMPLE
        _move_to(case, track, decided_on, "Expedition is no longer granted.", actor)
    return answer


def _check_answer(
    request: SpecialRequest, result: DeterminationResult, day: date, reason: str, percent: int | None
) -> None:
    require_day_of_case(request.case, day)
    if day < request.asked_on:
        raise RefusedError(f"The answer cannot be dated before the request, {wording.day(request.asked_on)}.")
    if result == DeterminationResult.PARTLY_GRANTED and request.kind != RequestKind.FEE_WAIVER:
        raise RefusedError("Only a fee waiver can be granted in part.")
    if result == DeterminationResult.PARTLY_GRANTED and not 0 < (percent or 0) < 100:
        raise RefusedError("Say how much of the fee is waived, from 1 to 99 per cent.")
    if result in (DeterminationResult.DENIED, DeterminationResult.PARTLY_GRANTED) and not reason.strip():
        raise RefusedError("Give the reason. The requester is told it, and may appeal.")


def _is_expedition_granted(case: Case) -> bool:
    answer = standing_answer(case, RequestKind.EXPEDITION)
    return bool(answer and answer.is_granted)


def _move_to(case: Case, track: Track, day: date, reason: str, actor: User) -> None:
    if (before := track_of(case)) != track:
        change = case.track_changes.create(track=track, changed_on=day, reason=reason, author=actor)
        after = {"track": track, "reason": reason}
        summary = f"Moved to the {str(change).lower()}"
        case.audit("case.track_changed", summary, actor=actor, before={"track": before}, after=after)
