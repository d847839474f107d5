"""A correction keeps what it does not touch, and a doubt is settled only by someone who saw it."""

from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse

from directive.engine.scope import Item
from directive.in_force import in_force
from foia.audit.models import Event
from intake.triage.reading.result import Evidence, NearMatter, Question, Reading, ReadItem, Span
from tests.support.cases import proposed_case, quarry_emails
from tests.support.closing import close_now, closed, confirmed, marina_emails, searched
from tests.support.pages import words
from tests.support.priors import edit_prior
from tests.support.readings import case_read_as, edit, press
from tests.support.scripted_reader import span_of

MORE = "and the Harlow Foundry"
TEXT = (
    f"Emails on the quarry {MORE}, by Dana Whitfield at Kestrel Yard, finals only, on algae, no. NP25061402."
)


@pytest.fixture
def client(office, officer, signed_in):
    return signed_in(officer)


def doubted(stated, kind="not_understood", confidence=0.6):
    question = Question(kind, "What of these words?", span=span_of(MORE, TEXT))
    return case_read_as(Reading("offline", (ReadItem(stated),), (question,), confidence=confidence), TEXT)


def settle(client, case, kind, page=None):
    return press(client, case, "settle_doubt", {"kind": kind}, page)


def test_names_are_highlighted_and_stay_until_they_are_removed(client):
    stated = marina_emails(subjects=("Kestrel Yard",), people=("Dana Whitfield",))
    evidence = (Evidence("subjects", "Kestrel Yard", span_of("Kestrel Yard", TEXT)),)
    item = ReadItem(
        stated, evidence, ("finals only",), words=(Span(0, 20),), doubtful_subjects=("Kestrel Yard",)
    )
    case = case_read_as(Reading("offline", (item,), requester_details=(Span(0, 1),)), TEXT)

    page = edit(client, case, keywords="algae", documents="NP 25061402")
    added = replace(stated, keywords=("algae",), documents=("NP 25061402",))
    assert case.proposal.reading.reading == Reading(
        "form", (replace(item, stated=added),), requester_details=(Span(0, 1),)
    )
    assert words(page, "//mark") == "Dana Whitfield Kestrel Yard finals only algae NP25061402"

    edit(client, case, subjects="")
    (left,) = case.proposal.reading.reading.items
    assert (left.stated.subjects, left.evidence, left.doubtful_subjects) == ((), (), ())


def test_one_click_joins_a_subject_to_the_matter_that_it_is_close_to(client):
    name = "Riversyde Aggregates"
    item = ReadItem(quarry_emails(matters=(), subjects=(name,)))
    case = case_read_as(Reading("offline", (item,), near_matters=(NearMatter(name, "riverside-quarry"),)))
    assert case.proposal.disposition == "DISTINCT"
    page = client.get(case.get_absolute_url())
    press(client, case, "join_to_matter", page=page)
    assert (case.proposal.disposition, case.proposal.line["matched_priors"]) == ("DUPLICATE", ["P-001"])
    assert name in in_force().policy.terms["matters"]["riverside-quarry"].aliases
    assert "nothing was recorded" in words(press(client, case, "join_to_matter", page=page), "//body")


def test_a_bare_number_is_one_click_from_the_report_that_was_sent(client, officer):
    report = Item(custodians=("Permitting Office",), record_types=("memo",), documents=("NP25061402",))
    close_now(searched(confirmed(proposed_case(report), officer), officer, complete=True), officer)
    case = proposed_case(Item(documents=report.documents))
    assert case.proposal.disposition == "PARTIAL"
    press(client, case, "state_record_types")
    assert case.proposal.disposition == "DUPLICATE"


def test_saying_what_one_name_means_leaves_the_other_in_question(client):
    names = {
        "the quarry": ("riverside-quarry", "sunset-marina"),
        "the works": ("harlow-foundry", "pine-hollow-dairy"),
    }
    questions = tuple(
        Question("ambiguous_name", "Which?", name, axis="matters", candidates=keys)
        for name, keys in names.items()
    )
    item = ReadItem(quarry_emails(matters=()), unknown_matter=True)
    case = case_read_as(Reading("offline", (item,), questions))
    edit(client, case, {"meant": "matters:riverside-quarry"})
    assert case.proposal.reading.reading.questions == questions[1:]
    edit(client, case, {"meant": "matters:harlow-foundry"})
    assert case.proposal.items[0]["matters"] == ["harlow-foundry", "riverside-quarry"]
    assert not case.proposal.reading.reading.questions


def test_a_name_needs_a_letter_or_digit(client):
    case = case_read_as(Reading("form", (ReadItem(marina_emails()),)))
    assert "has no letter or digit" in words(edit(client, case, keywords="?!"))


@pytest.mark.parametrize(
    ("kind", "confidence"),
    [("not_understood", 0.6), ("unread_file", 0.9), ("own_records", 0.9), ("special_copy", 0.9)],
)
def test_nothing_goes_out_until_the_officer_speaks_to_those_words(client, kind, confidence):
    case = doubted(quarry_emails(), kind, confidence)
    page = edit(client, case, window_to="2024-05-31")
    assert case.proposal.route == "clarify"
    assert MORE in words(page, "//*[@aria-label='Proposal']//mark")
    assert MORE in words(page, "//*[@aria-label='Text of the request']//mark")

    settle(client, case, kind)
    assert case.proposal.disposition == "DUPLICATE"
    assert MORE in Event.objects.get(action="case.doubt_settled").details["after"]["reason"]


def test_settling_one_kind_of_doubt_leaves_another(client):
    questions = (Question("not_understood", "?", MORE), Question("own_records", "Their own file."))
    case = case_read_as(Reading("offline", (ReadItem(quarry_emails()),), questions), TEXT)
    for kind in ("not_understood", "reading"):
        client.post(
            reverse("settle_doubt", args=[case]), {"replacing": case.proposal.reading_id, "kind": kind}
        )
        case.refresh_from_db()
    assert (case.proposal.route, case.proposal.reading.reading.questions) == ("clarify", questions[1:])


def test_an_old_page_does_not_read_over_a_colleagues_correction(client):
    case = doubted(quarry_emails())
    old_page = client.get(case.get_absolute_url())
    edit(client, case, window_to="2024-05-31")
    assert "nothing was recorded" in words(press(client, case, "read_again", page=old_page), "//body")
    assert not case.is_being_read
    press(client, case, "read_again")
    assert case.is_being_read


def test_an_old_page_settles_nothing(client):
    case = doubted(quarry_emails())
    old_page = client.get(case.get_absolute_url())
    edit(client, case, window_to="2024-05-31")
    assert "nothing was recorded" in words(settle(client, case, "not_understood", old_page), "//body")
    assert case.proposal.route == "clarify"


@pytest.mark.parametrize(("added", "questions"), [("harlow-foundry", 0), ("sunset-marina", 1)])
def test_a_correction_answers_the_words_only_if_it_has_them(client, added, questions):
    case = doubted(quarry_emails())
    edit(client, case, matters=["riverside-quarry", added])
    assert len(case.proposal.reading.reading.questions) == questions


def test_on_a_new_search_it_is_a_plain_doubt(client):
    case = doubted(marina_emails())
    page = client.get(case.get_absolute_url())
    assert case.proposal.disposition == "DISTINCT"
    assert MORE in words(page, "//*[@aria-label='Doubts']//mark")
    assert "Clear." not in words(page)
    assert "Doubt" in words(client.get(reverse("queue")), "//td")


def test_an_unrelated_edit_does_not_let_a_vague_request_through(client, office):
    every = {axis: [term.key for term in office.policy.in_use[axis]] for axis in ("topics", "custodians")}
    edit_prior("P-001", matters=[office.policy.default_matter], **every)
    vague = Item(record_types=("email",), window_from=date(2023, 1, 1), window_to=date(2024, 6, 30))
    case = case_read_as(Reading("offline", (ReadItem(vague),)), "All emails.")
    edit(client, case, window_to="2024-05-31")
    assert case.proposal.route == "clarify"
    settle(client, case, "reading")
    assert case.proposal.disposition == "DUPLICATE"


def test_a_settled_doubt_no_longer_narrows_the_prior(client, officer):
    case = doubted(marina_emails())
    settle(client, case, "not_understood")
    closed(case, officer)
    assert case_read_as(Reading("form", (ReadItem(marina_emails()),))).proposal.disposition == "DUPLICATE"


@pytest.mark.parametrize("kind", ["own_records", "special_copy", "private_name", "every_site", "unread_file"])
def test_settling_another_question_does_not_vouch_for_an_unsure_reading(client, kind):
    case = doubted(quarry_emails(), kind, confidence=0.6)
    assert "The reader is not sure" in words(client.get(case.get_absolute_url()))
    client.post(reverse("settle_doubt", args=[case]), {"replacing": case.proposal.reading_id, "kind": kind})
    case.refresh_from_db()
    assert case.proposal.route == "clarify"
    settle(client, case, "reading")
    assert case.proposal.disposition == "DUPLICATE"


def test_a_question_about_dates_is_answered_only_by_its_own_item(client):
    text = "1. Quarry emails of 2023. 2. Marina emails of February 30."
    first, second = (span_of(one, text) for one in ("Quarry emails of 2023", "Marina emails of February 30"))
    items = (
        ReadItem(quarry_emails(), words=(first,)),
        ReadItem(marina_emails(window_from=None, window_to=None), words=(second,)),
    )
    question = Question("bad_dates", "There is no such day.", span=span_of("February 30", text))
    case = case_read_as(Reading("offline", items, (question,)), text)
    edit(client, case, window_to="2024-05-31")
    assert case.proposal.route == "clarify"
    edit(client, case, {"item2-window_from": "2026-02-28"})
    assert case.proposal.route == "propose"
