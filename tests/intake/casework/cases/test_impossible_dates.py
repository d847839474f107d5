from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.appeals.actions import appeal_case
from intake.casework.cases.actions.opening import Particulars, correct_particulars
from intake.casework.cases.models import Case
from intake.casework.decisions.actions import ask_requester, refer
from tests.support.closing import closed, marina_case
from tests.support.time_travel import make_it

pytestmark = pytest.mark.usefixtures("office")


@pytest.mark.parametrize(
    ("step", "day", "what"),
    [
        (lambda case, officer: None, 21, "today"),
        (
            lambda case, officer: ask_requester(case, "Which?", date(2026, 3, 9), actor=officer),
            10,
            "the clock's entry",
        ),
        (closed, 11, "its closing"),
        (lambda case, officer: refer(case, "The county", "", actor=officer), 11, "its referral"),
    ],
)
def test_a_request_came_before_anything_was_done_about_it(officer, monkeypatch, step, day, what):
    make_it(monkeypatch, "2026-03-10")
    step(case := marina_case(), officer)
    make_it(monkeypatch, "2026-03-20")
    with pytest.raises(RefusedError, match=f"cannot be after {what}"):
        correct_particulars(case, Particulars(received_on=date(2026, 3, day)), actor=officer)
    correct_particulars(case, Particulars(received_on=date(2026, 3, day - 1)), actor=officer)


def test_a_new_request_was_not_received_tomorrow(officer, signed_in, monkeypatch):
    make_it(monkeypatch, "2026-03-10")
    page = signed_in(officer).post(
        reverse("new_request"), {"text": "All emails.", "received_on": "2026-03-11"}
    )
    assert "from 1900 to today" in page.text
    assert not Case.objects.exists()


def test_an_appeal_is_not_lodged_before_the_response(officer, monkeypatch):
    make_it(monkeypatch, "2026-03-10")
    case = closed(marina_case(), officer)
    with pytest.raises(RefusedError, match="must be from 10 Mar 2026"):
        appeal_case(case, date(2026, 3, 9), "Too little.", actor=officer)
