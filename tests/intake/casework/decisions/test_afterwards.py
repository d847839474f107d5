"""What the pages say once a requester has answered, a supervisor has sent back, or a case is reopened."""

import pytest
from django.urls import reverse

from directive.in_force import in_force
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.actions.rereading import read_again
from intake.casework.cases.models import State
from intake.casework.decisions.actions import ask_requester, record_answer, send_back
from intake.casework.searches.actions.closing import close_as_withdrawn
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.models import AppealResult, Resend
from intake.office.retention.actions import erase, set_period
from intake.oversight.review.actions import set_aside
from tests.support.cases import RECEIVED, caution_keys, confirm_case, proposed_case, read, unread_case
from tests.support.closing import attach, close_now, closed, marina_case, priors_of
from tests.support.pages import words
from tests.support.time_travel import make_it

pytestmark = pytest.mark.usefixtures("office")


def is_cautioned(case):
    return any(key.startswith("answered-") for key in caution_keys(case))


def test_the_answer_stands_beside_the_request_with_a_caution_until_the_reading_is_checked(officer, signed_in):
    case = read(unread_case())
    ask_requester(case, "Which years?", RECEIVED, actor=officer)
    record_answer(case, "Only 2024", RECEIVED, actor=officer)
    page = signed_in(officer).get(case.get_absolute_url())
    assert "Only 2024" in words(page, "//section[@aria-labelledby='request-heading']")
    assert is_cautioned(case)
    read_again(case, actor=officer)
    assert is_cautioned(read(case))
    correct_reading(case, case.proposal.reading.reading, case.proposal.reading_id, actor=officer)
    assert not is_cautioned(case)


def test_a_case_goes_on_waiting_while_it_is_read_again(officer, signed_in):
    case = read(unread_case())
    ask_requester(case, "Which years?", RECEIVED, actor=officer)
    read_again(case, actor=officer)
    assert (case.state, case.status) == (State.WITH_REQUESTER, State.READING)
    assert signed_in(officer).get("/", {"tab": "requester"}).context["cases"] == [case]
    record_answer(case, "Only 2024", RECEIVED, actor=officer)
    assert read(case).status == State.PROPOSED


def test_the_queue_marks_a_case_that_was_sent_back_until_it_is_decided_again(officer, supervisor, signed_in):
    case, client = proposed_case(), signed_in(officer)
    send_back(confirm_case(case, officer), "Look again.", actor=supervisor)
    assert "Sent back" in client.get("/").text
    confirm_case(case, officer)
    assert "Sent back" not in client.get("/", {"tab": "all"}).text


@pytest.mark.parametrize("result", [AppealResult.REVERSED, AppealResult.AFFIRMED])
def test_the_queue_shows_an_appeal_until_it_fails_or_is_answered(officer, signed_in, result):
    def shown():
        page = client.get("/", {"tab": "appeals"})
        assert page.context["counts"]["appeals"] == len(page.context["cases"])
        return [one.outstanding_appeals[0].result for one in page.context["cases"]]

    case, client, today = closed(marina_case(), officer), signed_in(officer), in_force().today()
    appeal = appeal_case(case, today, "Too little.", actor=officer)
    assert shown() == ["pending"]
    assert "AP-0001 pending" in client.get("/", {"tab": "closed"}).text
    end_appeal(appeal, result, today, actor=officer)
    assert shown() == (["reversed"] if result == AppealResult.REVERSED else [])
    if result == AppealResult.REVERSED:
        close_now(case, officer)
    assert shown() == []


def test_a_re_release_on_an_erased_case_can_be_sent_back(officer, supervisor, admin, monkeypatch):
    make_it(monkeypatch, "2026-03-31")
    case = closed(proposed_case(), officer)
    set_period(1, actor=admin)
    make_it(monkeypatch, "2026-06-01")
    erase([case], actor=admin)
    assert not send_back(case.decision, "It was wrong.", actor=supervisor).upheld
    assert Resend.objects.get().is_stopped


def reasons(case):
    return [prior.production.restricted for prior in priors_of(case)]


def test_priors_say_that_their_case_is_open_only_while_it_is(officer):
    case = closed(marina_case(), officer)
    reopen(case, "A mistake.", actor=officer)
    close_as_withdrawn(case, "", actor=officer)
    assert reasons(case) == [["superseded"]]
    reopen(case, "It was not withdrawn.", actor=officer)
    assert reasons(case) == [["reopened"]]
    close_now(case, officer)
    assert reasons(case) == [[]]
    reopen(case, "One more file.", actor=officer)
    attach(case, officer, "more.pdf", b"%PDF more", case.searches.get())
    close_now(case, officer)
    assert reasons(case) == [["superseded"], []]


def test_an_override_finds_a_prior_whatever_the_case_of_its_letters(officer, signed_in):
    case = marina_case()
    values = {
        "shown": case.proposal_id,
        "disposition": "DUPLICATE",
        "others": "p-011",
        "reason": "It is there.",
    }
    signed_in(officer).post(reverse("override", args=[case.reference]), values)
    assert [prior.reference for prior in case.decisions.get().reused] == ["P-011"]


def test_a_decision_sent_back_on_a_closed_case_can_be_superseded(officer, supervisor):
    case = closed(proposed_case(), officer)
    send_back(case.decision, "It was wrong.", actor=supervisor)
    set_aside(case.decision, "It was wrong.", actor=supervisor)
    case.refresh_from_db()
    assert case.state == State.PROPOSED
