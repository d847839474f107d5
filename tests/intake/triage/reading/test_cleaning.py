import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake.triage.reading.cleaning import clean
from intake.triage.reading.words import forms_of, root


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("ﬁles for the café", "files for the cafe"),
        ("Gan\u200bnet\u202e Pier", "Gannet Pier"),
        ("“the pier’s”", '"the pier\'s"'),
        ("２０２４–２５", "2024-25"),
        ("now — please", "now - please"),
        ("one \t two  \r\n   three", "one two\nthree"),
    ],
)
def test_text_is_made_plain(written, plain):
    assert clean(written).text == plain


@given(st.text(), st.text())
def test_a_word_is_found_again_in_the_original(before, after):
    original = f"{before} Gan\u200bnét {after}"
    cleaned = clean(original)
    start = cleaned.text.index("Gannet", max(0, len(clean(before).text) - 1))
    assert cleaned.original(start, start + 6).of(original) == "Gan\u200bnét"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Harbour Centre", "harbor center"),
        ("licences", "license"),
        ("Net Ln", "Net Lane"),
        ("POs", "PO"),
        ("the ferries'", "the ferry's"),
    ],
)
def test_spellings_of_a_phrase_are_compared_as_one(one, other):
    assert forms_of(one) == forms_of(other)


def test_words_of_one_family_share_a_root():
    assert root("inspector") == root("inspection") == root("inspect") != root("insect")
