"""Try a change, see which past decisions it would unsettle, and undo it."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from directive.in_force import in_force
from foia.audit.actions import writing
from foia.audit.models import Event
from intake.casework.cases.models import Decision
from intake.oversight.impact.replay import TrialChange
from intake.oversight.impact.survey import Impact, Survey, survey
from intake.oversight.impact.suspects import (
    EngineRules,
    engine_rules,
    past_decisions,
    rests_on,
    rests_on_any_prior,
)
from priors.models import Prior


def what_if(change: Callable[[], object]) -> Survey:
    """`change` calls the real actions, so the list cannot differ from what saving would bring.

    Only the change itself keeps other writers waiting. The decisions are worked out once it is undone.
    """
    with writing():
        last_event = Event.objects.values_list("number", flat=True).last() or 0
        rules = engine_rules()
        change()
        supposed = TrialChange(in_force(), _changed_since(last_event))
        touched = _touched(supposed, rules)
        transaction.set_rollback(True)
    after = survey(past_decisions().filter(touched), supposed=supposed)
    before = survey(Decision.objects.filter(pk__in=[impact.decision.pk for impact in after.impacts]))
    already = set(map(_gist, before.impacts))
    return replace(after, impacts=[impact for impact in after.impacts if _gist(impact) not in already])


def _gist(impact: Impact) -> tuple[int, str, bool]:
    return impact.decision.pk, impact.difference.now, impact.difference.sends_too_much


def _changed_since(last_event: int) -> dict[int, Prior]:
    changes = Event.objects.filter(number__gt=last_event, action="prior.changed")
    references = [event.subject.removeprefix("prior:") for event in changes]
    return Prior.objects.filter(reference__in=references).select_related("production").in_bulk()


def _touched(supposed: TrialChange, rules: EngineRules) -> Q:
    now = engine_rules()
    if now.filling != rules.filling:
        return Q()
    if now.reuse != rules.reuse:
        return rests_on_any_prior()
    return rests_on(Prior.objects.filter(pk__in=list(supposed.changed)))
