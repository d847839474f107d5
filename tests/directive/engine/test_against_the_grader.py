"""The shared grader does the same arithmetic a second way, by counting days in sets."""

import json
import runpy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from directive.engine.fill import fill
from directive.engine.reconcile import reconcile
from directive.engine.scope import AXES, Box, Item
from directive.policy_json import POLICY as POLICY_JSON
from tests.support.scopes import POLICY, RECEIVED, demands, keys, logs, recent_days
from tests.support.services import Installation

RULES = POLICY_JSON.dump_python(POLICY, mode="json")

items = st.builds(
    Item,
    **{axis: keys(axis, fewest=0).map(tuple) for axis in AXES},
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
    }


@settings(max_examples=300)
@given(demands, logs)
def test_reconciling(grader, demand, log):
    def counted(boxes):
        return grader["cell_days"](box.as_json() for box in boxes)

    left, key = grader["reconcile"](counted(demand), RULES, map(as_logged, log), RECEIVED.isoformat())
    result = reconcile(demand, log, POLICY, RECEIVED)
    assert counted(result.residual) == left
    assert (result.disposition, list(result.matched_priors)) == (key["disposition"], key["matched_priors"])


@settings(max_examples=300)
@given(items, st.booleans())
def test_filling_in(grader, item, with_exclusions):
    item = item if with_exclusions else replace(item, exclude={})
    (filled,) = fill(item, POLICY, RECEIVED)
    stated = json.loads(json.dumps(vars(item), default=str))
    if filled.problem:
        with pytest.raises(ValueError, match="demands nothing"):
            grader["fill"](stated, RULES, RECEIVED.isoformat())
    else:
        assert filled.box.as_json() == grader["fill"](stated, RULES, RECEIVED.isoformat())


@pytest.mark.parametrize("name", ["cascadia", "marlowe"])
def test_every_shared_case_given_as_items_has_the_exact_residual(grader, shared, tmp_path, name):
    office, cases = shared / "offices" / name, grader["load_cases"](shared / "cases" / f"{name}.jsonl")
    cases = [case for case in cases if case["route"] == "propose"]
    requests = tmp_path / "requests.jsonl"
    requests.write_text("\n".join(json.dumps({k: c[k] for k in ("id", "received", "items")}) for c in cases))
    printed = Installation(tmp_path).run("check", "--office", office, "--json", requests).stdout
    answers = {line["id"]: line for line in map(json.loads, printed.splitlines())}
    assert grader["grade"](office, cases, answers)["all"]["residual_exact"] == len(cases)
