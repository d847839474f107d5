import pytest
from django.urls import reverse

from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.cases.models import State
from intake.triage.reading.result import Question, Reading, ReadItem
from priors.actions import restrict
from priors.models import Prior
from tests.support.cases import override_case, partial_case, read, unread_case
from tests.support.pages import words
from tests.support.readings import case_read_as, edit


@pytest.fixture
def client(office, officer, signed_in):
    return signed_in(officer)


def test_the_page_says_what_to_do_and_marks_the_words(client):
    page = client.get(read(unread_case()).get_absolute_url())
    assert "Search Permitting Office for 1 Jul 2024 to 31 Dec 2025" in words(page)
    assert "Riverside quarry" in words(page, "//mark")
    assert Prior.objects.get(reference="P-001").get_absolute_url() in page.text


def test_a_requesters_markup_stays_text(client):
    hostile = '<script>alert(1)</script><img src=x onerror="alert(2)">'
    case = read(
        unread_case(f"{hostile} Emails about Harlow Foundry.", requester_name=hostile, subject=hostile)
    )
    for address in (case.get_absolute_url(), reverse("queue")):
        page = client.get(address)
        assert hostile in words(page)
        assert "<script>alert" not in page.text
        assert "<img src=x" not in page.text


def test_an_edit_supersedes_the_proposal(client):
    case = partial_case()
    edit(client, case, window_to="2024-06-30")
    assert [proposal.disposition for proposal in case.proposals.order_by("pk")] == ["PARTIAL", "DUPLICATE"]


def test_an_assumed_value_that_is_left_alone_stays_assumed(client):
    case = read(unread_case("Please send the inspection reports for Harlow Foundry for 2024."))
    assumed = case.proposal.items[0]["assumed"]
    edit(client, case, window_to="2024-06-30")
    assert "custodians" in assumed
    assert case.proposal.items[0]["assumed"] == assumed


def test_an_edit_made_on_an_old_page_is_not_saved(client):
    case = partial_case()
    old_page = client.get(case.get_absolute_url())
    edit(client, case, window_to="2025-01-31")
    response = edit(client, case, page=old_page, window_to="2024-06-30")
    assert "your edit was not saved" in words(response, "//body")
    assert case.proposal.line["residual_to"] == "2025-01-31"


def test_the_proposal_follows_the_log(client, officer):
    case = partial_case()
    restrict(Prior.objects.get(reference="P-001").production, "under_appeal", actor=officer)
    page = words(client.get(case.get_absolute_url()))
    assert "Searched but not reusable" in page
    assert "Under appeal." in page


def unknown_site_case():
    """As 0.1.0 read an unlisted name."""
    question = Question("unknown_name", "Which site?", "Kettle Falls Smelter", axis="matters")
    reading = Reading("offline", (ReadItem(Item(), unknown_matter=True),), (question,))
    return case_read_as(reading, "Please send the inspection reports for Kettle Falls Smelter for 2024.")


def test_an_unknown_name_can_be_kept_as_a_subject(client):
    case = unknown_site_case()
    edit(client, case, {"meant": "subjects:Kettle Falls Smelter"})
    assert (case.proposal.disposition, case.proposal.items[0]["subjects"]) == (
        "DISTINCT",
        ["Kettle Falls Smelter"],
    )


@pytest.mark.parametrize(
    ("key", "matter"), [("", "kettle-falls-smelter"), ("harlow-foundry", "harlow-foundry")]
)
def test_one_click_settles_an_unknown_name(client, key, matter):
    case = unknown_site_case()
    settled = {"phrase": "Kettle Falls Smelter", "axis": "matters", "key": key}
    client.post(reverse("settle_name", args=[case.reference]), settled)
    assert read(case).state == State.PROPOSED
    assert case.proposal.items[0]["matters"] == [matter]
    term = in_force().policy.terms["matters"][matter]
    assert "Kettle Falls Smelter" in (term.label, *term.aliases)


def test_a_correction_offers_to_remember_the_phrase(client):
    case = unknown_site_case()
    (lesson,) = edit(client, case, matters="harlow-foundry").context["lessons"]
    assert (lesson.phrase, lesson.key) == ("Kettle Falls Smelter", "harlow-foundry")


def test_a_note_joins_the_timeline(client):
    case = partial_case()
    page = client.post(reverse("add_note", args=[case.reference]), {"note-text": "Rang back"}, follow=True)
    assert "Rang back" in words(page, "//*[@id='timeline']")


def test_an_overridden_proposal_no_longer_says_to_send_its_priors(client, officer):
    case = partial_case()
    assert "Send again" in client.get(case.get_absolute_url()).text
    override_case(case, officer)
    assert "Send again" not in client.get(case.get_absolute_url()).text
