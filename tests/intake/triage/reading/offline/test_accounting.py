"""A re-release must account for the whole request."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.triage.assessment import assess
from intake.triage.reading.offline import OfflineReader

RECEIVED = date(2026, 3, 4)
ANSWERED = (
    "Please send the Riverside quarry permit file for 2023",
    "I would like the permit file for the Riverside quarry from January to June 2023",
    "Riverside quarry permitting emails, 2023",
    "Could I have the Permitting Office's emails about permitting at the Riverside quarry in 2023",
)
SITES = ("Harlow Foundry", "Kettle Hill Farm", "zenda metals", "parcel 12-044-19", "the lot next door")
PERIODS = ("2019", "the year after", "earlier years", "last summer", "anything since", "FY2026")
RECORDS = ("photographs", "invoices", "the lab notebooks", "drone footage", "calendar entries")
ADDITIONS = st.one_of(
    st.builds(
        str.format,
        st.sampled_from((" and the same for {}.", ". Also {}.", ". Ditto {}.")),
        st.sampled_from(SITES + PERIODS),
    ),
    st.builds(
        str.format,
        st.sampled_from((", plus {}.", ". Include {} too.", ". P.S. And {}!")),
        st.sampled_from(RECORDS),
    ),
    st.builds(
        str.format,
        st.sampled_from((". Sorry, I mean {}.", ". Actually, make that {}.")),
        st.sampled_from(SITES + PERIODS),
    ),
    st.sampled_from(
        (
            " held anywhere outside the Permitting Office.",
            " that never reached the Permitting Office.",
            ", but not just that year.",
            ". Not only the quarry.",
            ". Please also check with Legal.",
            ". Not those, sorry, the ones from the Water Quality Program.",
        )
    ),
)
COURTESIES = (
    "Thank you for your help.",
    "PDF is fine.",
    "I agree to pay fees of up to $25.",
    "I am a student writing a thesis.",
    "Please confirm that you received this.",
    "Sincerely,\nRobin Hale\nHale & Birch LLP\n12 Net Lane",
)


@pytest.fixture(scope="module")
def answer(cascadia):
    priors = [entry.search() for entry in cascadia.priors]

    def answer(text):
        reading = OfflineReader().read(text, RECEIVED, cascadia.policy)
        return reading, assess(reading, cascadia.policy, RECEIVED, lambda _: priors).as_line()

    return answer


@settings(max_examples=200)
@given(st.sampled_from(ANSWERED), ADDITIONS)
def test_words_that_ask_for_more_change_the_reading_or_lose_the_duplicate(answer, request_, addition):
    (_, before), (_, after) = answer(f"{request_}."), answer(request_ + addition)
    assert before["disposition"] == "DUPLICATE"
    assert after["disposition"] != "DUPLICATE" or scopes(after) != scopes(before)


def scopes(line):
    return [
        {key: value for key, value in item.items() if key != "limits"} for item in line["reading"]["items"]
    ]


@pytest.mark.parametrize("courtesy", COURTESIES)
@pytest.mark.parametrize("request_", ANSWERED)
def test_words_that_ask_for_nothing_keep_the_duplicate(answer, request_, courtesy):
    assert answer(f"{request_}.\n\n{courtesy}")[1]["disposition"] == "DUPLICATE"


def test_words_not_understood_are_shown_and_stop_only_a_re_release(answer):
    text = "Please send the Riverside quarry permit file for {}, plus anything newer."
    reading, line = answer(text.format(2023))
    assert line["route"] == "clarify"
    assert any("newer" in question.span.of(text.format(2023)) for question in reading.questions)
    assert answer(text.format(2005))[1]["disposition"] == "DISTINCT"


def test_no_request_that_once_passed_for_a_duplicate_does_so_with_too_little(answer, shared):
    for case in map(json.loads, (shared / "faults" / "requests.jsonl").read_text().splitlines()):
        line = answer(case["text"])[1]
        assert line["disposition"] != "DUPLICATE" or "P-005" in line["matched_priors"], case["wrong_because"]


def test_where_the_requester_lives_does_not_refer_the_request(answer):
    _, line = answer("Send the complaint records about the Dunlin Asphalt Plant. I live across the road.")
    assert line["route"] == "propose"
