import pytest

from directive.actions import merge_terms
from tests.support.cases import proposed_case
from tests.support.pages import words
from tests.support.priors import edit_prior, prior


@pytest.fixture
def client(office, signed_in, officer):
    return signed_in(officer)


@pytest.mark.parametrize(
    "asked",
    [
        {"q": "Yellowtail permits"},
        {"q": "quarry yellowtail"},
        {"q": "hb 2041"},
        {"q": "Þórr Towing"},
        {"q": "reyes"},
        {"matter": "þórr towing"},
        {"matter": "Riverside quarry", "restricted": "unverified"},
    ],
)
def test_a_prior_is_found_by_its_words_names_and_restrictions(client, asked):
    named = {"subjects": ["Þórr Towing"], "documents": ["HB2041"], "people": ["Ana Reyes"]}
    edit_prior("P-001", subject="The permit for Yellowtail", restricted=["unverified"], **named)
    assert [found.reference for found, _ in client.get("/priors/", asked).context["rows"]] == ["P-001"]


def test_the_log_and_a_case_agree_about_a_part_of_a_merged_term(client):
    merge_terms("custodians", ["Permitting Office", "Air Quality Program"], "Both", actor=None)
    (bar,) = proposed_case().proposal.line["not_reusable"]["P-001"]
    assert bar in words(client.get("/priors/", {"q": "P-001"}))
    assert "Cannot be reused" in words(client.get(prior("P-001").get_absolute_url()))
