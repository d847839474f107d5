from datetime import date, timedelta

import pytest
from django.db import IntegrityError, transaction

from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, correct_particulars, open_case
from intake.casework.cases.models import Case, State
from tests.support.cases import QUARRY_TEXT, RECEIVED, proposed_case, read, unread_case

pytestmark = pytest.mark.usefixtures("office")


def test_the_same_submission_leads_to_the_same_case():
    first, second = (
        open_case(QUARRY_TEXT, Particulars(received_on=RECEIVED), actor=None, submission="x") for _ in "12"
    )
    assert (first[1], second[1]) == (True, False)
    assert first[0] == second[0]


def test_a_request_from_the_future_is_refused_whole(office):
    with pytest.raises(RefusedError, match="date of receipt"):
        unread_case(received_on=office.today() + timedelta(2))
    assert not Case.objects.exists()


def test_correcting_the_received_date_reads_relative_dates_again(officer):
    case = read(unread_case("Please send the inspection reports for Harlow Foundry for last year."))
    assert case.proposal.items[0]["window_from"] == "2025-01-01"
    correct_particulars(
        case, Particulars(received_on=date(2025, 12, 30), subject=case.subject), actor=officer
    )
    assert read(case).proposal.items[0]["window_from"] == "2024-01-01"
    correction = Event.objects.get(action="case.corrected")
    assert correction.actor == officer
    assert correction.details["before"] == {"received_on": "2026-03-04"}
    assert correction.details["after"] == {"received_on": "2025-12-30"}


def test_a_case_with_no_subject_is_named_for_what_it_asks():
    letter = f"LAW OFFICES\n12 Main Street\n\nDear records officer,\n\n{QUARRY_TEXT}\n\nYours faithfully"
    assert read(unread_case(letter)).subject == "Riverside Aggregate quarry: email; permitting"
    assert read(unread_case(letter, subject="From the lawyers")).subject == "From the lawyers"


@pytest.mark.parametrize("impossible", [{"proposal": None}, {"state": State.DECIDED}, {"state": "lost"}])
def test_the_database_refuses_an_impossible_case(impossible):
    proposed_case()
    with pytest.raises(IntegrityError), transaction.atomic():
        Case.objects.update(**impossible)
