"""The widest request (50 matters, every topic, custodian and record type, 25 years) against a usual one.

The office has 20,000 priors and 4,000 matters. The cost is that of opening the case and drawing its page.
"""

from directive.engine.scope import Item
from directive.in_force import in_force
from tests.benchmarks import filling, made_up
from tests.benchmarks.harness import Figure, best_costs, ratio
from tests.benchmarks.inside import get, open_office
from tests.support.cases import proposed_case

WIDTH = 50


def measure(bench):
    count, matters = bench.size(20_000, 2000), bench.size(4000, 400)
    desk = bench.desk()
    desk.call(fill, count, matters)
    usual = Item(matters=(made_up.site_key(matters // 10),))
    spread = range(matters // WIDTH // 2, matters, matters // WIDTH)
    for name, numbers in (("from all over the log", spread), ("the busiest of the log", range(WIDTH))):
        widest = desk.call(widest_item, numbers)
        costs = best_costs((desk, open_and_show, usual), (desk, open_and_show, widest), rounds=3)
        touching, page = desk.call(open_and_show, widest)
        yield ratio(f"{WIDTH} matters, {name}: {touching:,} priors", *costs, ("at most", 50))
        yield Figure("  its page", len(page) / 1000, unit="kB")


def fill(count, matters):
    open_office(matters)
    filling.add_priors(made_up.priors(count, matters))


def widest_item(numbers):
    terms = in_force().policy.terms
    return Item(
        matters=tuple(map(made_up.site_key, numbers)),
        **{axis: tuple(terms[axis]) for axis in ("topics", "custodians", "record_types")},
        window_from=made_up.FIRST_DAY,
        window_to=made_up.LAST_DAY,
    )


def open_and_show(item):
    case = proposed_case(item)
    return case.proposal.matches.count(), get(case.get_absolute_url())
