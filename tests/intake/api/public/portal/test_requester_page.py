from datetime import date, timedelta

import pytest
from django.urls import reverse

from directive.clocks import ClockEvent, EventKind
from directive.in_force import in_force
from intake.api.public.portal import chores
from intake.api.public.portal.limits import MAILS_AGAIN
from intake.api.public.portal.models import RequesterLink
from intake.api.public.portal.progress import RequestProgress
from intake.casework.appeals.actions import appeal_case, end_appeal
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.actions.opening import Particulars, add_note, correct_particulars
from intake.casework.cases.models import State
from intake.casework.decisions.actions import ask_requester, record_answer, refer
from intake.casework.features.models import Feature
from intake.casework.letters.drafting import occasion_of
from intake.casework.letters.facts.charges import forfeiting_provision
from intake.casework.letters.facts.notices import open_questions
from intake.casework.searches.actions.reopening import reopen
from intake.casework.searches.models import AppealResult, FileStatus
from tests.support.cases import RECEIVED, override_case, partial_case
from tests.support.closing import attach, closed, confirmed, marina_case, searched
from tests.support.crawling import body_of, crawl
from tests.support.letters import REQUESTER, Writing
from tests.support.mail_server import mail_server
from tests.support.pages import form_values, words
from tests.support.portal import get, link_in, links_on, page_of, post, turn_on
from tests.support.time_travel import make_it


@pytest.fixture(autouse=True)
def pages_are_on(office):
    turn_on(Feature.REQUESTER_PAGES)


@pytest.fixture
def case(office):
    return partial_case(**REQUESTER)


def answer(page, text):
    return form_values(get(page), page) | {"answer": text}


def test_an_answer_is_recorded_once(case, officer):
    ask_requester(case, "Which quarry?", RECEIVED, actor=officer)
    page = page_of(case, officer)
    assert "Which quarry?" in words(get(page))
    sent = answer(page, "Riverside")
    assert post(page, **sent).status_code == 302
    assert "If you sent one just now, we have it" in words(post(page, **sent))
    case.refresh_from_db()
    assert (case.answers.get().text, case.state) == ("Riverside", State.PROPOSED)


def test_an_answer_to_an_earlier_question_is_not_taken_for_a_later_one(case, officer):
    page = page_of(case, officer)
    ask_requester(case, "Which quarry?", RECEIVED, actor=officer)
    stale = answer(page, "Riverside")
    record_answer(case, "By phone", RECEIVED, actor=officer)
    ask_requester(case, "Which years?", RECEIVED, actor=officer)
    refused = post(page, **stale)
    assert all(part in words(refused) for part in ("has changed", "Which years?", "Riverside"))
    assert case.answers.count() == 1


def test_a_question_by_letter_can_be_answered_and_a_note_on_the_clock_is_not_shown(officer, signed_in):
    case = confirmed(partial_case(received_on=in_force().today(), **REQUESTER), officer)
    page = page_of(case, officer)
    enter_event(case, ClockEvent(EventKind.CLARIFICATION_ASKED, case.received_on), "Rang her", actor=officer)
    assert "Rang her" not in get(page).text
    Writing(signed_in(officer), case, "clarification", question="Paper or PDF?").press("download")
    assert "Paper or PDF?" in words(get(page))
    post(page, **answer(page, "PDF"))
    assert open_questions(case) == []


def test_a_later_letter_replaces_the_question(case, officer, signed_in):
    ask_requester(case, "Which quarry?", RECEIVED, actor=officer)
    page = page_of(case, officer)
    stale = answer(page, "Riverside")
    Writing(signed_in(officer), case, "clarification", question="Which years?").press("download")
    assert "Which years?" in words(post(page, **stale))
    assert not case.answers.exists()


@pytest.mark.parametrize(("answered_on", "is_late"), [("2026-03-10", False), ("2026-05-01", True)])
def test_a_case_reopened_on_appeal_is_late_only_if_its_first_answer_was(
    under, officer, monkeypatch, answered_on, is_late
):
    under("us-federal", answered_on)
    case = closed(marina_case(), officer)
    make_it(monkeypatch, "2026-06-01")
    today, page = in_force().today(), page_of(case, officer)
    appeal = appeal_case(case, today, "Too little", actor=officer)
    end_appeal(appeal, AppealResult.REVERSED, today, "Search again", actor=officer)
    case.refresh_from_db()
    assert ("sorry for the delay" in words(get(page))) == is_late
    assert ("delay" in RequestProgress(case).may_appeal) == is_late
    assert bool(forfeiting_provision(occasion_of(case))) == is_late


def test_a_requester_withdraws(case, officer, signed_in):
    page = page_of(case, officer)
    assert post(links_on(page, "choices")["Withdraw your request"], reason="").status_code == 302
    assert "Your request was withdrawn" in words(get(page))
    assert "no longer open" in words(post(f"{page}withdraw/", reason="Again"))
    assert "By the requester" in words(signed_in(officer).get(reverse("closing", args=[case])))


def test_a_requester_appeals_once_there_is_something_to_appeal(officer):
    case = marina_case()
    page, sent = page_of(case, officer), {"against": "response", "grounds": "Too little"}
    assert "no decision to appeal against" in words(post(f"{page}appeal/", **sent))
    closed(case, officer)
    assert [post(f"{page}appeal/", **sent).status_code for _ in range(2)] == [302, 422]
    assert case.appeals.get().reference in words(get(page))


def test_a_response_is_appealed_once_and_a_new_one_afresh(officer):
    case = closed(marina_case(), officer)
    address, sent = f"{page_of(case, officer)}appeal/", {"against": "response", "grounds": "Too little"}
    post(address, **sent)
    end_appeal(case.appeals.get(), AppealResult.AFFIRMED, in_force().today(), "It was all", actor=officer)
    assert (post(address, **sent).status_code, case.appeals.count()) == (422, 1)
    reopen(case, "One more file", actor=officer)
    closed(case, officer)
    assert (post(address, **sent).status_code, case.appeals.count()) == (302, 2)


def test_nothing_internal_is_on_any_page_or_in_any_header(officer, signed_in, client):
    secret = "Zyxwold"
    case = partial_case(text=f"FW: {secret}", subject=secret, external_reference=secret)
    referred = partial_case()
    refer(referred, "The Dairy Board", secret, actor=officer)
    add_note(case, secret, actor=officer)
    ask_requester(case, "Which?", RECEIVED, actor=officer)
    record_answer(case, secret, RECEIVED, actor=officer)
    override_case(case, officer, reason=secret)
    for status in (FileStatus.WORKING, FileStatus.WITHHELD):
        attach(case, officer, f"{secret} {status}", f"{secret} {status}".encode(), status=status)
    searched(case, officer, searched=secret)
    closed(case, officer, note=secret, exemptions=["Privacy"])
    starts = [page_of(one, officer) for one in (case, referred)]
    seen = list(crawl(client, starts, lambda link: True))
    assert any(body.startswith(b"%PDF") for *_, body in seen)
    for address, response, body in seen:
        said = f"{body}{response.headers}"
        assert not [word for word in (secret, "officer", "P-00", "FOIA Desk") if word in said], address


def test_one_requesters_link_opens_nothing_of_anothers_case(officer, signed_in):
    theirs, mine = closed(marina_case(), officer), partial_case()
    Writing(signed_in(officer), theirs, "final_response").press("download")
    their_page, my_page = page_of(theirs, officer), page_of(mine, officer)
    (file,), (letter,) = (links_on(their_page, part).values() for part in ("files", "letters"))
    for address in (file, letter, f"{letter}letter.docx", f"{their_page}files/all.zip"):
        response = get(address)
        assert (response.status_code, response["Referrer-Policy"]) == (200, "no-referrer")
        assert body_of(response)
        assert get(address.replace(their_page, my_page)).status_code == 404
    assert theirs.reference not in get(my_page).text


def test_a_letter_that_did_not_go_is_not_shown(case, officer, signed_in, settings):
    with mail_server(settings) as inbox:
        inbox.refusal = "550 No"
        Writing(signed_in(officer), case, "acknowledgment").press("send")
    page = page_of(case, officer)
    assert links_on(page, "letters") == {}
    assert get(f"{page}letters/{case.letters.get().pk}/").status_code == 404


@pytest.mark.parametrize("how", ["expired", "revoked", "address changed"])
def test_a_link_that_has_lapsed_shows_and_does_nothing(case, officer, signed_in, monkeypatch, how):
    page = page_of(case, officer)
    if how == "expired":
        make_it(monkeypatch, date.today() + RequesterLink.LIFETIME + timedelta(2))
    elif how == "revoked":
        signed_in(officer).post(reverse("revoke_requester_links", args=[case]))
    else:
        changed = Particulars(received_on=RECEIVED, subject="Quarry", requester_email="other@example.org")
        correct_particulars(case, changed, actor=officer)
    assert get(page).status_code == post(f"{page}withdraw/", reason="").status_code == 410
    assert case.reference not in get(page).text
    assert not case.closings.exists()


def test_an_officer_emails_a_link_but_not_to_an_address_that_they_did_not_see(
    case, officer, signed_in, settings
):
    client, address = signed_in(officer), reverse("email_requester_link", args=[case])
    with mail_server(settings) as inbox:
        assert client.post(address, {"address": "old@example.org"}).status_code == 409
        for _ in range(2):
            client.post(address, {"address": "mara@example.org"})
        chores.sweep()
    (message,) = inbox.messages
    assert case.reference in words(get(link_in(message)))


def test_a_link_is_sent_again_only_to_the_address_on_file_and_no_page_tells(case, officer, settings):
    def ask(reference, email):
        page = post(reverse("lost_link"), reference=reference, email=email).text
        chores.sweep()
        return page

    never_given_one = partial_case(**REQUESTER)
    page_of(case, officer)
    with mail_server(settings) as inbox:
        wrong = [
            (case, "eve@example.org"),
            ("RQ-9", "mara@example.org"),
            (never_given_one, "mara@example.org"),
        ]
        pages = {ask(str(reference), email) for reference, email in wrong}
        assert inbox.messages == []
        pages |= {ask(case.reference.lower(), "Mara@example.org") for _ in range(MAILS_AGAIN.most + 1)}
    assert len(pages) == 1
    assert inbox.recipients == ["mara@example.org"] * MAILS_AGAIN.most


def test_a_link_whose_sender_died_is_not_sent_twice(case, officer, signed_in, settings):
    with mail_server(settings) as inbox:
        signed_in(officer).post(reverse("email_requester_link", args=[case]), {"address": "mara@example.org"})
        case.requester_links.update(mail_state="sending")
        chores.recover()
        chores.sweep()
    assert (inbox.messages, case.requester_links.get().mail_state) == ([], "unknown")
