"""A quick part of the corpus holds the reader's score. The tagger has not seen these offices."""

from collections import Counter

import pytest

from intake.triage.reading.offline import OfflineReader
from tests.corpus.requests import HELD_OUT, load_office, load_offices
from tests.corpus.score import in_words, score

QUICK = ("river-city", "energy-commission")


@pytest.fixture(scope="module")
def tally():
    offices = (load_office(HELD_OUT / f"{name}.txt") for name in QUICK)
    return sum((score(office, OfflineReader()) for office in offices), Counter())


# A few points short of today's score, as the quantised model's vectors differ a little between processors.
@pytest.mark.parametrize(
    ("mark", "among", "least", "most"),
    [
        ("all_correct", "requests", 0.68, 1),
        ("wrong_proposal", "requests", 0, 0.19),
        ("false_reuse", "requests", 0, 0.03),
        ("more stays", "more added", 0, 0.12),
        ("nothing stays", "nothing added", 0.85, 1),
    ],
)
def test_the_score_on_unseen_offices_holds(tally, mark, among, least, most):
    assert least <= tally[mark] / tally[among] <= most, in_words(tally)


def test_every_label_is_a_key_of_its_office():
    for office in (*load_offices(), *load_offices(HELD_OUT)):
        for item in (item for request in office.requests for item in request.as_case()["items"]):
            for axis, terms in office.policy.terms.items():
                assert set(item.get(axis, ())) <= terms.keys(), office.name
