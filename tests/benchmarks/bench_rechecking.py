"""What a closing costs with 2,000 undecided cases that it does not touch, against 20."""

from datetime import date, timedelta
from itertools import count

from directive.actions import add_matters
from intake.casework.cases import chores
from intake.casework.cases.models import Case
from tests.benchmarks.harness import Figure, growth
from tests.benchmarks.inside import admin, get, open_office, settle
from tests.support import cases, closing

_serial = count(1)


def measure(bench):
    desks = bench.desk(FOIA_EMBEDDING_MODEL="off"), bench.desk(FOIA_EMBEDDING_MODEL="off")
    for desk, undecided in zip(desks, (20, bench.size(2000, 100)), strict=True):
        desk.call(fill, undecided)
    usual = min(desks[1].cost(get, "/").queries for _ in range(2))
    yield growth(
        "an unrelated closing, and the sweep after it", desks, close_and_sweep, target=("at most", 2)
    )
    yield growth("a new matter, and the sweep after it", desks, add_matter_and_sweep, rounds=3)
    desks[1].call(close_one)
    after = desks[1].cost(get, "/").queries
    yield Figure("the next queue page", after, ("at most", usual), f"usually {usual}", unit="queries")


def fill(undecided):
    open_office()
    for number in range(undecided):
        cases.proposed_case(cases.quarry_emails(window_to=date(2024, 1, 1) + timedelta(number % 700)))
    assert Case.objects.filter(state="proposed").count() == undecided
    settle()


def close_one():
    item = closing.marina_emails(matters=(), subjects=(f"Wharf {next(_serial)}",))
    assert closing.priors_of(closing.closed(cases.proposed_case(item), admin()))


def close_and_sweep():
    close_one()
    chores.sweep()


def add_matter_and_sweep():
    add_matters([f"Jetty {next(_serial)}"], actor=None)
    chores.sweep()
