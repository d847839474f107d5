import pytest
from django.urls import reverse

from foia.refusal import RefusedError
from intake.casework.cases.actions.opening import Particulars, open_case
from intake.casework.cautions.alerts import Concern
from intake.casework.cautions.marking import mark_of
from intake.casework.identity.actions import record_check
from intake.casework.identity.models import IdentityStatus
from intake.casework.identity.status import files_must_wait, identity_status
from intake.casework.searches.actions.waiting import wait_for
from intake.triage.reading.result import Question, Reading, ReadItem
from tests.support.cases import RECEIVED, proposed_case
from tests.support.closing import (
    close_now,
    closed,
    confirmed,
    marina_case,
    marina_emails,
    priors_of,
    released,
    searched,
)
from tests.support.fees import send
from tests.support.letters import Writing
from tests.support.pages import form_values, words

ASK = "Please send the emails that mention me."


@pytest.fixture
def client(office, officer, signed_in):
    return signed_in(officer)


@pytest.fixture
def case(office, officer):
    return searched(confirmed(proposed_case(marina_emails(), text=ASK), officer), officer)


def test_it_is_noticed_and_proof_can_be_asked_for(client, case):
    assert "The request says mention me" in words(client.get(case.get_absolute_url()))
    assert "we must be sure who you are" in Writing(client, case, "identity").body
    assert "Say what proof you saw" in words(send(client, "identity", case, status="verified"))
    assert files_must_wait(case)
    send(client, "identity", case, status="verified", note="A passport, in person")
    assert not files_must_wait(case)
    assert "A passport, in person" in words(client.get(reverse("case_record", args=[case])))


@pytest.mark.parametrize(("phrase", "status"), [("what you wrote of us", "to_check"), ("Privacy Act", None)])
def test_the_model_can_notice_it_too(office, phrase, status):
    reading = Reading("model", (ReadItem(marina_emails()),), (Question("own_records", "?", phrase),))
    case, _ = open_case(phrase, Particulars(received_on=RECEIVED), scope=reading, actor=None)
    assert identity_status(case) == status


def test_an_answer_for_the_requester_alone_waits_on_their_page(office, officer):
    case = closed(marina_case(), officer, fit_for_anyone=False)
    assert files_must_wait(case)
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "Known to us", actor=officer)
    assert not files_must_wait(case)


@pytest.mark.parametrize("status", ["verified", "not_own_records"])
def test_the_gate_holds_the_files_until_the_check(client, case, officer, status):
    with pytest.raises(RefusedError, match="waits for the check of the requester's identity"):
        released(case, officer)
    assert "Record the check" in words(client.get(reverse("stopped_files", args=[case])))
    assert client.get(reverse("case_file", args=[case, case.files.get().pk])).status_code == 200
    send(client, "identity", case, status="not_proved", note="Nothing came")
    with pytest.raises(RefusedError, match="identity"):
        released(case, officer)
    send(client, "identity", case, status=status, note="Seen")
    assert released(case, officer).files.count() == 1


def test_the_gate_holds_a_case_marked_by_hand(client, officer):
    case = searched(confirmed(marina_case(), officer), officer)
    send(client, "identity", case, status="to_check")
    with pytest.raises(RefusedError, match="identity"):
        released(case, officer)


def test_the_gate_lets_out_what_anyone_may_have(client, officer):
    closed(marina_case(), officer)
    case = confirmed(proposed_case(marina_emails(), text=ASK), officer)
    assert released(case, officer).files.count() == 1


def test_it_closes_for_the_requester_only(client, case, officer):
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A passport", actor=officer)
    assert form_values(client.get(reverse("closing", args=[case])))["fit_for_anyone"] == ["no"]


def test_that_nothing_is_held_on_them_answers_nobody_else(office, officer):
    case = confirmed(proposed_case(marina_emails(), text=ASK), officer)
    close_now(searched(case, officer, found=False), officer)
    assert [one.production.restricted for one in priors_of(case)] == [["requester_only"]]
    assert marina_case().proposal.disposition == "NO_REUSE_PRIOR"


def test_what_another_requester_got_does_not_stand_in_for_their_search(office, officer):
    other, case = confirmed(marina_case(), officer), confirmed(marina_case(), officer)
    wait_for(case.searches.get(), other.searches.get(), actor=officer)
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A passport", actor=officer)
    closed(other, officer)
    assert case.searches.get().state == "pending"


@pytest.mark.parametrize(
    ("status", "next_proposal"), [("to_check", "NO_REUSE_PRIOR"), ("not_own_records", "DUPLICATE")]
)
def test_marking_a_closed_case_keeps_its_records_from_others(client, officer, status, next_proposal):
    case = closed(marina_case(), officer)
    assert "may now be sent to anyone" in words(client.get(reverse("identity", args=[case])))
    send(client, "identity", case, status=status, note="Seen")
    assert marina_case().proposal.disposition == next_proposal


def test_wording_alone_does_not_excuse_a_closing_for_anyone(office, officer):
    case = closed(marina_case(), officer)
    case.update(text=ASK)
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A passport", actor=officer)
    assert marina_case().proposal.disposition == "NO_REUSE_PRIOR"


def test_a_later_check_leaves_what_was_knowingly_closed_for_anyone(case, officer):
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A passport", actor=officer)
    close_now(case, officer, fit_for_anyone=True)
    record_check(case, IdentityStatus.VERIFIED, RECEIVED, "A licence too", actor=officer)
    assert marina_case().proposal.disposition == "DUPLICATE"


def test_a_re_release_on_a_marked_case_has_a_caution(office, officer):
    def is_cautioned(case):
        return Concern.OWN_RECORDS in [one.concern for one in mark_of(case.proposal, office).cautions]

    again, new = proposed_case(), marina_case()
    assert not is_cautioned(again)
    for case in (again, new):
        record_check(case, IdentityStatus.TO_CHECK, RECEIVED, actor=officer)
    assert is_cautioned(again)
    assert not is_cautioned(new)
    record_check(again, IdentityStatus.NOT_OWN_RECORDS, RECEIVED, "A slip", actor=officer)
    assert not is_cautioned(again)
