from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.billing.account import FeeAccount
from intake.casework.billing.actions import record_payment, void
from intake.casework.billing.models import Payment
from intake.casework.features.actions import switch
from intake.casework.features.models import Feature
from intake.casework.letters.actions.stationery import change
from intake.casework.letters.fees import FeeSchedule
from intake.casework.tracks.actions import determine, record_request
from intake.casework.tracks.models import DeterminationResult, RequestKind
from tests.support.cases import RECEIVED, partial_case
from tests.support.closing import close_now, confirmed, searched
from tests.support.fees import invoiced, send
from tests.support.letters import Writing
from tests.support.pages import form_values, words

RATES = FeeSchedule(search_hour=20, review_hour=40, page=Decimal("0.10"))


@pytest.fixture
def client(under, admin, signed_in):
    under("us-federal", "2026-03-06")
    switch(Feature.BILLING, on=True, actor=None)
    change("Rates", fees=RATES, actor=None)
    return signed_in(admin)


@pytest.fixture
def case(client, officer):
    """Five hours and 300 pages are reported."""
    return searched(confirmed(partial_case(), officer), officer, hours=Decimal(5), pages=300)


@pytest.mark.parametrize(
    ("category", "today", "to_pay"),
    [
        ("commercial", "2026-03-06", "$170.00"),
        ("educational", "2026-03-06", "$20.00"),
        ("news-media", "2026-03-06", "$20.00"),
        ("other", "2026-03-06", "$80.00"),
        (None, "2026-03-06", "$80.00"),
        ("commercial", "2026-06-01", "$70.00"),
        ("news-media", "2026-06-01", "$0.00"),
        ("other", "2026-06-01", "$20.00"),
    ],
)
def test_the_estimate_follows_the_category(client, case, under, admin, signed_in, category, today, to_pay):
    if category:
        send(client, "fees", case, key=category)
    under("us-federal", today)
    assert f"to pay: {to_pay}" in Writing(signed_in(admin), case, "fee_estimate", review_hours="1").body


def test_under_another_law_no_category_applies_unchosen(client, case, under):
    under("uk", "2026-03-06")
    assert "to pay: $130.00" in Writing(client, case, "fee_estimate").body


def test_from_reported_hours_to_a_paid_invoice_with_nothing_retyped(client, case, officer):
    letter = send(client, "new_invoice", case, record="")
    assert f"Invoice {case}/1" in words(letter)
    assert "Search: 5 hours (2 free)" in words(letter)
    assert "Please pay $80.00 by" in words(letter)
    assert "$80.00 is unpaid" in words(client.get(case.get_absolute_url()))
    close_now(case, officer)
    assert "Invoiced $80.00 Paid $80.00 Balance $0.00" in words(send(client, "new_payment", case))
    assert "There is nothing left to pay" in Writing(client, case, "invoice").body
    assert "Payment: $80.00" in words(client.get(reverse("case_record", args=[case])))


def test_an_invoice_is_recorded_only_as_previewed(client, case):
    refused = send(client, "new_invoice", case, record="", pages="400")
    assert "changed after its preview" in words(refused)
    assert not case.invoices.exists()
    send(client, "new_invoice", case, page=refused, record="")
    assert case.invoices.get().amount == 90


def test_a_second_invoice_gives_no_second_allowance(client, case, officer):
    first = invoiced(case, officer, 300, search_hours=Decimal(5))
    assert "nothing more to charge" in words(send(client, "new_invoice", case, record=""))
    second = invoiced(case, officer, 350, search_hours=Decimal(6))
    assert (first.amount, second.amount, FeeAccount(case).balance) == (80, 25, 105)
    with pytest.raises(RefusedError, match="void that first"):
        void(first, "Wrong", actor=officer)


def test_a_waiver_that_an_estimate_gave_unasked_holds_until_another_ends_it(client, case, officer):
    Writing(client, case, "fee_estimate", waiver="granted").press("download")
    with pytest.raises(RefusedError, match="nothing more to charge"):
        invoiced(case, officer, 300, search_hours=Decimal(5))
    second = Writing(client, case, "fee_estimate", waiver="none")
    assert "to pay: $80.00" in second.body
    second.press("download")
    assert invoiced(case, officer, 300, search_hours=Decimal(5)).amount == 80


def test_a_part_waiver_reduces_the_fee(client, case, officer):
    record_request(case, RequestKind.FEE_WAIVER, RECEIVED, actor=officer)
    determine(
        case,
        RequestKind.FEE_WAIVER,
        DeterminationResult.PARTLY_GRANTED,
        RECEIVED,
        "Some.",
        percent_waived=25,
        actor=officer,
    )
    body = Writing(client, case, "fee_estimate").body
    assert "We waive 25% of your fee.\n\nEstimated total to pay: $60.00" in body
    assert "fee waiver in full. You have the right" in body
    assert invoiced(case, officer, 300, search_hours=Decimal(5)).amount == 60


def test_a_double_click_makes_one_payment(client, case):
    page = client.get(reverse("new_payment", args=[case]))
    answers = [send(client, "new_payment", case, page=page, amount="10").status_code for _ in range(2)]
    assert (answers, case.payments.count()) == ([200, 422], 1)


@pytest.mark.parametrize(
    ("route", "values", "fault"),
    [
        ("new_payment", {"amount": "$5"}, "no currency sign"),
        ("new_payment", {"amount": "0"}, "0.01"),
        ("new_payment", {"amount": "1.234"}, "2 decimal places"),
        ("new_payment", {"amount": "5", "paid_on": "2026-03-07"}, "to today"),
        ("new_refund", {"amount": "5"}, "cannot be more than was paid"),
        ("new_invoice", {"other_costs": "5", "record": ""}, "Say what the other costs are for"),
        ("new_invoice", {"due_on": "2026-03-05", "record": ""}, "has passed"),
    ],
)
def test_bad_input_is_named(client, case, route, values, fault):
    assert fault in words(send(client, route, case, **values))
    assert (case.payments.count(), case.invoices.count()) == (0, 0)


def test_a_voided_payment_stays_and_counts_until_its_day(client, case, officer, under, admin, signed_in):
    payment = record_payment(case, Decimal(30), RECEIVED, actor=officer)
    under("us-federal", "2026-03-10")
    client = signed_in(admin)
    page = words(send(client, "void_payment", case, payment.pk, reason="Wrong case"))
    assert "Paid $0.00" in page
    assert "Payment: $30.00" in page
    assert "already voided" in words(send(client, "void_payment", case, payment.pk, reason="Again"))
    assert [Payment.objects.standing(on=date(2026, 3, day)).count() for day in (9, 10)] == [1, 0]


def test_a_payment_restarts_a_clock_that_waited_for_it(client, case):
    Writing(client, case, "fee_estimate", wait="on").press("download")
    assert case.clock_is_stopped
    send(client, "new_payment", case, amount="80")
    case.refresh_from_db()
    assert not case.clock_is_stopped


def test_an_account_keeps_one_currency(client, case, officer):
    record_payment(case, Decimal(5), RECEIVED, currency="£", actor=officer)
    with pytest.raises(RefusedError, match="This account is in £"):
        invoiced(case, officer, 300)


def test_an_admin_edits_the_categories(client, case):
    send(client, "new_fee_category", name="Résident", free_search_hours="4", is_default="on")
    assert "to pay: $50.00" in Writing(client, case, "fee_estimate").body
    assert "already a category" in words(send(client, "new_fee_category", name="news media"))
    assert "is_default" not in form_values(client.get(reverse("office_fee_category", args=["other"])))
    send(client, "fees", case, key="resident")
    assert (
        f"open cases in this one: {case}" in send(client, "office_fee_category", "resident", remove="").text
    )
    assert "News media" not in words(send(client, "office_fee_category", "news-media", remove=""))
