import csv

import pytest
from django.urls import reverse

from directive.in_force import in_force
from foia.refusal import RefusedError
from intake.api.public.library.actions import approve_summary
from intake.api.public.library.request_log import line_of, logged_cases
from intake.casework.decisions.actions import refer, uphold
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.searches.actions.closing import close_as_repeat
from intake.casework.searches.actions.reopening import reopen
from tests.support.cases import override_case, proposed_case
from tests.support.closing import close_now, closed, marina_case, priors_of
from tests.support.crawling import body_of
from tests.support.pages import form_values, words


def rows(client):
    return list(csv.DictReader(body_of(client.get("/public/log/csv/")).decode("utf-8-sig").splitlines()))


def test_wording_alone_hides_what_is_held_on_a_requester(case, officer, django_assert_num_queries):
    def outcome():
        (logged,), office = logged_cases(), in_force()
        with django_assert_num_queries(0):
            return line_of(logged, office).outcome

    assert outcome() == "Released in full"
    case.update(text="Please send all records about me.")
    assert outcome() == "Closed"
    record_check(case, IdentityStatus.VERIFIED, in_force().today(), "Passport", actor=officer)
    assert outcome() == "Released in full"


def test_an_answer_for_one_requester_shows_no_outcome_until_they_are_known(case, officer, supervisor, client):
    private = closed(marina_case(record_types=("memo",)), officer, fit_for_anyone=False)
    assert rows(client)[0]["Outcome"] == "Closed"
    record_check(private, IdentityStatus.VERIFIED, in_force().today(), "Passport", actor=officer)
    assert rows(client)[0]["Outcome"] == "Released in full"
    again = marina_case(record_types=("memo",))
    uphold(override_case(again, officer, "DUPLICATE", map(str, priors_of(private))), "", actor=supervisor)
    close_now(again, supervisor)
    assert rows(client)[0]["Outcome"] == "Closed"


def test_it_gives_each_case_its_dates_and_outcome(case, officer, client):
    waiting, repeat, referred = (
        proposed_case(text=f"Request {number}", requester_email="jo@example.org") for number in range(3)
    )
    close_as_repeat(repeat, waiting, "", actor=officer)
    refer(referred, "The Port", "Theirs", actor=officer)
    assert [
        (row["Reference"], bool(row["Closed"]), row["Outcome"], row["Summary"]) for row in rows(client)
    ] == [
        (referred.reference, True, "Referred to another body", ""),
        (repeat.reference, True, "A duplicate of an open request", ""),
        (waiting.reference, False, "Open", ""),
        (case.reference, True, "Released in full", ""),
    ]
    reopen(case, "More", actor=officer)
    page = words(client.get("/public/log/", {"reference": case.reference.lower()}), "//main//li")
    assert page == f"{case} Received on 4 Mar 2026. Open ."


def test_a_summary_shows_only_once_approved_and_can_be_taken_out(case, officer, signed_in, client):
    staff, address = signed_in(officer), reverse("summarise", args=[case.reference])
    offered = form_values(staff.get(address))
    assert "Sunset" in offered["summary"][0]
    assert rows(client)[0]["Summary"] == ""
    assert address in staff.get(reverse("log_summaries")).text
    staff.post(address, offered | {"summary": "=1+1 <b>emails</b>"})
    assert rows(client)[0]["Summary"] == "'=1+1 <b>emails</b>"
    assert "=1+1 <b>emails</b>" in words(client.get("/public/log/"))
    assert address not in staff.get(reverse("log_summaries")).text
    assert "Somebody else changed this" in words(
        staff.post(address, offered | {"summary": "From a stale page"})
    )
    staff.post(address, form_values(staff.get(address)) | {"summary": ""})
    assert rows(client)[0]["Summary"] == ""


@pytest.mark.parametrize(
    "name", ["odile farrant", "Farrant", "FARRANT", "Harbour-Watch", "odile@example.org"]
)
def test_a_summary_may_not_name_the_requester(case, officer, name):
    case.update(requester_email="odile@example.org")
    with pytest.raises(RefusedError, match=f"Leave out “{name}”"):
        approve_summary(case, f"Emails, for {name}.", actor=officer)


def test_a_summary_is_hidden_if_it_turns_out_to_name_the_requester(case, officer, client):
    approve_summary(case, "Emails about Ivo Brandt's mooring", actor=officer)
    case.update(requester_name="Brandt, Ivo")
    assert rows(client)[0]["Summary"] == ""
