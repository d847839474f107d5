from decimal import Decimal

import pytest
from django.urls import reverse

from intake.casework.letters.actions.stationery import change
from intake.casework.letters.fees import FeeSchedule, estimate
from tests.support.cases import partial_case, proposed_case
from tests.support.closing import confirmed, searched


@pytest.mark.parametrize(
    ("schedule", "hours", "pages", "to_pay"),
    [
        ({"page": "0.10"}, "0", 3, "0.30"),
        ({"page": "0.125"}, "0", 1, "0.13"),
        ({"search_hour": "10.05", "page": "0.005"}, "0.5", 1, "5.04"),
        ({"search_hour": "28", "free_search_hours": "2", "page": "1", "free_pages": 100}, "2.25", 99, "7.00"),
        ({"page": "1", "least_charged": "15"}, "0", 14, "0"),
        ({"page": "1", "least_charged": "15"}, "0", 15, "15.00"),
    ],
)
def test_fees_are_exact(schedule, hours, pages, to_pay):
    found = estimate(FeeSchedule(**schedule), Decimal(hours), Decimal(0), pages)
    assert found.to_pay == Decimal(to_pay)


def test_the_estimate_starts_from_the_searches_and_shows_its_sums(under, write, officer):
    under("us-federal", "2026-03-06")
    case = searched(confirmed(partial_case(), officer), officer, hours=Decimal("5.5"), pages=1340)
    body = write(case, "fee_estimate").body
    assert "Search: 5.5 hours (2 free) at $28.00 per hour, which comes to $98.00" in body
    assert "Copies: 1,340 pages (100 free) at $0.15 per page, which comes to $186.00" in body
    assert "Estimated total to pay: $284.00" in body


def test_reused_records_carry_no_search_time(under, write, officer):
    under("us-federal", "2026-03-06")
    body = write(confirmed(proposed_case(), officer), "fee_estimate", pages="300", search_hours="9").body
    assert "Search:" not in body
    assert "no search or review time" in body
    assert "to pay: $30.00" in body


def test_a_waiver_is_honoured_and_a_refusal_can_be_appealed(under, write, officer):
    under("us-federal", "2026-03-06")
    case = confirmed(partial_case(fee_waiver=True), officer)
    writing = write(case, "fee_estimate", search_hours="12", wait="on")
    assert "Your fee is waived.\n\nEstimated total to pay: $0.00" in writing.body
    assert writing.page.context["clock_event"] is None
    writing.press("preview", waiver="refused")
    assert "$280.00\n\nWe have not granted your request for a fee waiver. You have the right" in writing.body
    assert writing.press("preview", waiver="none").status_code == 422


def test_asking_for_agreement_pauses_the_clock(under, write, officer):
    under("us-federal", "2026-03-06")
    case = confirmed(partial_case(), officer)
    assert "is paused" in write(case, "fee_estimate", search_hours="12", wait="on").press("download").text
    assert case.clock_note == "paused"


def test_an_estimate_needs_a_decision_and_a_schedule(office, admin, signed_in):
    client, tab = signed_in(admin), reverse("letters", args=[partial_case()])
    assert "Decide the case first" in client.get(tab).text
    change("No fees", fees=None, actor=admin)
    assert "The office has no fee schedule" in client.get(tab).text


@pytest.mark.parametrize(
    ("today", "ticked", "to_pay"),
    [
        ("2026-03-06", {}, "$338.00"),
        ("2026-06-01", {}, "$30.00"),
        ("2026-06-01", {"is_favoured": "on"}, "$0.00"),
        ("2026-06-01", {"is_excused": "on"}, "$338.00"),
    ],
)
def test_a_late_federal_office_forfeits_fees(under, write, officer, today, ticked, to_pay):
    under("us-federal", today)
    body = write(
        confirmed(partial_case(), officer), "fee_estimate", search_hours="13", pages="300", **ticked
    ).body
    assert f"to pay: {to_pay}" in body
    assert ("5 U.S.C. 552(a)(4)(A)(viii)" in body) == (to_pay != "$338.00")


@pytest.mark.parametrize(
    ("law", "pages", "is_warned"), [("us-tx", 40, False), ("us-tx", 41, True), ("uk", 41, False)]
)
def test_a_texas_estimate_over_40_dollars_warns_that_silence_withdraws(
    under, write, officer, admin, law, pages, is_warned
):
    under(law, "2026-03-06")
    change("A dollar a page", fees=FeeSchedule(page=1), actor=admin)
    writing = write(confirmed(proposed_case(), officer), "fee_estimate", pages=str(pages))
    assert (
        "automatically withdrawn unless you respond in writing within 10 business" in writing.body
    ) == is_warned
    assert ("The law requires these words" in writing.press("preview", body="Pay $41.").text) == is_warned
