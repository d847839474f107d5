"""Whatever arrives, the reader answers. A pattern that ran away would hang these tests."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.triage.assessment import assess
from intake.triage.reading.dates import period_of
from tests.support.background import background
from tests.support.harbour import POLICY, RECEIVED, read, scope

PHRASES = (
    *(
        "please send",
        "I want",
        "emails",
        "invoices",
        "records",
        "the same",
        "crime reports",
        "repairs",
        "rot",
    ),
    *("about", "for", "from", "and", "or", "not", "except", "but", "of", "the", "its", "who", "held by"),
    *("your lawyers", "head of", "every office", "Gannet", "Pier", "Tolliver's", "Berth", "4", "Puffin Ltd"),
    *("2024", "since the fire", "last year", "Site:", "Thanks", "\n\n", "\n- ", "\n1. ", "\n> "),
    *',.:;()"\n',
)
DATE_WORDS = (
    *("0", "1", "31", "99", "9999", "0000", "2024", "1900", "'24", "twenty", "29/2/23", "2024-13-01"),
    *("Feb", "May", "Q4", "FY", "fiscal", "half", "quarter", "months", "years", "days", "the fire"),
    *("last", "past", "first", "this", "the", "of", "to", "-", "/", "and", "since", "before", "after"),
    *("between", "ending", "ago", "present"),
)


def assert_sound(text):
    reading = read(text)
    spans = [*reading.passages, *reading.instructions]
    spans += [one.span for item in reading.items for one in item.evidence]
    assert all(0 <= span.start <= span.end <= len(text) for span in spans)
    assert 0 <= reading.confidence <= 1
    assessment = assess(reading, POLICY, RECEIVED, lambda _: [])
    assert assessment.reconciliation or assessment.reason


@given(st.text())
def test_any_characters_get_a_sound_reading(text):
    assert_sound(text)


def test_any_order_of_a_request_s_words_gets_a_sound_reading():
    chance = random.Random(1)
    for _ in range(400):
        assert_sound(" ".join(chance.choices(PHRASES, k=chance.randint(1, 18))))


def test_a_period_never_runs_backwards_or_past_the_day_of_receipt():
    chance = random.Random(2)
    phrases = (" ".join(chance.choices(DATE_WORDS, k=chance.randint(1, 7))) for _ in range(4000))
    periods = [period for phrase in phrases if (period := period_of(phrase, RECEIVED, POLICY, ["pier"]))]
    assert len(periods) > 500
    assert all((first or last) <= (last or RECEIVED) <= RECEIVED for first, last in periods)


@pytest.mark.parametrize(
    "piece", ["a", "1", " ", "\n", "?", "A-", "a'", "1/", '"', "é", "May-", "since the "]
)
def test_one_piece_repeated_gets_a_sound_reading(piece):
    assert_sound("Please send emails about " + piece * (10_000 // len(piece)))


def test_the_ask_is_found_at_the_end_of_a_million_characters():
    text = background(POLICY, 999_000, seed=4) + "\n\nPlease send the Tolliver invoices for 2024."
    assert scope(text) == "cannery invoice 2024"
