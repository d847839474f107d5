from collections.abc import Sequence
from typing import Any

from django import template

from foia.ui.paging import PAGE_SIZE
from intake.cases.models import Case, Decision
from intake.impact.replay import Difference
from intake.impact.survey import Impact, Survey, survey, with_releases
from intake.impact.suspects import overtaken, past_decisions, rests_on
from priors.models import Prior

register = template.Library()


@register.simple_tag
def impact_of_prior(prior: Prior) -> dict[str, Any]:
    resting = past_decisions().filter(rests_on(prior=prior))
    count = resting.count()
    found = survey(resting.filter(overtaken()), PAGE_SIZE) if count else Survey([])
    return {"resting": count, "survey": found}


@register.simple_tag
def impact_on_case(case: Case) -> Difference | None:
    if not (case.decision and case.decision.disposition):
        return None
    impacts = survey(Decision.objects.filter(pk=case.decision.pk)).impacts
    return impacts[0].difference if impacts else None


@register.filter
def to_show(impacts: Sequence[Impact]) -> Sequence[Impact]:
    return with_releases(impacts[:PAGE_SIZE])
