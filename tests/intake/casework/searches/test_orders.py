from datetime import date
from email import message_from_bytes, policy

import pytest
from django.urls import reverse

from directive.actions import retire_term
from directive.engine.scope import Item
from directive.in_force import in_force
from intake.casework.decisions.actions import ask_requester, confirm, record_answer
from intake.casework.decisions.as_written import search_as_written
from intake.casework.searches.scopes import limits_on
from intake.triage.reading.result import Evidence, Reading, ReadItem
from tests.support.cases import RECEIVED, partial_case, proposed_case, quarry_emails, unread_case
from tests.support.closing import confirmed, marina_emails
from tests.support.pages import words
from tests.support.readings import case_read_as
from tests.support.scripted_reader import span_of

OFFICE = ("Enforcement Division",)


@pytest.fixture(params=["page", "mail"])
def order_of(request, officer, signed_in):
    """The words of a case's one order, as printed or as mailed."""

    def read(case):
        if case.is_undecided:
            confirmed(case, officer)
        client, arguments = signed_in(officer), [case, case.searches.get().pk]
        if request.param == "page":
            return words(client.get(reverse("search_order", args=arguments)), "//article")
        draft = client.get(reverse("search_order_draft", args=arguments)).content
        return " ".join(message_from_bytes(draft, policy=policy.default).get_content().split())

    return read


def test_it_quotes_the_item_and_states_nothing_that_was_only_assumed(order_of):
    ask = "the inspection report NP25061402 on Kestrel Outfitters"
    text = f"My uncle was there. Please send {ask}."
    stated = Item(
        custodians=OFFICE,
        record_types=("inspection_report",),
        subjects=("Kestrel Outfitters",),
        documents=("NP25061402",),
    )
    case = case_read_as(Reading("form", (ReadItem(stated, words=(span_of(ask, text),)),)), text)
    order = order_of(case)
    assert ask in order
    assert order.count("NP25061402") == 2
    assert not [said for said in ("uncle", "About", "Dated") if said in order]


def test_an_assumed_period_is_no_limit(order_of):
    case = proposed_case(Item(custodians=OFFICE, subjects=("Kestrel Outfitters",)))
    order = order_of(case)
    assert "gives no period" in order
    assert str(case.proposal.demand[0].window.first.year) not in order


def test_it_says_what_need_not_be_searched_again(order_of):
    wanted, _, done = order_of(partial_case()).partition("Need not be searched again")
    assert "1 Jul 2024 to 31 Dec 2025" in wanted
    assert ("P-001" in done, "1 Jan 2023 to 30 Jun 2024" in done) == (True, True)


def test_it_lists_earlier_searches_that_cannot_be_reused(order_of):
    spill = quarry_emails(
        matters=("cedar-flats-spill",),
        topics=("enforcement",),
        custodians=OFFICE,
        window_from=date(2024, 3, 1),
    )
    order = order_of(proposed_case(spill))
    assert ("P-004" in order, "withheld in full" in order) == (True, True)


def test_a_limit_stays_with_its_own_item(order_of):
    text = "1. Emails that mention benzene\n2. Every memo"
    first, second = (span_of(line, text) for line in text.splitlines())
    items = (
        ReadItem(marina_emails(), limits=("that mention benzene",), words=(first,)),
        ReadItem(marina_emails(record_types=("memo",)), words=(second,)),
    )
    emails, _, memos = order_of(case_read_as(Reading("form", items), text)).partition("2. Every memo")
    assert ("benzene" in emails, "benzene" in memos) == (True, False)


def test_a_guessed_topic_is_left_to_the_words_and_an_officers_limit_is_added(order_of):
    guess = Evidence("topics", "personnel", span_of("nepotism", "Emails on nepotism"), "meaning")
    item = ReadItem(marina_emails(), (guess,), limits=("finals only",))
    order = order_of(case_read_as(Reading("form", (item,)), "Emails on nepotism"))
    assert ("Personnel" in order, "“finals only”" in order) == (False, True)


def test_the_requester_is_left_out_but_where_they_are_what_is_asked_about(order_of):
    text = (
        "I, Jin H. Park of Kestrel Outfitters (call 555 0100, jin@example.org), want all on "
        "Kestrel Outfitters at the river park.\nMs Park\n12 Alder Row\nJin"
    )
    subject = span_of("Kestrel Outfitters at", text)
    item = ReadItem(
        Item(custodians=OFFICE, subjects=("Kestrel Outfitters",)),
        (Evidence("subjects", "Kestrel Outfitters", subject),),
    )
    case = case_read_as(
        Reading("form", (item,), requester_details=(span_of("555 0100", text),)),
        text,
        requester_name="Jin Park",
        requester_org="Kestrel Outfitters",
        requester_email="jin@example.org",
        requester_address="12 Alder Row\nMarlowe",
    )
    assert (
        "I, [requester] of [requester] (call [requester]), want all on Kestrel Outfitters at the river park."
    ) in (order := order_of(case))
    assert not [said for said in ("Jin", "Park", "Alder") if said in order]


def test_it_quotes_the_answer_to_a_question(order_of, officer):
    case = partial_case(requester_name="Odile Farrant")
    ask_requester(case, "Which pit?", RECEIVED, actor=officer)
    record_answer(case, "The north pit. Odile Farrant", RECEIVED, actor=officer)
    assert "The north pit. [requester]" in order_of(case)


def test_as_written_it_is_the_request_and_no_scope(order_of, officer):
    case = unread_case("Whatever you have on the old pier.")
    search_as_written(case, OFFICE, actor=officer)
    order = order_of(case)
    assert case.text in order
    assert not [said for said in ("Concerning", "Dated", "Limited to") if said in order]


def test_it_keeps_its_words_and_limits_when_the_directive_changes(order_of, officer):
    ask = "the marina's final emails"
    item = ReadItem(marina_emails(custodians=()), limits=("final",), words=(span_of(ask, ask),))
    case = case_read_as(Reading("form", (item,)), ask)
    confirm(case, case.proposal_id, custodians=case.proposal.items[0]["custodians"][:1], actor=officer)
    search = case.searches.get()
    retire_term("custodians", search.custodian, actor=None)
    assert ask in order_of(case)
    assert limits_on(search.boxes, search.decision, in_force().policy) == ["final"]
