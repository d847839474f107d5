"""A case's track and special requests, as they stand now."""

from intake.casework.cases.models import Case
from intake.casework.tracks.models import Determination, RequestKind, Result, SpecialRequest, Track


def track_of(case: Case) -> Track:
    latest = case.track_changes.last()
    return Track(latest.track) if latest else Track.SIMPLE


def special_requests(case: Case) -> list[SpecialRequest]:
    """Oldest first. A waiver that is only ticked on the case is among them, unsaved."""
    stored = list(case.special_requests.prefetch_related("determinations__author"))
    if case.fee_waiver and all(one.kind != RequestKind.FEE_WAIVER for one in stored):
        return [SpecialRequest(case=case, kind=RequestKind.FEE_WAIVER, asked_on=case.received_on), *stored]
    return stored


def latest_request(case: Case, kind: RequestKind) -> SpecialRequest | None:
    return next((one for one in reversed(special_requests(case)) if one.kind == kind), None)


def standing_answer(case: Case, kind: RequestKind) -> Determination | None:
    """The last grant or denial. Asking again does not undo it."""
    answers = (one.answer for one in reversed(special_requests(case)) if one.kind == kind)
    return next((answer for answer in answers if answer and answer.result != Result.WITHDRAWN), None)
