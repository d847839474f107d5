from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from directive.engine.boxes import merge
from directive.engine.reconcile import reconcile
from directive.engine.scope import Box
from tests.support.scopes import POLICY, RECEIVED, cell_days, demands, logs, priors


def covered_by(result, prior_id):
    return merge(
        [
            Box(strip.cells, one.window)
            for strip in result.strips
            for one in strip.stretches
            if prior_id in one.priors
        ]
    )


def answer(demand, log):
    return reconcile(demand, log, POLICY, RECEIVED)


@given(demands, logs, st.randoms())
def test_the_order_of_priors_and_items_changes_nothing(demand, log, random):
    assert answer(random.sample(demand, len(demand)), random.sample(log, len(log))) == answer(demand, log)


@given(demands, logs, priors(st.just("further")))
def test_a_further_prior_never_grows_the_residual(demand, log, further):
    further = replace(further, status="released", restricted=(), produced_on=RECEIVED)
    before, after = answer(demand, log), answer(demand, [*log, further])
    assert set(cell_days(after.residual)) <= set(cell_days(before.residual))


@given(demands, logs)
def test_covered_and_residual_divide_the_demand(demand, log):
    result = answer(demand, log)
    covered = {day for prior in result.reused for day in cell_days(covered_by(result, prior))}
    residual = set(cell_days(result.residual))
    assert covered | residual == set(cell_days(demand))
    assert not covered & residual


@given(demands, logs)
def test_a_prior_covers_only_what_it_searched(demand, log):
    result = answer(demand, log)
    for prior in log:
        searched = cell_days([prior.searched] if prior.searched else [])
        assert set(cell_days(covered_by(result, prior.id))) <= set(searched)


@given(demands, logs)
def test_the_residual_is_disjoint_and_already_merged(demand, log):
    residual = answer(demand, log).residual
    days = cell_days(residual)
    assert len(days) == len(set(days))
    assert merge(residual) == list(residual)
