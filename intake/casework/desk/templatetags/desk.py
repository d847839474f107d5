from datetime import date
from typing import Any

from django import template
from django.utils import timezone

from directive import wording
from directive.wording import day
from intake.casework.cases import sentences
from intake.casework.cases.models import Case, Kind, Proposal
from intake.casework.cases.moves import Move, allows
from intake.casework.desk.custodian_choice import Choice, choices
from intake.casework.desk.queue import SOON

register = template.Library()


@register.filter
def can(case: Case, move: str) -> bool:
    return allows(case, Move(move))


@register.filter
def headline(proposal: Proposal) -> str:
    return sentences.headline(proposal.route, proposal.disposition)


@register.simple_tag(takes_context=True)
def what_to_do(context: Any, proposal: Proposal) -> str:
    return sentences.what_to_do(proposal.line, context.request.office.policy)


@register.simple_tag(takes_context=True)
def search_sentence(context: Any, residual: Any, is_as_written: bool = False) -> str:
    return sentences.search_sentence(residual, context.request.office.policy, is_as_written=is_as_written)


@register.simple_tag(takes_context=True)
def custodian_choices(context: Any, case: Case, similar: Any) -> dict[str, Choice]:
    request = context.request
    return choices(case, similar or {}, request.GET.get("tick", ""), request.office.policy)


@register.filter
def sending_heading(case: Case) -> str:
    """Once the proposal is not what was decided, its priors must not read as an instruction."""
    is_followed = case.is_undecided or (case.decision and case.decision.kind == Kind.CONFIRM)
    return "Send again" if is_followed else "Proposed for reuse"


@register.filter
def due_status(case: Case) -> dict[str, str]:
    """The due date in words, and a tone to show it in."""
    if not case.due_on or not case.is_open:
        return {"date": day(case.due_on) if case.due_on else "", "words": "", "tone": ""}
    if case.clock_is_stopped:
        return {"date": day(case.due_on), "words": case.clock_note, "tone": "quiet"}
    status = time_left(case.due_on)
    return status | {"words": ", ".join(filter(None, [status["words"], case.clock_note]))}


@register.filter
def time_left(due_on: date) -> dict[str, str]:
    """As `due_status`, for any date that is still running."""
    left = due_on - timezone.localdate()
    days = wording.counted(abs(left.days), "day")
    if left.days < 0:
        words, tone = f"{days} overdue", "overdue"
    else:
        words, tone = f"in {days}" if left else "today", "soon" if left <= SOON else "quiet"
    return {"date": day(due_on), "words": words, "tone": tone}
