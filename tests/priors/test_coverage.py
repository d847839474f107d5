import random
from datetime import date, timedelta

from directive.engine.days import Window
from directive.engine.reconcile import reconcile
from directive.engine.scope import AXES, Box, Cells
from directive.priors_json import PriorEntry
from priors import actions
from priors.coverage import candidates, wrongly_indexed
from priors.models import Coverage, Prior
from tests.support.cases import RECEIVED


def random_box(chance, policy):
    def some(axis):
        known = list(policy.terms[axis])
        return frozenset(chance.sample(known, chance.choice([1, 1, 2, 3, len(known)])))

    first = date(2022, 1, 1) + timedelta(chance.randrange(1000))
    return Box(Cells(*map(some, AXES)), Window(first, first + timedelta(chance.randrange(400))))


def test_the_index_gives_the_same_answers_as_the_whole_log(office):
    chance, policy = random.Random(7), office.policy
    for number in range(80):
        box = random_box(chance, policy).as_json()
        outcome = {
            "search_cutoff": box["window_to"],
            "status": "released_in_full",
            "produced_on": "2026-01-01",
        }
        actions.add_production([PriorEntry(id=f"R-{number}", **box, **outcome)], actor=None)
    whole_log = [prior.search() for prior in Prior.objects.select_related("production")]
    for _ in range(60):
        demand = [random_box(chance, policy) for _ in range(chance.randint(1, 2))]
        found = [prior.search() for prior in candidates(demand, policy)]
        assert len(found) < len(whole_log)
        assert reconcile(demand, found, policy, RECEIVED) == reconcile(demand, whole_log, policy, RECEIVED)


def test_an_edit_moves_the_index_and_damage_to_it_is_found(office):
    prior = Prior.objects.get(reference="P-001")
    actions.change_prior(prior, prior.entry().model_copy(update={"matters": ["harlow-foundry"]}), actor=None)
    assert list(wrongly_indexed()) == []
    Coverage.objects.filter(prior=prior).delete()
    assert list(wrongly_indexed()) == [prior]
