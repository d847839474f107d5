"""Try a change, see which past decisions it would unsettle, and undo it."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from foia.audit.actions import writing
from foia.audit.models import Event
from intake.cases.models import Decision
from intake.impact.survey import Survey, survey
from intake.impact.suspects import EngineRules, engine_rules, past_decisions, rests_on


def what_if(change: Callable[[], object]) -> Survey:
    """`change` calls the real actions, so the list cannot differ from what saving would bring."""
    with writing():
        last_event = Event.objects.values_list("number", flat=True).last() or 0
        rules = engine_rules()
        change()
        after = survey(past_decisions().filter(_touched_since(last_event, rules)))
        transaction.set_rollback(True)
    before = survey(Decision.objects.filter(pk__in=[impact.decision.pk for impact in after.impacts]))
    already = {impact.decision.pk: impact.difference.now for impact in before.impacts}
    new = [one for one in after.impacts if already.get(one.decision.pk) != one.difference.now]
    return replace(after, impacts=new)


def _touched_since(last_event: int, rules: EngineRules) -> Q:
    now = engine_rules()
    if now.filling != rules.filling:
        return Q()
    if now.reuse != rules.reuse:
        return rests_on()
    changes = Event.objects.filter(number__gt=last_event, action="prior.changed")
    return rests_on(prior__reference__in=[event.subject.removeprefix("prior:") for event in changes])
