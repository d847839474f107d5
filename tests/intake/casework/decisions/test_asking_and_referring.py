from datetime import date

import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.models import Decision, State
from intake.casework.decisions import actions
from tests.support.cases import confirm_case, proposed_case
from tests.support.priors import recall

pytestmark = pytest.mark.usefixtures("office")
ASKED = date(2026, 3, 6)


def test_a_question_stops_the_clock_and_the_answer_brings_the_case_back(officer, signed_in):
    case, client = proposed_case(), signed_in(officer)
    due = case.due_on
    client.post(reverse("ask_requester", args=[case]), {"question": "Which years?", "asked_on": ASKED})
    case.refresh_from_db()
    assert (case.state, case.clock_note) == (State.WITH_REQUESTER, "paused")
    with pytest.raises(RefusedError, match="already decided"):
        confirm_case(case, officer)
    recall("P-001")
    client.post(reverse("record_answer", args=[case]), {"answer": "All.", "answered_on": "2026-03-13"})
    case.refresh_from_db()
    assert (case.state, case.decision) == (State.PROPOSED, None)
    assert case.proposal.disposition == "NO_REUSE_PRIOR"
    assert case.due_on > due


def test_a_question_dated_before_the_request_leaves_nothing_written(officer):
    with pytest.raises(RefusedError, match="from the day of receipt"):
        actions.ask_requester(proposed_case(), "Which years?", date(2026, 1, 1), actor=officer)
    assert not Decision.objects.exists()


def test_an_answer_needs_an_earlier_question_and_some_words(officer):
    case = proposed_case()
    with pytest.raises(RefusedError, match="not waiting on the requester"):
        actions.record_answer(case, "All.", ASKED, actor=officer)
    actions.ask_requester(case, "Which years?", ASKED, actor=officer)
    with pytest.raises(RefusedError, match="before the question"):
        actions.record_answer(case, "All.", date(2026, 3, 5), actor=officer)
    with pytest.raises(RefusedError, match="Say what the requester answered"):
        actions.record_answer(case, " ", ASKED, actor=officer)


def test_a_referral_names_a_body_and_ends_the_case(officer, signed_in):
    case, client = proposed_case(), signed_in(officer)
    assert client.post(reverse("refer", args=[case]), {"body": " "}).status_code == 422
    page = client.post(reverse("refer", args=[case]), {"body": "County Recorder"}, follow=True)
    assert "Referred to County Recorder" in page.text
    assert not page.context["case"].is_open
