import pytest

from tests.support.logs import read


@pytest.mark.parametrize("heading", ["described_state", "State", "Request status"])
def test_a_reply_does_not_close_a_request_whose_state_is_open(heading):
    states = ["successful", "not_held", "waiting_response", "user_withdrawn", "Awaiting clarification"]
    lines = (
        f"1{at},Emails about the quarry,{state},2024-01-16,2024-02-06" for at, state in enumerate(states)
    )
    rows = read("\n".join([f"id,title,{heading},created_at,last_public_response_at", *lines])).rows
    assert [(row.outcome, bool(row.closed)) for row in rows] == [
        ("unknown", True),
        ("no_records_located", True),
        ("still_open", False),
        ("closed_without_search", True),
        ("still_open", False),
    ]


def test_a_reference_saved_as_a_number_and_accents_saved_apart():
    (row,) = read("Id,Received,Description\n12.0,2024-01-16,Cafe\u0301 permits").rows
    assert (row.reference, row.text) == ("12", "Café permits")


def test_a_requesters_state_is_no_status():
    rows = read("Id,Received,Description,State\n1,2024-01-16,Emails,Oregon\n2,2024-01-17,Memos,New York").rows
    assert [row.closing_words for row in rows] == ["", ""]


@pytest.mark.parametrize("typed_in", ["Created At", "Date Entered", "Logged", "Date Opened"])
@pytest.mark.parametrize("asked", ["Request Date", "Date of request", "Received"])
def test_the_day_of_receipt_is_not_the_day_that_the_row_was_typed(typed_in, asked):
    (row,) = read(f"Id,{typed_in},Request Text,{asked}\n24-1,01/22/2024 09:54 AM,Emails,01/16/2024").rows
    assert str(row.received) == "2024-01-16"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (
            "<p>Riverside&nbsp;quarry</p><p>2023 &amp; <strong>2024</strong></p>",
            "Riverside quarry\n2023 & 2024",
        ),
        ("Send:<ul><li><p>Emails</p></li><li class=a>Memos<br/></li></ul>", "Send:\n- Emails\n- Memos"),
        ("&lt;p&gt;The city&amp;#39;s emails&lt;/p&gt;", "The city's emails"),
        ("Mail of <a@example.net>, R&D, if x <b and y> 2", "Mail of <a@example.net>, R&D, if x <b and y> 2"),
    ],
)
def test_a_description_is_its_visible_text(cell, text):
    assert read(f'Id,Received,Description\n24-1,2024-01-16,"{cell}"').rows[0].text == text
