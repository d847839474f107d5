import pytest

from tests.support.harbour import read, scope


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Emails and invoices for Tolliver and Berth 4, 2024.", "berth cannery email invoice 2024"),
        (
            "Tolliver emails from 2023, and Berth 4 invoices from 2024.",
            "cannery email 2023; berth invoice 2024",
        ),
        (
            "Invoices for Tolliver for 2023 and for Berth 4 for 2024.",
            "cannery invoice 2023; berth invoice 2024",
        ),
        (
            "Emails about effluent at Tolliver and about upkeep at Berth 4, both for 2024.",
            "cannery pollution email 2024; berth repairs email 2024",
        ),
        ("For Tolliver in 2024, send:\n1. emails\n2. invoices", "cannery email 2024; cannery invoice 2024"),
        (
            "- Tolliver emails\n- Berth 4 invoices\n\nBoth are for 2024.",
            "cannery email 2024; berth invoice 2024",
        ),
        (
            "1. Tolliver emails\nPeriod: 2023\n2. Berth 4 invoices\nPeriod: 2024",
            "cannery email 2023; berth invoice 2024",
        ),
        (
            "Tolliver\n- emails, 2023\n- invoices, 2024\n\nBerth 4\n- contracts, 2022\n- emails, 2021",
            "cannery email 2023; cannery invoice 2024; berth contract 2022; berth email 2021",
        ),
        (
            "Send the Tolliver emails for 2023. While I think of it, the Berth 4 invoices for 2024 too.",
            "cannery email 2023; berth invoice 2024",
        ),
        (
            "First is the Tolliver emails for 2023. Next is the Berth 4 invoices for 2024.",
            "cannery email 2023; berth invoice 2024",
        ),
        ("Send the Tolliver emails, anything from 2024.", "cannery email 2024"),
        ("Send the Tolliver emails for 2021 and 2023.", "cannery email 2021; cannery email 2023"),
    ],
)
def test_a_request_is_split_into_items(text, items):
    assert scope(text) == items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("I live by the cannery. Send the emails about effluent there.", "cannery pollution email"),
        ("I moor at Gannet Bay, but my question is about Gannet Pier. Send its invoices.", "pier invoice"),
        ("Not Gannet Bay, I mean Gannet Pier. Send the invoices.", "pier invoice"),
        ("Send the Tolliver emails for 2023 (sorry, I meant 2024).", "cannery email 2024"),
        ("You sent me the Tolliver invoices for 2023. I'd like the same for 2024.", "cannery invoice 2024"),
        (
            "Send the Tolliver emails for 2023. I also want the invoices for that period.",
            "cannery email 2023; cannery invoice 2023",
        ),
        (
            "Send the Tolliver emails. Your solicitors should have them. 2024 only.",
            "cannery legal email 2024",
        ),
        ("What was said about effluent at Tolliver? Emails, 2024.", "cannery pollution email 2024"),
        ("Tolliver invoices: for 2022 read 2024.", "cannery invoice 2024"),
        ("I teach at Puffin Academy. Send your accountants' emails on the budget.", "money finance email"),
    ],
)
def test_what_an_item_leaves_open_is_settled_by_its_context(text, items):
    assert scope(text) == items


@pytest.mark.parametrize(
    ("text", "item"),
    [
        ("Send all Tolliver records except emails and invoices.", "cannery -email -invoice"),
        ("Send everything on Tolliver save contracts.", "cannery -contract"),
        ("Send the Tolliver emails. Leave out whatever your lawyers hold.", "cannery email -legal"),
        ("Send the Tolliver emails on anything other than upkeep.", "cannery email -repairs"),
        (
            "Search every office bar the Legal Office for Tolliver emails.",
            "cannery chief finance legal works email -legal",
        ),
        ("Tolliver emails for 2022 to 2024, apart from 2023.", "cannery email 2022-01-01..2024-12-31 -2023"),
        (
            "Tolliver emails for 2022 to 2024. I already have 2023, so you can skip that year.",
            "cannery email 2022-01-01..2024-12-31 -2023",
        ),
        ("Send all records except emails about Tolliver for 2024.", "cannery -email 2024"),
        (
            "Tolliver emails, 2022 to 2024, but not 1 January 2023 to 31 December 2023.",
            "cannery email 2022-01-01..2024-12-31 -2023",
        ),
        ("Send all Tolliver records, with the one exception of invoices.", "cannery -invoice"),
        ("Send all Tolliver records (invoices not needed).", "cannery -invoice"),
        ("Send the Tolliver emails. The Legal Office needn't be asked.", "cannery email -legal"),
        (
            "Search each one of your offices except the Legal Office for Tolliver emails.",
            "cannery chief finance legal works email -legal",
        ),
        ("Send all you have on Tolliver except invoices.", "cannery -invoice"),
        ("Send the Tolliver emails. I am happy for the Legal Office to be left out.", "cannery email -legal"),
        ("Tolliver: not invoices but emails.", "cannery email -invoice"),
        ("I don't need the invoices for Tolliver, just the emails.", "cannery email -invoice"),
        ("Tolliver emails, including but not limited to 2024.", "cannery email 2024"),
    ],
)
def test_exclusions_are_kept_apart_from_what_is_wanted(text, item):
    assert scope(text) == item


@pytest.mark.parametrize(
    "text",
    [
        "Send all Tolliver records for 2024, but not the Legal Office's emails.",
        "Send the Tolliver emails from spring 2024.",
        "Gannet Pier is shut. Tolliver is open. Send the invoices for 2024.",
        "Send the Tolliver emails for 2024. Separately, send the lawyers' invoices.",
    ],
)
def test_a_reading_that_could_go_two_ways_is_not_sure_enough_to_release(text):
    reading = read(text)
    assert 0.5 <= reading.confidence < 0.8
    assert reading.doubts


def test_a_period_that_was_chosen_and_not_understood_goes_to_a_person():
    assert read("Send the Tolliver emails. I was going to say 2022, but I prefer 2024.").confidence < 0.5


def test_the_present_day_is_no_undated_event():
    assert not read("Send the Tolliver emails from 1 May 2023 until the present day.").questions


def test_years_before_a_date_have_no_start():
    assert read("Send the Tolliver emails for the years before 2021.").items[0].stated.window_from is None


def test_a_request_with_hundreds_of_parts_goes_to_a_person():
    reading = read("Please send:\n" + "- Tolliver emails\n" * 250)
    assert [question.kind for question in reading.questions] == ["unsupported"]
