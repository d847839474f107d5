"""The shared grader does the same arithmetic a second way, by counting days in sets."""

import json
import runpy
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from directive.engine.days import Window
from directive.engine.fill import fill
from directive.engine.reconcile import reconcile
from directive.engine.scope import AXES, NAME_LISTS, Box, Item
from directive.policy_json import POLICY as POLICY_JSON
from tests.support.scopes import (
    POLICY,
    RECEIVED,
    demands,
    keys,
    logs,
    named_cells,
    priors,
    recent_days,
    windows,
    written,
)
from tests.support.services import Installation

RULES = POLICY_JSON.dump_python(POLICY, mode="json")
# The grader counts days one by one, so all time is kept short.
YOUNG = replace(POLICY, records_begin=RECEIVED - timedelta(40))
ALL_TIME = Window(YOUNG.records_begin, RECEIVED)

items = st.builds(
    Item,
    **{axis: keys(axis, fewest=0).map(tuple) for axis in AXES},
    **{kind: written(kind) for kind in NAME_LISTS},
    window_from=st.none() | recent_days,
    window_to=st.none() | recent_days,
    exclude=st.fixed_dictionaries({}, optional={axis: keys(axis).map(tuple) for axis in AXES}),
)


@pytest.fixture(scope="module")
def grader(shared):
    return runpy.run_path(shared / "tools" / "grade.py")


def as_logged(prior):
    return Box(prior.cells, prior.window).as_json() | {
        "id": prior.id,
        "search_cutoff": prior.search_cutoff.isoformat(),
        "status": prior.status,
        "produced_on": prior.produced_on.isoformat(),
        "restricted": prior.restricted,
        "complete": prior.complete,
    }


def assert_agrees(grader, demand, log, policy):
    def counted(boxes):
        return grader["cell_days"](box.as_json() for box in boxes)

    rules = POLICY_JSON.dump_python(policy, mode="json")
    left, key = grader["reconcile"](counted(demand), rules, map(as_logged, log), RECEIVED.isoformat())
    result = reconcile(demand, log, policy, RECEIVED)
    assert counted(result.residual) == left
    assert (result.disposition, list(result.matched_priors)) == (key["disposition"], key["matched_priors"])


@settings(max_examples=200)
@given(demands, logs)
def test_reconciling(grader, demand, log):
    assert_agrees(grader, demand, log, POLICY)


@settings(max_examples=400)
@given(st.data())
def test_reconciling_with_subjects_and_selectors(grader, data):
    demand = data.draw(
        st.lists(st.builds(Box, named_cells, st.just(ALL_TIME) | windows), min_size=1, max_size=3)
    )
    # Most priors differ from a demanded box in one list, so that each rule is met often.
    near = st.builds(
        lambda box, other, field: replace(box.cells, **{field: getattr(other, field)}),
        st.sampled_from(demand),
        named_cells,
        st.sampled_from([*AXES, *NAME_LISTS]),
    ).filter(lambda cells: not cells.lacks)
    log = [
        data.draw(priors(st.just(f"P{n}"), near | named_cells)) for n in range(data.draw(st.integers(1, 4)))
    ]
    assert_agrees(grader, demand, log, YOUNG)


@settings(max_examples=300)
@given(items, st.booleans())
def test_filling_in(grader, item, with_exclusions):
    item = item if with_exclusions else replace(item, exclude={})
    expected = []
    for part in grader["routed"](json.loads(json.dumps(vars(item), default=str)), RULES):
        with suppress(ValueError):  # It demands nothing.
            expected.append(Box.from_json(grader["fill"](part, RULES, RECEIVED.isoformat())))
    filled = [one.box for one in fill(item, POLICY, RECEIVED) if not one.problem]
    assert filled == list(dict.fromkeys(expected))


@pytest.mark.parametrize("name", ["cascadia", "marlowe", "lakeland"])
def test_every_shared_case_given_as_items_has_the_exact_residual(grader, shared, tmp_path, name):
    office, cases = shared / "offices" / name, grader["load_cases"](shared / "cases" / f"{name}.jsonl")
    cases = [case for case in cases if case["route"] == "propose"]
    requests = tmp_path / "requests.jsonl"
    requests.write_text("\n".join(json.dumps({k: c[k] for k in ("id", "received", "items")}) for c in cases))
    printed = Installation(tmp_path).run("check", "--office", office, "--json", requests).stdout
    answers = {line["id"]: line for line in map(json.loads, printed.splitlines())}
    assert grader["grade"](office, cases, answers)["all"]["residual_exact"] == len(cases)
