from datetime import date, timedelta

import pytest
from django.urls import reverse

from directive.actions import change_rules
from directive.in_force import in_force
from foia.audit.models import Event
from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cases.models import State
from intake.casework.decisions.actions import send_back, uphold
from intake.casework.decisions.as_written import search_as_written
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.oversight.asked_before.answering import OfficersWord, answer_from, offer_of
from intake.oversight.asked_before.assumed_days import only_assumed_days_are_left
from intake.oversight.review.actions import list_new_decisions, require_second_person, set_aside, set_share
from intake.oversight.review.models import Cause
from intake.triage.reading.result import Question, Reading, ReadItem
from priors.actions import add_production, restrict
from tests.support.cases import RECEIVED, proposed_case, quarry_emails
from tests.support.closing import (
    close_now,
    confirmed,
    marina_emails,
    outgoing,
    priors_of,
    searched,
    zip_bytes,
)
from tests.support.imports import HEADER, imported, line
from tests.support.letters import Writing
from tests.support.pages import form_values, words
from tests.support.priors import edit_prior, prior

pytestmark = pytest.mark.usefixtures("office")
TEXT = "Emails about the dismissal of the dock master at Sunset Marina."


def asking(**changes):
    return proposed_case(marina_emails(**changes), text=TEXT)


@pytest.fixture
def earlier(office, officer):
    """Closed on a search by keyword, so the engine will not reuse it."""
    case = confirmed(asking(), officer)
    close_now(searched(case, officer, narrowed_to="dock master"), officer)
    return case


def answer(case, source, officer, **word):
    word = OfficersWord(**{"whole": True, "fit_for_anyone": True} | word)
    return answer_from(case, source, offer_of(case, source).token, word, actor=officer)


def test_the_officers_word_sends_a_narrowed_production_again(earlier, officer, supervisor, signed_in):
    set_share(100, actor=supervisor)
    case = asking()
    decision = answer(case, earlier, officer)
    assert (case.state, decision.disposition, case.searches.count()) == (State.DECIDED, "DUPLICATE", 0)
    close_now(case, officer)
    assert zip_bytes(case) == zip_bytes(earlier)
    assert asking().proposal.disposition == "NO_REUSE_PRIOR"
    event = Event.objects.get(subject=case.audit_subject, action="case.answered_from")
    assert event.details["after"]["lifted"] == ["narrowed"]
    list_new_decisions()
    assert decision.review.cause == Cause.DRAWN
    client = signed_in(supervisor)
    assert "Answered from an earlier request 1" in words(client.get("/reports/dispositions/"))
    assert "What it is answered from" in client.get(reverse("review", args=[decision.pk])).text


def test_a_part_answer_searches_for_the_rest_and_is_logged_as_narrowed(earlier, officer, signed_in):
    case = asking(window_from=date(2024, 1, 1))
    answer(case, earlier, officer, whole=False, left="Those of 2024", custodians=["Permitting Office"])
    order = words(signed_in(officer).get(reverse("searches", args=[case.reference])))
    assert "Still to be found: Those of 2024" in order
    assert f"What was released as {priors_of(earlier)[0]}" in order
    close_now(searched(case, officer), officer)
    assert [one.production.restricted for one in priors_of(case)] == [["narrowed"]]


def later_withheld(source, status="withheld_in_full"):
    changes = {"id": "W-1", "status": status, "produced_on": source.production.produced_on}
    edit_prior(source.reference, produced_on=changes["produced_on"] - timedelta(1))
    add_production([source.entry().model_copy(update=changes)], actor=None)


@pytest.mark.parametrize(
    ("prepare", "why"),
    [
        (lambda source: restrict(source.production, "requester_only", actor=None), "only to the person"),
        (lambda source: restrict(source.production, "under_appeal", actor=None), "under appeal"),
        (lambda source: edit_prior(source.reference, status="withheld_in_full"), "withheld in full"),
        (later_withheld, "W-1, which was later withheld"),
        (lambda source: require_second_person(True, actor=None), "second person"),
    ],
)
def test_every_other_bar_needs_a_supervisor(earlier, officer, supervisor, prepare, why):
    prepare(priors_of(earlier)[0])
    decision = answer(case := asking(), earlier, officer)
    assert why in decision.waits_because
    with pytest.raises(RefusedError, match="no decision in effect"):
        close_now(case, officer)
    uphold(decision, "", actor=supervisor)
    assert outgoing(case).stale == []


def test_a_whole_answer_despite_a_difference_needs_a_supervisor(earlier, officer):
    case = asking(window_from=date(2024, 1, 1))
    assert "did not reach" in offer_of(case, earlier).differences[-1]
    assert "though the two differ" in answer(case, earlier, officer).waits_because


def test_a_request_for_a_special_copy_needs_a_supervisor(earlier, officer):
    reading = Reading("offline", (ReadItem(marina_emails()),), (Question("special_copy", "Unredacted."),))
    case, _ = open_case(TEXT, Particulars(received_on=RECEIVED), scope=reading, actor=None)
    assert "more than an ordinary copy" in answer(case, earlier, officer).waits_because


def test_a_case_marked_as_for_ones_own_records_needs_a_supervisor(earlier, officer):
    record_check(case := asking(), IdentityStatus.TO_CHECK, RECEIVED, actor=None)
    assert "more than an ordinary copy" in answer(case, earlier, officer).waits_because


def test_a_waiting_answer_to_a_request_that_had_no_disposition_can_be_looked_at(
    earlier, officer, supervisor, signed_in
):
    require_second_person(True, actor=supervisor)
    case, client = asking(window_from=date(2026, 1, 1)), signed_in(supervisor)
    assert case.proposal.route == "clarify"
    decision = answer(case, earlier, officer)
    for address in (case.get_absolute_url(), reverse("review", args=[decision.pk]), reverse("reviews")):
        assert "second person" in client.get(address).text


def test_fit_for_anyone_has_no_default_and_a_no_is_remembered(earlier, officer):
    with pytest.raises(RefusedError, match="fit for anyone"):
        answer(asking(), earlier, officer, fit_for_anyone=None)
    assert answer(asking(), earlier, officer, fit_for_anyone=False).waits_because
    assert answer(asking(), earlier, officer).waits_because


def test_a_recall_after_the_answer_stops_it(earlier, officer):
    answer(case := asking(), earlier, officer)
    restrict(priors_of(earlier)[0].production, "recalled", actor=officer)
    with pytest.raises(RefusedError, match="recalled"):
        close_now(case, officer)


def test_a_case_that_could_not_be_read_can_be_answered(earlier, officer, supervisor):
    case, _ = open_case("", Particulars(received_on=RECEIVED), problem="A scan.", actor=None)
    uphold(answer(case, earlier, officer), "", actor=supervisor)
    close_now(case, officer)
    assert zip_bytes(case) == zip_bytes(earlier)


def test_a_stale_page_and_a_second_press_record_nothing(earlier, officer, signed_in):
    case, client = asking(), signed_in(officer)
    address = f"{reverse('answer_from', args=[case.reference])}?earlier={earlier.reference.lower()}"
    values = form_values(client.get(address)) | {"fit_for_anyone": "yes", "whole": "yes"}
    edit_prior(priors_of(earlier)[0].reference, pages=7)
    refused = client.post(address, values)
    assert "changed while this page was open" in refused.text
    values |= form_values(refused)
    assert client.post(address, values).status_code == 302
    assert "You already decided" in client.post(address, values).text
    assert case.decisions.count() == 1


def test_an_imported_row_is_verified_and_answered_from_where_its_files_are(officer, signed_in):
    imported(HEADER + line(text=TEXT, closing="Closed", received="2026-01-10", closed="2026-02-03"))
    case, source, client = (
        proposed_case(marina_emails(window_from=None), text=TEXT),
        prior("L-1"),
        signed_in(officer),
    )
    address = f"{reverse('answer_from', args=[case.reference])}?prior={source.pk}"
    values = form_values(client.get(address)) | {"fit_for_anyone": "yes", "whole": "yes"}
    assert "Say what was released" in client.post(address, values).text
    values["status"] = "released_in_full"
    assert "Say where they are kept" in client.post(address, values).text
    client.post(address, values | {"location": r"S:\Requests\L-1"})
    assert prior("L-1").production.restricted == ["narrowed"]
    assert r"send them yourself: S:\Requests\L-1" in words(
        client.get(reverse("closing", args=[case.reference]))
    )
    close_now(case, officer)
    letter = Writing(client, case, "final_response").body
    assert "separately" in letter
    assert "L-1, which answered an earlier request on February 3, 2026" in letter
    assert [words for words in ("enclosed", "did not search", "dated") if words in letter] == []


@pytest.mark.parametrize(
    ("changes", "is_offered"),
    [
        ({"window_to": None}, True),
        ({"window_from": None}, True),
        ({"window_to": date(2025, 12, 31)}, False),
        ({"window_from": date(2022, 1, 1), "window_to": None}, False),
        ({"window_to": None, "custodians": ("Permitting Office", "Enforcement Division")}, False),
    ],
)
def test_it_is_offered_when_only_assumed_days_are_left(officer, signed_in, changes, is_offered):
    case = proposed_case(quarry_emails(**changes))
    assert (case.proposal.disposition, only_assumed_days_are_left(case.proposal)) == ("PARTIAL", is_offered)
    assert (
        "days that the requester did not name" in signed_in(officer).get(case.get_absolute_url()).text
    ) == is_offered
    decision = answer(case, prior("P-001"), officer, location="The strongroom")
    assert bool(decision.waits_because) != is_offered
    assert {one.reference for one in decision.reused} >= {one.reference for one in case.proposal.reused}


def test_the_letter_names_the_assumed_days_that_were_left_unsearched(officer, signed_in):
    case = proposed_case(quarry_emails(window_to=None))
    answer(case, prior("P-001"), officer, location="The strongroom")
    close_now(case, officer, exemptions=["Privacy"])
    letter = Writing(signed_in(officer), case, "final_response").body
    assert "July 1, 2024 to March 4, 2026" in letter.partition("We did not search:")[2]


def test_a_part_answer_to_a_request_that_was_never_read_needs_a_supervisor(earlier, officer):
    case, _ = open_case("", Particulars(received_on=RECEIVED), problem="A scan.", actor=None)
    decision = answer(case, earlier, officer, whole=False, left="2024", custodians=["Permitting Office"])
    assert "more than an ordinary copy" in decision.waits_because


def test_a_search_for_the_rest_is_not_taken_for_a_search_for_all(earlier, officer):
    case, custodians = asking(), ["Permitting Office"]
    answer(case, earlier, officer, whole=False, left="Those of 2024", custodians=custodians)
    assert "Those of 2024" in searched(case, officer).searches.get().narrowed_to
    set_aside(case.decision, "The earlier answer will not do", actor=officer)
    search_as_written(case, custodians, actor=officer)
    assert outgoing(case).open_searches


def test_a_later_recall_of_other_records_that_were_asked_for_stops_it(earlier, officer):
    """The engine sees no contest, as the production that is sent is filed under another matter."""
    case = proposed_case(quarry_emails(window_to=date(2025, 12, 31)), text=TEXT)
    answer(case, earlier, officer, whole=False, left="The rest", custodians=["Permitting Office"])
    assert outgoing(case).stale == []
    restrict(prior("P-001").production, "recalled", actor=officer)
    assert "P-001, which was recalled" in " ".join(outgoing(case).stale)


def test_an_answer_that_was_partly_taken_back_is_no_whole_answer(earlier, officer, supervisor):
    second = asking()
    decision = answer(second, earlier, officer, whole=False, left="2024", custodians=["Permitting Office"])
    close_now(searched(second, officer), officer)
    send_back(decision, "Those were other records.", actor=supervisor)
    assert "though the two differ" in answer(asking(), second, officer).waits_because


def test_a_later_refusal_in_the_offices_own_words_contests_it_too(earlier, officer):
    source = priors_of(earlier)[0]
    change_rules({"release_status": [*in_force().policy.release_status, "partly denied"]}, actor=None)
    assert in_force().policy.may_withhold_all("partly denied")
    later_withheld(source, "partly denied")
    assert "W-1, which was later withheld" in answer(asking(), earlier, officer).waits_because
