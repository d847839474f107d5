from typing import Any

from django import template

from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows
from intake.oversight.asked_before.assumed_days import only_assumed_days_are_left
from intake.oversight.asked_before.joining import why_not_together
from intake.oversight.asked_before.offer import priors_behind
from intake.oversight.precedents.earlier import Earlier

register = template.Library()


@register.inclusion_tag("asked_before/_buttons.html", takes_context=True)
def next_steps(context: Any, case: Case, earlier: Earlier) -> dict[str, Any]:
    """The buttons beside one earlier request."""
    other, request = earlier.case, context.request
    source = other or earlier.prior
    return {
        "case": case,
        "earlier": earlier,
        "can_answer": source
        and allows(case, Move.ANSWER_FROM)
        and priors_behind(source, request.office.policy),
        "can_join": other and not why_not_together(case, other, request.user),
    }


@register.inclusion_tag("asked_before/_case_panel.html", takes_context=True)
def worked_with(context: Any, case: Case) -> dict[str, Any]:
    shown: dict[str, Any] = {"case": case}
    if case.is_open:
        shown["followers"] = case.followers.defer("text").order_by("due_on", "number")
    if allows(case, Move.ANSWER_FROM):
        last = case.decisions.select_related("joins").last()
        if last and last.joins and not last.joins.is_open:
            shown["former_leader"] = last.joins
            shown["can_answer"] = bool(priors_behind(last.joins, context.request.office.policy))
        if case.proposal and only_assumed_days_are_left(case.proposal):
            shown["nearly_all"] = case.proposal.reused[0]
    return shown
