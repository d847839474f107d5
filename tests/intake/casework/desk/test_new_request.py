import pytest
from django.urls import reverse

from intake.casework.cases.models import Case, State
from tests.support.cases import QUARRY_TEXT
from tests.support.pages import words


@pytest.fixture
def submit(office, officer, signed_in):
    client = signed_in(officer)
    return lambda **fields: client.post(reverse("new_request"), {"received_on": "2026-03-04"} | fields)


def test_pasted_text_waits_for_the_reader(submit):
    response = submit(text=QUARRY_TEXT, requester_name="Odile Farrant")
    case = Case.objects.get()
    assert response.url == case.get_absolute_url()
    assert (case.status, case.requester_name) == (State.READING, "Odile Farrant")


def test_a_picked_scope_needs_no_reader(submit):
    scope = {"matters": "pine-hollow-dairy", "record_types": "inspection_report", "window_from": "2024-01-01"}
    submit(**{f"item1-{field}": value for field, value in scope.items()})
    assert Case.objects.get().proposal.line["matched_priors"] == ["P-023"]


def test_one_form_sent_three_times_is_one_case_but_two_people_make_two(submit):
    for name in ("Tobias", "Tobias", "Tobias", "Anika"):
        submit(text=QUARRY_TEXT, requester_name=name)
    assert Case.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " \n "}, "Paste the request"),
        ({"text": "Emails", "received_on": "2026-02-30"}, "date"),
        ({"text": "Emails", "received_on": "2999-01-01"}, "from 1900 to today"),
        ({"text": "x" * 1_000_001}, "the limit is 1,000,000"),
        ({"item1-topics": "moon"}, "moon"),
        ({"item1-window_from": "2025-02-01", "item1-window_to": "2025-01-01"}, "cannot end before it starts"),
    ],
)
def test_bad_input_is_explained_and_what_was_typed_is_kept(submit, fields, message):
    response = submit(requester_org="Marsh & Sons", **fields)
    assert response.status_code == 422
    assert message in words(response)
    assert 'value="Marsh &amp; Sons"' in response.text
    assert not Case.objects.exists()
