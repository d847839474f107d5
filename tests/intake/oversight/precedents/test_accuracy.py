"""The figures of docs/precedents.md."""

import pytest

from intake.office.demo.sample import WRITTEN_FOR
from intake.oversight.precedents.search import similar_cases
from tests.support.cases import read, unread_case
from tests.support.precedents import load_corpus, load_demo, mark_queries
from tests.support.time_travel import make_it

pytestmark = pytest.mark.usefixtures("embedder")


def check_marks(cases, name, *, missed, answered=0):
    """One more miss is allowed, as the model's vectors differ a little between processors."""
    marks = mark_queries(cases, name)
    print(f"{name}: {marks}")
    assert len(marks.missed) <= missed + 1
    assert len(marks.answered) <= answered


def test_the_corpus_is_answered_as_well_as_documented(office, officer, monkeypatch):
    cases = load_corpus(officer)
    check_marks(cases, "queries.jsonl", missed=3)
    check_marks(cases, "queries_held_back.jsonl", missed=4)
    check_marks(cases, "queries_fresh.jsonl", missed=1, answered=1)
    for text, alike in (
        (
            "Send all emails about the permit for the Riverside quarry expansion in 2025.",
            ["quarry-expansion"],
        ),
        ("Where can I get the police report on my car crash?", ["crash"]),
        ("Please send the staff handbook's rules on parental leave.", []),
    ):
        assert similar_cases(read(unread_case(text))).rows == [cases[name] for name in alike]
    monkeypatch.setenv("FOIA_EMBEDDING_MODEL", "off")
    assert len(mark_queries(cases).missed) > 30


def test_the_demo_is_answered_as_well_as_documented(officer, supervisor, monkeypatch):
    make_it(monkeypatch, WRITTEN_FOR.isoformat())
    check_marks(load_demo(), "queries_fresh_demo.jsonl", missed=3)
