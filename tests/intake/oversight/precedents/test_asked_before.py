"""The earlier requests on a case's page, in the queue and in the API."""

from datetime import date

import pytest
from lxml import html

from foia.audit.models import Event
from intake.office.imports.actions import drafting
from intake.office.imports.models import LogRow
from intake.oversight.precedents.earlier import compare_with, earlier_requests
from intake.oversight.precedents.models import Entry, IndexState, NotTheSame, Repeat, Word
from intake.oversight.precedents.panel import Panel
from intake.oversight.precedents.search import search
from tests.support.cases import proposed_case, quarry_emails
from tests.support.closing import closed, confirmed, marina_emails, priors_of
from tests.support.imports import HEADER, imported, line
from tests.support.pages import words
from tests.support.precedents import index_everything
from tests.support.priors import edit_prior

pytestmark = pytest.mark.usefixtures("office", "no_model")

TOWING = "Current contract between the city and Brightwater Towing, with all amendments."
TOWING_AGAIN = "Brightwater Towing contract and amendments"
PANEL = "//section[@id='asked-before']"


@pytest.fixture
def client(signed_in, officer):
    return signed_in(officer)


def asking(text, **particulars):
    return proposed_case(marina_emails(), text=text, **particulars)


def panel(client, case):
    return words(client.get(case.get_absolute_url()), PANEL)


def listed(case):
    return [(one.reference, one.relation) for one in earlier_requests(case)]


def marked(client):
    return words(client.get("/", {"repeat": "likely", "tab": "all"}), "//tbody//th").split()


@pytest.mark.parametrize("closing", ["Full grant", "Withdrawn", "Duplicate"])
def test_every_imported_row_is_shown_on_arrival_with_its_outcome(client, closing):
    imported(HEADER + line("L-1", TOWING, closing) + line("L-2", "Minutes of the tree commission"))
    index_everything()
    shown = panel(client, asking(TOWING_AGAIN))
    assert "L-1 Same records" in shown
    assert f"Outcome {closing.replace('Full grant', 'Released in full')}" in shown
    assert "L-2" not in shown
    assert len(search("brightwater").rows) == 1


def test_a_case_that_the_worker_has_not_reached_is_found_too(client):
    first, second = asking(TOWING), asking(TOWING_AGAIN)
    before = earlier_requests(second)[0].likeness
    index_everything()
    assert listed(second) == [(first.reference, "same")]
    assert before.relation == "same"
    assert "No earlier request seems to ask for these records" in panel(client, first)


def test_a_closed_case_shows_its_outcome_and_files_and_suggests_its_custodian(client, officer):
    first = asking(TOWING)
    confirmed(first, officer)
    closed(first, officer, files={"contract.pdf": b"%PDF contract"})
    second = asking(f"{TOWING_AGAIN} since 2020")
    assert "Outcome Released in full Files contract.pdf" in panel(client, second)
    assert compare_with(second, priors_of(first)[0]).case == first
    assert Panel(second).custodians() == {key: [first.reference] for key in marina_emails().custodians}


def test_the_queue_marks_repeats_even_of_a_log_imported_afterwards(client):
    case, _ = asking(TOWING_AGAIN), asking("Minutes of the tree commission")
    index_everything()
    assert marked(client) == []
    imported(HEADER + line("L-1", TOWING))
    index_everything()
    assert marked(client) == [case.reference]
    assert words(client.get("/"), "//tbody").count("Likely repeat") == 1


def test_not_the_same_is_remembered_once_for_the_pair_and_can_be_undone(client):
    first = asking(TOWING)
    second = asking(TOWING_AGAIN, received_on=date(2026, 3, 1))
    index_everything()
    assert marked(client) == [second.reference, first.reference]
    for _ in range(2):
        client.post(f"/requests/{second}/not-the-same/", {"case": first.pk})
    second.update(text=f"{TOWING_AGAIN}, please")
    Entry.objects.update(is_compared=False)
    index_everything()
    assert (listed(first), listed(second), marked(client)) == ([], [], [])
    assert NotTheSame.objects.count() == Event.objects.filter(action="case.not_the_same").count() == 1
    assert f"Marked as not the same: {second}" in panel(client, first)

    client.post(f"/requests/{first}/not-the-same/", {"case": second.pk, "undo": ""})
    index_everything()
    assert marked(client) == [second.reference, first.reference]


def test_a_row_that_has_gone_cannot_be_marked(client):
    case = asking(TOWING)
    response = client.post(f"/requests/{case}/not-the-same/", {"row": 99}, follow=True)
    assert "no longer on the desk" in words(response)


def test_an_import_taken_back_leaves_nothing_in_the_index(admin):
    job = imported(HEADER + line("L-1", TOWING) + line("L-2", TOWING, "Withdrawn"))
    index_everything()
    assert Repeat.objects.count() == 1
    drafting.take_back(job, actor=admin)
    assert listed(asking("Minutes")) == []
    index_everything()
    assert not Word.objects.filter(term__startswith="brightwat").exists()
    assert (Repeat.objects.count(), IndexState.current().requests) == (0, 1)


def test_a_row_is_listed_once_through_later_logs_and_changes_to_its_prior():
    imported(HEADER + line("L-1", TOWING, "Open", closed="") + line("L-2", "Minutes"))
    index_everything()
    imported(HEADER + line("L-1", TOWING))
    index_everything()
    edit_prior(LogRow.objects.history().get(reference="L-1").prior.reference, subject="Wreckers")
    index_everything()
    assert listed(asking(TOWING_AGAIN)) == [("L-1", "same")]
    assert Entry.objects.filter(words__contains="brightwat").count() == 1


def test_a_standing_request_shows_its_last_instalment_and_is_no_repeat(client):
    months = ("January", "March", "February", "April")
    cases = [asking(f"New business licenses issued in {month} 2025") for month in months]
    index_everything()
    shown = panel(client, cases[-1])
    assert f"A standing request {cases[1]} Last instalment" in shown
    assert "1 Apr 2025 to 30 Apr 2025 instead of 1 Mar 2025 to 31 Mar 2025" in shown
    assert marked(client) == []


def test_the_same_requester_is_known_by_email_or_by_a_whole_name():
    def asks(name, email=""):
        return asking("Minutes", requester_name=name, requester_email=email)

    theirs = [asks("D. Whitfield", "Dana@example.org"), asks("Whitfield, Dana")]
    _, anonymous, _ = asks("Dana Whitfield", "other@example.org"), asks("Anonymous"), asks("Anonymous")
    index_everything()
    assert [one.case for one in Panel(asks("Dana Whitfield", "dana@example.org")).same_requester] == theirs
    assert Panel(anonymous).same_requester == []


def test_a_search_that_may_hold_a_numbered_document_is_pointed_out(client):
    case = proposed_case(quarry_emails(documents=("PM-2023-0417",)))
    assert case.proposal.disposition == "DISTINCT"
    assert "may hold the numbered document (1) It would fall within their scope" in panel(client, case)
    assert "P-001" in panel(client, case)


def test_a_requesters_words_stay_text(client):
    asking(f"<i>{TOWING}</i>")
    page = html.fromstring(client.get(asking(TOWING_AGAIN).get_absolute_url()).content)
    assert page.xpath(f"{PANEL}//blockquote/text()") == [f"<i>{TOWING}</i>"]
