"""A large model's replies, replayed, hold the model reader's score."""

import pytest

from tests.corpus.replies import tally


@pytest.mark.slow
def test_the_checks_let_a_large_models_accuracy_through():
    counts = tally("model")
    assert counts["replayed"] == counts["cases"] == 100, "the prompt has changed: have it answered again"
    # A little short of today's score, as the checks lean on the offline reader's weights.
    assert counts["all_correct"] >= 91
    assert counts["false_reuse"] == 0
