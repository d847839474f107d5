from collections.abc import Iterable
from typing import Any

from django import template

from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows
from intake.casework.cautions.alerts import Mark
from intake.casework.cautions.marking import mark_of, marks_at_a_glance

register = template.Library()


@register.simple_tag(takes_context=True)
def mark_of_case(context: Any, case: Case) -> Mark | None:
    """While its proposal can still be confirmed, or a supervisor has yet to let it go out."""
    if case.proposal and allows(case, Move.CONFIRM):
        return mark_of(case.proposal, context.request.office)
    if case.decision and case.decision.proposal and allows(case, Move.UPHOLD):
        return mark_of(case.decision.proposal, context.request.office, sent=case.decision.reused)
    return None


@register.simple_tag(takes_context=True)
def marks_of_cases(context: Any, cases: Iterable[Case]) -> dict[int, Mark]:
    to_decide = (case.proposal_id for case in cases if case.proposal_id and allows(case, Move.CONFIRM))
    return marks_at_a_glance(to_decide, context.request.office)


@register.inclusion_tag("cautions/_tag.html")
def mark_tag(found: dict[int, Mark], case: Case) -> dict[str, Mark | None]:
    return {"mark": found.get(case.proposal_id or 0)}
