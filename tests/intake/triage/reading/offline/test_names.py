from dataclasses import replace

import pytest

from directive.engine.policy import Term
from intake.triage.assessment import SURE_TO_RELEASE
from intake.triage.reading.offline import OfflineReader
from tests.support.harbour import POLICY, RECEIVED, read, scope


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Gannet Peir", "pier"),
        ("gannetbay", "marina"),
        ("Toliver Cannery", "cannery"),
        ("the Tolliver fish factory", "cannery"),
        ("FP-204", "cannery"),
        ("12 Net Lane", "cannery"),
        ("the cannery", "cannery"),
        ("Islander Lines Ltd", "berth"),
    ],
)
def test_a_matter_is_known_by_any_of_its_names(name, key):
    assert scope(f"Please send the invoices for {name}, 2024.") == f"{key} invoice 2024"


@pytest.mark.parametrize(
    "name",
    [
        "Puffin Pier",
        "North Gannet Pier",
        "Tolliver Hotel",
        "Berth 5",
        "FP-377",
        "14 Net Lane",
        "Marchbanks Dredging Ltd",
        "the lighthouse museum",
    ],
)
def test_an_unknown_site_is_never_its_lookalike_or_the_default(name):
    reading = read(f"Please send the invoices for {name}, 2024.")
    (item,) = reading.items
    assert (item.stated.matters, item.stated.window_from.year, reading.questions) == ((), 2024, ())
    assert item.stated.subjects + item.stated.documents == (name.removeprefix("the ").removesuffix(" Ltd"),)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("Send the invoices for Gannet Pier and Puffin Pier.", "pier invoice s:Puffin Pier"),
        ("Puffin Pier is falling down. Send the emails about repairs there.", "repairs email s:Puffin Pier"),
        ("send the invoices from brelvik marine for 2024", "invoice s:brelvik marine 2024"),
        ("Marchbanks Dredging - survey reports", "survey s:Marchbanks Dredging"),
        ("Requests contract HB-2291-07 (portal.gov #551203)", "contract d:HB-2291-07"),
        ("Invoices no. 88213 and 88290. Our ref. TK-4471.", "invoice d:88213 d:88290"),
        ("Tolliver emails sent to Mrs Adaeze Okoro", "cannery email p:Adaeze Okoro"),
        ("Send emails between Ana Reyes and Tom Birch.", "email p:between Ana Reyes and Tom Birch"),
        ('Send the Tolliver emails that mention "herring".', "cannery email k:herring"),
        ('Send Tolliver emails containing "silt" AND "dredge".', "cannery email k:silt AND dredge"),
        ("Send emails with these terms: (1) silt (2) Tolliver", "email k:silt; email k:Tolliver"),
        (
            "Send the emails of Mary Holt John Birch Susan Okoro.",
            "email p:Mary Holt p:John Birch p:Susan Okoro",
        ),
        ("We seek the contract. Order 41K20877B5530.", "contract d:41K20877B5530"),
        ("Tolliver emails. Search terms: odor, stink, smell.", "cannery email k:odor k:stink k:smell"),
    ],
)
def test_names_numbers_people_and_search_terms_are_kept(text, read_as):
    assert scope(text) == read_as


def test_a_subject_that_is_close_to_a_matter_is_pointed_out():
    (near,) = read("Please send the invoices for Tolliver Hotel.").near_matters
    assert (near.subject, near.matter) == ("Tolliver Hotel", "cannery")


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        ("Alder's Theatre", "Send the survey report on the wall that fell west of the theater."),
        ("Osprey National River", "Send the emails about the Osprey Museum."),
        ("B-Mobile", "Send the contracts with AS&B."),
    ],
)
def test_a_matter_is_never_matched_on_a_loose_word(listed, text):
    policy = replace(POLICY, matters=(*POLICY.matters, Term("listed", listed)))
    reading = OfflineReader().read(text, RECEIVED, policy)
    assert reading.items
    assert not reading.stated_keys("matters")


def test_an_item_quotes_its_own_words_and_not_the_requesters():
    text = "Hello, I am Robin Hale. Please send:\n1. Tolliver emails\n2. Berth 4 invoices\nPDF is fine."
    reading = read(text)
    assert [[span.of(text) for span in item.words] for item in reading.items] == [
        ["Tolliver emails"],
        ["Berth 4 invoices"],
    ]
    assert [span.of(text) for span in reading.requester_details] == ["Robin Hale"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Send all Tolliver emails about me.", "own_records"),
        ("Send unredacted copies of the Tolliver invoices.", "special_copy"),
        ("Send the survey report on the injury to Mrs Ana Reyes.", "private_name"),
        ("Send the emails about Gannet Pier held by your Heritage Unit.", "unknown_name"),
        ("Send the county legal office's emails about Tolliver.", "unknown_name"),
        ("Send the invoices for Gannet Pier and the other piers.", "every_site"),
        ("Send the invoices for Gannet.", "ambiguous_name"),
        ("Send the invoices for each of the authority's sites.", "every_site"),
        ("Send the Tolliver emails since the walkout.", "unknown_event"),
        ("Send the Tolliver emails from 30 February 2024 to 1 May 2024.", "bad_dates"),
        ("Send the Tolliver emails from 2025 to 2023.", "bad_dates"),
    ],
)
def test_what_a_person_must_settle_is_asked(text, kind):
    assert kind in [question.kind for question in read(text).questions]


def test_a_lookalike_of_what_was_read_is_pointed_out():
    (lookalike,) = read("Send the Gannet Pier invoices.").lookalikes
    assert (lookalike.read, lookalike.other) == ("pier", "marina")


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        ("your lawyers", "legal"),
        ("Finance", "finance"),
        ("whoever does the buying", "finance"),
        ("the people who mend the sea walls", "works"),
        ("the head of the authority and her assistants", "chief"),
        ("your bookkeepers or the engineers", "finance works"),
    ],
)
def test_an_office_may_be_named_loosely(words, keys):
    assert scope(f"Send the Tolliver emails held by {words}, for 2024.") == f"cannery {keys} email 2024"


@pytest.mark.parametrize(
    ("words", "read_as"),
    [
        ("bills for Tolliver", "cannery invoice"),
        ("Tolliver agreement and any variations", "cannery contract"),
        ("Tolliver surveys", "cannery survey"),
        ("paperwork on Tolliver", "cannery"),
        ("Tolliver records, including emails", "cannery"),
        ("emails about what Tolliver paid", "cannery money email"),
        ("emails about people suing Tolliver", "cannery claims email"),
        ("emails about effluent and upkeep at Tolliver", "cannery pollution repairs email"),
        ("Legal Office's emails about Tolliver", "cannery legal email"),
    ],
)
def test_kinds_of_record_and_topics_are_read_by_meaning(words, read_as):
    assert scope(f"Please send the {words}.") == read_as


@pytest.mark.parametrize(
    "text",
    [
        "Send the emails about violin lessons at Tolliver.",
        "Send the Tolliver emails for last semester.",
        "Send the Tolliver emails held by the coast wardens.",
        "Send the Tolliver photographs for 2024.",
    ],
)
def test_words_that_nothing_accounts_for_leave_the_reader_unsure(text):
    reading = read(text)
    assert reading.questions or (reading.confidence < SURE_TO_RELEASE and reading.doubts)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("emails, final versions only,", "final versions only"),
        ("invoices, only those over $5,000,", "only those over $5,000"),
    ],
)
def test_limiting_words_are_kept_with_the_item(words, limit):
    (item,) = read(f"For Tolliver, please send {words} from 2024.").items
    assert (item.stated.matters, item.stated.topics, item.limits) == (("cannery",), (), (limit,))


def test_each_value_keeps_the_words_it_came_from():
    text = "Café owner here —  send your lawyers’ bills for Gan\u200bnet Pier since the fire."
    (item,) = read(text).items
    assert {one.key: one.span.of(text) for one in item.evidence} == {
        "legal": "lawyers’",
        "invoice": "bills",
        "pier": "Gan\u200bnet Pier",
        "": "since the fire",
    }


def test_records_of_another_body_are_referred_with_their_dates():
    reading = read("I need the crime report on my stolen bicycle from 2024.")
    (referral,) = reading.referrals
    assert (referral.body, reading.items, reading.questions) == ("Island Constabulary", (), ())
    assert referral.items[0].stated.window_from.year == 2024


def test_only_the_part_held_elsewhere_is_referred():
    text = "Send the Tolliver invoices for 2024, and any crime reports from that year."
    assert scope(text) == "cannery invoice 2024"
    assert [referral.body for referral in read(text).referrals] == ["Island Constabulary"]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Subject: Order 25-004417\n\nCould I have the invoice? Thanks, Ann Lee", ("25-004417",)),
        ("Case number: 25-004417\nRecords requested: invoices", ("25-004417",)),
        ("Under contract 47QTCA21D003X, please send all invoices for 2024.", ("47QTCA21D003X",)),
        ("The clerk gave me the number 25-004417. Can you send the invoice?", ("25-004417",)),
        ("Subject: 2026-004212\n\nPlease send the Gannet Pier invoices for 2024.", ()),
        ("You already sent me invoice 25-004417. Now I need the emails.", ()),
        ("Our ref: 55-102938\n\nPlease send the invoices.", ()),
    ],
)
def test_a_number_apart_from_the_ask_is_kept_if_it_says_which_record(text, numbers):
    assert [item.stated.documents for item in read(text).items] == [numbers]


def test_a_number_from_the_story_is_too_unsure_to_send_records_on():
    assert (
        read("The clerk gave me the number 25-004417. Can you send the invoice?").confidence < SURE_TO_RELEASE
    )


def test_a_clerks_summary_may_open_with_the_sites_name():
    assert scope("Gannet Pier: requester seeks the invoices for 2024.") == "pier invoice 2024"
