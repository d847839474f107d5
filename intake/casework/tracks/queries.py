"""A case's track and special requests, as they stand now."""

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery

from intake.casework.cases.models import Case
from intake.casework.tracks.models import (
    Determination,
    DeterminationResult,
    RequestKind,
    SpecialRequest,
    Track,
    track_on,
)
from intake.triage.reading.patterns import cue

# Not a form's "Expedited processing: No".
_ASKS_FOR_EXPEDITION = cue(
    r"(?<!not\s)(?<!no\s)expedit(?:ed?|ing)(?:\s+(?:processing|handling|treatment|review))?+"
    r"(?!(?:\s+requested)?\W{1,4}(?:no|none|n/a|false)\b)"
)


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
    return next(
        (answer for answer in answers if answer and answer.result != DeterminationResult.WITHDRAWN), None
    )


def mention_of_expedition(case: Case) -> str:
    """Words of the request that may ask for expedition, if none is recorded. Its days run either way."""
    found = _ASKS_FOR_EXPEDITION.search(case.text)
    return found[0] if found and not latest_request(case, RequestKind.EXPEDITION) else ""


def with_tracks(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Adds `track`, and for unanswered requests `awaits_expedition`, its due date and `awaits_waiver`."""
    requests = SpecialRequest.objects.filter(case=OuterRef("pk"))
    expedition, waiver = (requests.filter(kind=kind, determinations=None) for kind in RequestKind)
    only_ticked = Q(fee_waiver=True) & ~Exists(requests.filter(kind=RequestKind.FEE_WAIVER))
    return cases.annotate(
        track=track_on(),
        awaits_expedition=Exists(expedition),
        expedition_due_on=Subquery(expedition.values("due_on")[:1]),
        awaits_waiver=ExpressionWrapper(Exists(waiver) | only_ticked, BooleanField()),
    )
