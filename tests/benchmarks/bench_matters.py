"""Adding one matter to 100,000, against 1,000. Every process then has a new directive to load."""

from itertools import count

from directive.actions import add_matters
from tests.benchmarks import made_up
from tests.benchmarks.harness import growth, ratio
from tests.benchmarks.inside import admin, get, open_office, settle
from tests.support.cases import read, unread_case

_added = count(200_000)


def measure(bench):
    desks = bench.desk(), bench.desk()
    for desk, matters in zip(desks, (1000, bench.size(100_000, 5000)), strict=True):
        desk.call(open_office, matters)
        desk.call(settle)
        desk.call(read_one)
    steps = {"adding a matter": [add_one], "the next page": [get, "/"], "the next reading": [read_one]}
    rounds = [[[desk.cost(*job) for job in steps.values()] for desk in desks] for _ in range(2)]
    for step, name in enumerate(steps):
        yield ratio(name, *(min(costs[side][step] for costs in rounds) for side in (0, 1)))
    yield growth("a case page after that", desks, get, "/requests/RQ-0001/")
    yield growth(
        "the admin's list of matters", desks, get, "/admin/directive/matter/", target=("at most", 1.5)
    )


def add_one():
    add_matters([made_up.site_name(next(_added))], actor=admin())


def read_one():
    assert read(unread_case()).proposal.disposition
