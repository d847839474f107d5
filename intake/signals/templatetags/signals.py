from collections.abc import Iterable
from typing import Any

from django import template

from intake.cases.models import Case, State
from intake.signals.marking import marks
from intake.signals.signal import Mark

register = template.Library()


@register.simple_tag(takes_context=True)
def mark_of_case(context: Any, case: Case) -> Mark | None:
    """While its proposal can still be confirmed, or a supervisor has yet to let it go out."""
    if case.proposal_id is None or case.state not in (State.PROPOSED, State.WITH_SUPERVISOR):
        return None
    return marks([case.proposal_id], context.request.office).get(case.proposal_id)


@register.simple_tag(takes_context=True)
def marks_of_cases(context: Any, cases: Iterable[Case]) -> dict[int, Mark]:
    to_decide = (case.proposal_id for case in cases if case.proposal_id and case.state == State.PROPOSED)
    return marks(to_decide, context.request.office, at_a_glance=True)


@register.inclusion_tag("signals/_tag.html")
def mark_tag(found: dict[int, Mark], case: Case) -> dict[str, Mark | None]:
    return {"mark": found.get(case.proposal_id or 0)}
