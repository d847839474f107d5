"""What a letter says of time is what the clock says."""

from datetime import date

import pytest
from django.urls import reverse

from directive.clocks import ClockEvent, EventKind
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import State
from intake.casework.decisions.actions import ask_requester, refer
from tests.support.cases import proposed_case
from tests.support.closing import confirmed


def test_a_promised_date_is_the_same_in_the_letter_the_case_and_the_queue(under, write):
    under("us-ny", "2026-08-12")
    case = proposed_case(received_on=date(2026, 8, 10))
    writing = write(case, "acknowledgment", promised="2026-09-03")
    assert case.due_on == date(2026, 8, 17)
    assert "We will respond by September 3, 2026." in writing.press("download").text
    assert case.due_on == date(2026, 9, 3)
    for address in (case.get_absolute_url(), "/"):
        assert "3 Sep 2026" in writing.client.get(address).text


def test_where_a_promise_moves_nothing_it_may_not_pass_the_deadline(under, write):
    under("us-ca", "2026-03-05")
    case = proposed_case(received_on=date(2026, 3, 2))
    assert "We will respond by March 12, 2026." in write(case, "acknowledgment").body
    assert (
        "cannot move the deadline, 12 Mar 2026"
        in write(case, "acknowledgment", promised="2026-03-13").page.text
    )
    assert "has passed" in write(case, "acknowledgment", promised="2026-03-04").page.text
    early = write(case, "acknowledgment", promised="2026-03-10")
    assert "by March 10, 2026. The legal deadline is March 12, 2026." in early.body


def test_an_overdue_case_promises_no_date_in_the_past(under, write):
    under("us-ca", "2026-03-20")
    assert (
        "was due on March 12, 2026"
        in write(proposed_case(received_on=date(2026, 3, 2)), "acknowledgment").body
    )


def test_an_extension_letter_extends_the_clock_once(under, write):
    under("us-federal", "2026-07-01")
    case = proposed_case(received_on=date(2026, 6, 15))
    writing = write(case, "extension", reason="The records are in a field office.")
    assert "We will respond by July 29, 2026." in writing.body
    writing.press("download")
    assert "already issued" in writing.repeat().text
    assert (case.due_on, case.clock_note) == (date(2026, 7, 29), "extended")
    assert (case.letters.count(), case.clock_entries.count()) == (1, 1)


def test_an_extension_already_on_the_clock_is_only_notified(under, write, officer):
    under("us-il", "2026-04-09")
    case = proposed_case(received_on=date(2026, 4, 6))
    enter_event(case, ClockEvent(EventKind.EXTENDED, date(2026, 4, 8)), "Many records.", actor=officer)
    letter = write(case, "extension").press("download").context["letter"]
    assert "Many records.\n\nWe will respond by April 20, 2026." in letter.body
    assert case.clock_entries.count() == 1


@pytest.mark.parametrize(
    ("law", "until", "message"),
    [
        ("us-ca", "2026-03-27", "allows no extension past 26 Mar 2026"),
        ("us-ca", "2026-03-10", "later than the present one, 12 Mar 2026"),
        ("us-ny", "", "This field is required"),
        ("us-ny", "9999-01-01", "the year must be from"),
    ],
)
def test_an_extension_that_the_clock_would_not_follow_is_refused(under, write, law, until, message):
    under(law, "2026-03-05")
    page = write(proposed_case(received_on=date(2026, 3, 2)), "extension", reason="Busy.", until=until).page
    assert page.status_code == 422
    assert message in page.text


@pytest.mark.parametrize(
    ("law", "sentence", "note"),
    [
        ("us-federal", "paused until we hear from you", "paused"),
        ("uk", "within 20 working days of your answer", "paused"),
        ("us-ca", "We will respond by March 12, 2026.", "waiting"),
        ("us-tx", "If we have no answer by May 5, 2026, the request is taken as withdrawn.", "paused"),
    ],
)
def test_a_question_says_what_it_does_to_the_clock_and_does_it(under, write, law, sentence, note):
    under(law, "2026-03-05")
    case = proposed_case(received_on=date(2026, 3, 2))
    assert sentence in write(case, "clarification", question="Which quarry?").press("download").text
    assert (case.state, case.clock_note) == (State.WITH_REQUESTER, note)
    assert case.clock_entries.get().warned == (law == "us-tx")


def test_a_question_already_recorded_is_offered_and_not_entered_again(under, write, officer):
    under("us-federal", "2026-03-06")
    case = proposed_case()
    ask_requester(case, "Which quarry?", date(2026, 3, 5), actor=officer)
    assert "Which quarry?" in write(case, "clarification").press("download").context["letter"].body
    assert case.clock_entries.count() == 1


def test_a_question_on_a_decided_case_leaves_the_decision(under, write, officer):
    under("us-federal", "2026-03-06")
    case = confirmed(proposed_case(), officer)
    write(case, "clarification", question="Paper or email?").press("download")
    assert (case.state, case.clock_note) == (State.DECIDED, "paused")


def test_a_referral_names_the_body_and_keeps_the_officers_note_out(write, officer):
    case = proposed_case()
    part = write(case, "referral", holder="County Recorder", part="The deeds.")
    assert "The deeds.\n\nWe are dealing with the rest" in part.body
    refer(case, "County Recorder", "A tiresome request.", actor=officer)
    whole = write(case, "referral")
    assert "Please ask County Recorder for them." in whole.body
    assert "tiresome" not in whole.body
    assert whole.client.get(reverse("write_letter", args=[case, "extension"])).status_code == 409
