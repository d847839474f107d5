import runpy
from collections import Counter
from datetime import date
from itertools import product

import pytest

from directive.folder import read_office
from foia.locations import asset_dir
from intake.triage.assessment import Assessment, assess
from intake.triage.evaluation.cases import read_cases
from intake.triage.evaluation.marks import MARKS, as_labelled, fields_right, marks_of
from intake.triage.evaluation.score import percentile
from intake.triage.submission import StatedItem, reading_of_items

RECEIVED = "2026-03-04"
COVERED = {
    "matters": ["riverside-quarry"],
    "topics": ["permitting"],
    "record_types": ["email"],
    "window_from": "2023-02-01",
    "window_to": "2023-12-31",
}
LABELS = {
    "covered": [COVERED],
    "covered, and shorter": [COVERED | {"window_to": "2023-06-30"}],
    "partly": [COVERED | {"window_to": None}],
    "partly, and wider": [COVERED | {"window_to": None, "record_types": ["email", "memo"]}],
    "partly, and later": [COVERED | {"window_to": None, "window_from": "2024-01-01"}],
    "another prior": [COVERED | {"matters": ["harlow-foundry"]}],
    "two items": [COVERED, COVERED | {"matters": ["sunset-marina"], "topics": ["personnel"]}],
    "new": [COVERED | {"window_from": "2005-01-01", "window_to": "2005-12-31"}],
    "new, and narrower": [COVERED | {"window_from": "2005-02-01", "window_to": "2005-12-31"}],
    "withheld": [{"matters": ["cedar-flats-spill"], "topics": ["enforcement"], "record_types": ["memo"]}],
    "clarify": [],
    "refer": [],
}
# Ways to misread an item that has names.
CHANGES = [
    lambda item: {},
    lambda item: {"documents": [], "people": [], "keywords": []},
    lambda item: {"keywords": ["otter"]},
    lambda item: {"documents": ["NP25061402"]},
    lambda item: {"subjects": [name.split()[0] for name in item.get("subjects", [])]},
    lambda item: {"subjects": ["Heron Tours"], "matters": []},
]


@pytest.fixture(scope="module")
def answers(cascadia):
    policy, priors = cascadia.policy, [entry.search() for entry in cascadia.priors]

    def answer(items):
        reading = reading_of_items([StatedItem(**item) for item in items], policy)
        return assess(reading, policy, date.fromisoformat(RECEIVED), lambda _: priors)

    return {name: answer(items) if items else Assessment(name, "form", ()) for name, items in LABELS.items()}


@pytest.mark.parametrize(
    ("answer", "key", "true"),
    [
        ("partly", "partly", "all_correct reading_exact residual_exact"),
        ("covered, and shorter", "covered", "all_correct residual_exact"),
        ("covered", "partly", "wrong_proposal false_duplicate under_search"),
        ("partly", "clarify", "wrong_proposal false_reuse wrong_prior"),
        ("another prior", "covered", "wrong_proposal wrong_prior"),
        ("new", "covered", "wrong_proposal false_search"),
        ("clarify", "new", "asked_instead"),
        ("clarify", "refer", ""),
    ],
)
def test_marks(answers, answer, key, true):
    assert [mark for mark, value in marks_of(answers[answer], answers[key]).items() if value] == true.split()


def test_each_field_is_judged_apart(answers):
    right = fields_right(answers["covered, and shorter"], answers["covered"])
    assert [field for field in right if not right[field]] == ["period"]


def test_an_answer_that_asks_gets_no_credit_for_an_empty_residual(answers):
    assert not any(fields_right(answers["clarify"], answers["covered"]).values())


def test_every_mark_agrees_with_the_independent_grader(shared, answers):
    grader = runpy.run_path(str(shared / "tools" / "grade.py"))
    policy, priors = grader["load_office"](asset_dir("fixtures") / "offices" / "cascadia")
    keys = {
        name: grader["answer_key"](
            {"route": answers[name].route, "items": items, "received": RECEIVED}, policy, priors
        )
        for name, items in LABELS.items()
    }
    seen = Counter()
    for answer, key in product(LABELS, LABELS):
        theirs = grader["judge"](answers[answer].as_line(), *keys[key])
        assert not theirs.pop("no_answer")
        assert marks_of(answers[answer], answers[key]) == theirs, (answer, key)
        seen.update(mark for mark in theirs if theirs[mark])
    assert seen.keys() == MARKS.keys()


def test_marks_agree_with_the_grader_on_subjects_and_selectors(shared):
    grader, folder = (
        runpy.run_path(str(shared / "tools" / "grade.py")),
        asset_dir("fixtures") / "offices/lakeland",
    )
    office, (rules, log) = read_office(folder), grader["load_office"](folder)
    priors, path = [entry.search() for entry in office.priors], shared / "cases" / "lakeland.jsonl"
    cases = zip(read_cases(path, office.policy, lambda _: priors), grader["load_cases"](path), strict=True)
    seen = Counter()
    for case, given in ((case, given) for case, given in cases if given["route"] == "propose"):
        key = grader["answer_key"](given, rules, log)
        for change in CHANGES:
            reading = reading_of_items(
                [StatedItem(**item | change(item)) for item in given["items"]], office.policy
            )
            answer = assess(reading, office.policy, case.received, lambda _: priors)
            theirs = grader["judge"](grader["in_the_labels_terms"](answer.as_line(), given), *key)
            ours = marks_of(as_labelled(answer, case.key, case.kind), case.key)
            assert ours | {"no_answer": False} == theirs, (case.id, change(given["items"][0]))
            seen.update(mark for mark in ours if ours[mark])
    assert seen.keys() == MARKS.keys() - {"asked_instead"}


@pytest.mark.parametrize(("count", "p50", "p95"), [(1, 1, 1), (3, 2, 3), (100, 50, 95)])
def test_percentiles(count, p50, p95):
    ordered = range(1, count + 1)
    assert (percentile(ordered, 50), percentile(ordered, 95)) == (p50, p95)
