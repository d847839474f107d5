from typing import Any

from django import template
from django.utils import timezone

from foia.accounts.models import User
from intake.casework.cases.models import Case, Decision, Kind, State
from intake.casework.decisions.actions import why_not_reviewable
from intake.oversight.review.actions import may_set_aside
from intake.oversight.review.worklist import LONG_WAIT, with_details

register = template.Library()


@register.simple_tag
def decisions_on(case: Case) -> list[Decision]:
    """Newest first. A question to the requester decides nothing, so it is left to the timeline."""
    return list(with_details(case.decisions.exclude(kind=Kind.CLARIFY).order_by("-pk")))


@register.simple_tag(takes_context=True)
def can_supersede(context: Any, decision: Decision) -> bool:
    return decision.case.decision_id == decision.pk and may_set_aside(decision.case, context.request.user)


@register.filter
def reviewable_by(decision: Decision, user: User) -> bool:
    return user.is_supervisor and not why_not_reviewable(decision, user)


@register.filter
def standing(decision: Decision) -> dict[str, str]:
    """Whether a decision counts today, in words and with a tone to show them in."""
    case = decision.case
    if hasattr(decision, "superseded_by"):
        return {"words": "Superseded", "tone": ""}
    if case.decision_id != decision.pk:
        return {"words": "To be decided again", "tone": "warning"}
    if case.state == State.WITH_SUPERVISOR:
        return {"words": "Waits for a supervisor", "tone": "with_supervisor"}
    if decision.waits_because and not (hasattr(decision, "verdict") and decision.verdict.upheld):
        return {"words": "Never took effect", "tone": ""}
    return {"words": "In effect", "tone": "info"}


@register.filter
def age(decision: Decision) -> dict[str, Any]:
    waited = timezone.now() - decision.created_at
    return {"days": waited.days, "is_long": waited >= LONG_WAIT}
