from django import template
from django.db.models import Q

from intake.casework.cases.models import Case
from intake.casework.cases.moves import allows
from intake.casework.tracks import queries
from intake.casework.tracks.actions import MOVE_FOR
from intake.casework.tracks.models import Determination, DeterminationResult, RequestKind, SpecialRequest

register = template.Library()
register.filter(queries.track_of)
register.filter(queries.special_requests)
register.filter(queries.mention_of_expedition)


@register.filter
def can_be_answered(asked: SpecialRequest) -> bool:
    """Only the latest of its kind can."""
    later = asked.case.special_requests.filter(kind=asked.kind, pk__gt=asked.pk or 0)
    return allows(asked.case, MOVE_FOR[RequestKind(asked.kind)]) and not later.exists()


@register.filter
def needs_letter(answer: Determination) -> bool:
    """Whether the requester has yet to be told. A fee estimate tells them about a waiver."""
    asked = answer.request
    telling = Q(kind=asked.kind, created_at__gte=answer.created_at)
    if asked.kind == RequestKind.FEE_WAIVER:
        telling |= Q(kind="fee_estimate", dated__gte=answer.decided_on)
    return answer.result != DeterminationResult.WITHDRAWN and not any(
        letter.has_gone_out for letter in asked.case.letters.filter(telling).only("case", "delivery")
    )


@register.filter
def outstanding_requests(case: Case) -> list[SpecialRequest]:
    """Of an open case: those that wait for an answer, or for its letter."""
    latest = {one.kind: one for one in queries.special_requests(case)} if case.is_open else {}
    return [one for one in latest.values() if not one.answer or needs_letter(one.answer)]
