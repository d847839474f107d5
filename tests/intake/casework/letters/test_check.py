"""The drafts here are model-labelled: each differs from its letter in one figure, or in none."""

import pytest

from intake.casework.letters.check import differences

LETTER = """\
Dear Mara Quill,

We write about your request RQ-0142, which we received on March 4, 2026.

- Search: 3.5 hours at $28.00 per hour, which comes to $98.00
- Copies: 1,240 pages at $0.15 per page, which comes to $186.00

Estimated total to pay: $284.00

P-001 was first released on August 12, 2024, less material withheld under 5 U.S.C. 552(b)(6).
We will respond by April 1, 2026. You may appeal within 90 days to appeals@example.org.

Sincerely,
The records office"""

ALTERED = [
    ("March 4, 2026", "March 14, 2026"),
    ("March 4, 2026", "May 4, 2026"),
    ("March 4, 2026", "04/03/2026"),
    ("April 1, 2026", "April 1, 2027"),
    ("April 1, 2026", "Friday, April 1, 2026"),
    ("April 1, 2026", "March 4, 2026"),
    ("August 12, 2024", "August 2024"),
    ("$284.00", "$248.00"),
    ("$284.00", "$284.01"),
    ("$284.00", "£284.00"),
    ("$284.00", "$284.00 million"),
    ("$284.00", "-$284.00"),
    ("$0.15", "$15"),
    ("$98.00", "$28.00"),
    ("3.5 hours", "35 hours"),
    ("3.5 hours", "3.5 minutes"),
    ("1,240", "1.240"),
    ("RQ-0142", "RQ-0124"),
    ("RQ-0142", "RO-0142"),
    ("P-001", "P-0011"),
    ("(b)(6)", "(b)(5)"),
    ("(b)(6)", "(c)(6)"),
    ("90 days", "sixty days"),
    ("90 days", "90 working days"),
    ("90 days", "90 weeks"),
    ("90 days", "sixty (90) days"),
    ("appeals@example.org", "appeal@example.org"),
]
ADDED = [
    "Please reply by March 20, 2026.",
    "Please reply by 2026-03-20.",
    "Please reply by the 20th.",
    "Please reply by the twentieth.",
    "We hope to finish in October.",
    "December is our target.",
    "We hope to finish by Friday.",
    "We hope to finish within a week.",
    "We hope to finish within twenty-one days.",
    "A deposit of $50 is due.",
    "A deposit of fifty dollars is due.",
    "A deposit of 50% is due.",
    "A deposit of ＄５０ is due.",
    "See also RQ-0099.",
    "Call us on 555-0100.",
    "Pay at https://pay.example.org/now.",
]
DROPPED = [
    ", which we received on March 4, 2026",
    " RQ-0142",
    "We will respond by April 1, 2026. ",
    "Estimated total to pay: $284.00",
    " at $0.15 per page",
    "1,240 ",
    " on August 12, 2024",
    ", 2024",
    " under 5 U.S.C. 552(b)(6)",
    " within 90 days",
]
FAITHFUL = [
    ("March 4, 2026", "4 March 2026"),
    ("March 4, 2026", "the 4th of March, 2026"),
    ("March 4, 2026", "03/04/2026"),
    ("March 4, 2026", "2026-03-04"),
    ("August 12, 2024", "Aug. 12, 2024"),
    ("April 1, 2026", "Wednesday, April 1st, 2026"),
    ("April 1, 2026", "April\u00a01,\n2026"),
    ("$284.00", "$284"),
    ("$284.00", "284 dollars"),
    ("$284.00", "USD 284.00"),
    ("$0.15", "15 cents"),
    ("1,240", "1240"),
    ("3.5 hours", "3.50 hours"),
    ("90 days", "ninety days"),
    ("90 days", "ninety (90) days"),
    ("within 90 days", "in the 90-day period"),
    ("RQ-0142", "(RQ\u20110142)"),
    ("You may appeal", "May we remind you that any one of our decisions may be appealed"),
    ("Sincerely,", "Please quote RQ-0142 if you write. One of us will help. Sincerely,"),
    ("We write about your request RQ-0142, which we received on March 4, 2026.",
     "On March 4, 2026, you wrote to us. Thank you: your request is RQ-0142."),
]  # fmt: skip


def faults(old, new):
    assert old in LETTER
    return differences(LETTER, LETTER.replace(old, new), "MDY")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *ALTERED,
        *(("Sincerely,", f"{sentence}\n\nSincerely,") for sentence in ADDED),
        *((words, "") for words in DROPPED),
    ],
)
def test_one_wrong_figure_is_caught(old, new):
    assert faults(old, new)


@pytest.mark.parametrize(("old", "new"), FAITHFUL)
def test_a_faithful_draft_is_accepted(old, new):
    assert faults(old, new) == []


def test_changing_any_one_digit_is_caught():
    for place, digit in enumerate(LETTER):
        if digit.isdigit():
            draft = f"{LETTER[:place]}{(int(digit) + 1) % 10}{LETTER[place + 1 :]}"
            assert differences(LETTER, draft, "MDY"), draft[place - 20 : place + 20]


def test_two_dates_that_change_places_are_caught():
    swapped = LETTER.replace("March 4", "@@").replace("April 1", "March 4").replace("@@", "April 1")
    assert "The date April 1, 2026 stands where March 4, 2026 should." in differences(LETTER, swapped, "MDY")


@pytest.mark.parametrize(("old", "new"), [("2023–2025", "2023-2025"), ("s.31(1)(a)", "section 31(1)(a)")])
def test_punctuation_does_not_make_a_figure_another(old, new):
    assert differences(f"See {old}.", f"See {new}.", "DMY") == []


def test_a_fault_names_its_figure():
    assert faults("$284.00", "$248.00") == [
        "The amount $248.00 is not this case's own.",
        "The amount $284.00 is missing.",
    ]


def test_numeric_dates_follow_the_offices_order():
    assert differences("Due on 4 March 2026.", "Due on 04/03/2026.", "DMY") == []
    assert differences("Due on 4 March 2026.", "Due on 03/04/2026.", "DMY")
