import random
from datetime import date, timedelta
from importlib import import_module

from django.apps import apps

from directive.engine.days import Window
from directive.engine.names import names
from directive.engine.prior_index import PriorIndex
from directive.engine.reconcile import reconcile
from directive.engine.scope import AXES, NAME_LISTS, Box, Cells
from directive.priors_json import PriorEntry
from priors import actions
from priors.coverage import candidates, wrongly_indexed
from priors.models import Coverage, Prior, Production, Subject
from tests.support.cases import RECEIVED
from tests.support.priors import edit_prior
from tests.support.scopes import NAMES


def random_box(chance, policy):
    def some(axis):
        known = list(policy.terms[axis])
        return frozenset(chance.sample(known, chance.choice([1, 1, 2, 3, len(known)])))

    first = date(2022, 1, 1) + timedelta(chance.randrange(1000))
    window = Window(first, first + timedelta(chance.randrange(400)))
    written = (names(chance.sample(NAMES[kind], chance.choice([0, 0, 0, 1, 2]))) for kind in NAME_LISTS)
    cells = Cells(*map(some, AXES), *written)
    if cells.subjects and chance.random() < 0.5:
        cells = cells.with_keys("matters", ())
    if cells.documents and chance.random() < 0.5:
        window = Window(policy.records_begin, RECEIVED)
    return Box(cells, window)


def test_the_index_gives_the_same_answers_as_the_whole_log(office):
    chance, policy = random.Random(7), office.policy
    for number in range(160):
        box = random_box(chance, policy).as_json()
        outcome = {
            "search_cutoff": box["window_to"],
            "status": "released_in_full",
            "produced_on": chance.choice(["2026-01-01", "2026-01-01", "2023-01-01"]),
            "complete": "documents" in box and chance.random() < 0.5,
        }
        actions.add_production([PriorEntry(id=f"R-{number}", **box, **outcome)], actor=None)
    whole_log = [prior.search() for prior in Prior.objects.select_related("production")]
    in_memory = PriorIndex(whole_log, policy)
    for _ in range(120):
        demand = [random_box(chance, policy) for _ in range(chance.randint(1, 2))]
        found = [prior.search() for prior in candidates(demand, policy)]
        assert len(found) < len(whole_log)
        answer = reconcile(demand, whole_log, policy, RECEIVED)
        assert reconcile(demand, found, policy, RECEIVED) == answer
        assert reconcile(demand, in_memory(demand), policy, RECEIVED) == answer


def test_an_edit_moves_the_index_and_damage_to_it_is_found(office):
    prior = Prior.objects.get(reference="P-001")
    actions.change_prior(prior, prior.entry().model_copy(update={"matters": ["harlow-foundry"]}), actor=None)
    assert list(wrongly_indexed()) == []
    Coverage.objects.filter(prior=prior).delete()
    assert list(wrongly_indexed()) == [prior]


def test_the_index_follows_the_day_of_production(office):
    edit_prior("P-001", produced_on=Prior.objects.get(reference="P-001").window_from)
    assert list(wrongly_indexed()) == []


def test_a_subject_is_listed_once_and_only_while_a_prior_names_it(office):
    edit_prior("P-001", matters=[], subjects=["Gull Ferries"])
    second = edit_prior("P-002", subjects=["GULL ferries", "Tern Marine"])
    assert {one.name: one.priors.count() for one in Subject.objects.all()} == {
        "Gull Ferries": 2,
        "Tern Marine": 1,
    }
    actions.delete_prior(second, actor=None)
    edit_prior("P-001", subjects=["Skua Towing"])
    assert [one.name for one in Subject.objects.all()] == ["Skua Towing"]


def test_the_upgrade_ends_old_index_rows_at_production(office):
    """Version 0.1.0 indexed a prior up to its cut-off, even if it was produced sooner."""
    for reference, days in (("P-001", 30), ("P-002", -1)):
        prior = Prior.objects.get(reference=reference)
        Production.objects.filter(priors=prior).update(produced_on=prior.window_from + timedelta(days))
    assert len(list(wrongly_indexed())) == 2
    import_module("priors.migrations.0003_index_ends_at_production").end_at_production(apps, None)
    assert list(wrongly_indexed()) == []
