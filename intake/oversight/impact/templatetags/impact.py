from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from foia.accounts.models import User
from foia.refusal import RefusedError
from foia.ui.paging import PAGE_SIZE
from intake.casework.cases.models import Case, Decision
from intake.casework.searches.actions.withdrawing import recall, withdraw_file
from intake.casework.searches.models import CaseFile, ProductionFile, Withdrawal
from intake.oversight.impact.replay import ChangedOutcome
from intake.oversight.impact.survey import Impact, Survey, survey, with_releases
from intake.oversight.impact.suspects import overtaken, past_decisions, rests_on
from intake.oversight.impact.what_if import what_if
from priors.models import Prior

register = template.Library()


@register.simple_tag
def impact_of_prior(prior: Prior) -> dict[str, Any]:
    resting = past_decisions().filter(rests_on(Prior.objects.filter(pk=prior.pk)))
    count = resting.count()
    found = survey(resting.filter(overtaken()), PAGE_SIZE) if count else Survey([])
    return {"resting": count, "survey": found}


@register.simple_tag
def impact_on_case(case: Case) -> ChangedOutcome | None:
    if not (case.decision and case.decision.disposition):
        return None
    impacts = survey(Decision.objects.filter(pk=case.decision.pk)).impacts
    return impacts[0].difference if impacts else None


@register.simple_tag
def what_if_recalled(prior: Prior, user: User) -> Survey | None:
    return _tried(lambda: recall(copy(prior.production), "What if", actor=user))


@register.simple_tag
def what_if_withdrawn(file: CaseFile | ProductionFile, user: User) -> Survey | None:
    return _tried(lambda: withdraw_file(copy(file), "What if", actor=user))


@register.simple_tag
def lately_withdrawn() -> int:
    since = timezone.now() - timedelta(days=30)
    return Withdrawal.objects.filter(was_released=True, created_at__gte=since).count()


@register.filter
def to_show(impacts: Sequence[Impact]) -> Sequence[Impact]:
    return with_releases(impacts[:PAGE_SIZE])


def _tried(change: Callable[[], object]) -> Survey | None:
    """A change that would be refused has no what-if. Its own form says why, once it is sent."""
    with suppress(RefusedError):
        return what_if(change)
    return None
