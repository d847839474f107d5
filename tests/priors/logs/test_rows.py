import pytest

from priors.logs import Outcome
from tests.support.logs import brief, read, rows_accounted_for

HEADER = "ID,Received,Requester,Subject\n"


def test_every_row_is_a_request_a_part_of_one_or_skipped_with_its_cause():
    contents = read(
        f"City records log\n\n{HEADER}March 2024\nA-1,3/14/2024,Pat,Emails about the\n,,,Page 1 of 2\n"
        f"City records log\n{HEADER},,,pier.\nA-2,3/15/2024,Lee,"
        "Total cost of the pier\nSubtotal,,2\n,,,Total: 2\n"
        "Printed on 4/1/2024,,,\n4/1/2024,4/1/2024,,Page 2 of 2\n"
    )
    assert [(row.number, row.text) for row in contents.rows] == [
        (5, "Emails about the pier."),
        (10, "Total cost of the pier"),
    ]
    assert [gap.cause for gap in contents.skipped] == [
        *("title", "blank", "header", "section heading or note", "page footer", "title", "repeated header"),
        *("total", "total", "page footer", "page footer"),
    ]
    assert rows_accounted_for(contents) == list(range(1, 15))


@pytest.mark.parametrize("level", [0, 1, 2], ids=["top", "middle", "bottom"])
def test_wrapped_rows_join_their_reference_wherever_it_stands(level):
    texts = [
        ("Emails about", "the pier and", "its piles."),
        ("Maps of", "Old Town", "Harbor"),
        ("All", "fees", "paid."),
    ]
    lines = [
        f"A-{n},3/1{n}/2024,Pat,{part}" if index == level else f",,,{part}"
        for n, parts in enumerate(texts, 3)
        for index, part in enumerate(parts)
    ]
    assert [row.text for row in read(HEADER + "\n".join(lines)).rows] == [" ".join(parts) for parts in texts]


def test_wrapped_words_that_resemble_headings_are_not_a_header():
    (row,) = read(HEADER + "A-1,3/14/2024,Harbor,Letters\n,,Law Office,received in May\n").rows
    assert (row.requester, row.text) == ("Harbor Law Office", "Letters received in May")


def test_a_reference_broken_at_a_hyphen_is_mended():
    log = HEADER + "AB-2024-,3/14/2024,Pat,Emails about\n0017,,,the pier\nAB-2024-,3/15/2024,Lee,Maps\n0018\n"
    assert brief(log) == [
        ("AB-2024-0017", "2024-03-14", "Emails about the pier"),
        ("AB-2024-0018", "2024-03-15", "Maps"),
    ]


@pytest.mark.parametrize(
    "page",
    [
        ",A-9,3/19/2024,Lee,Old maps",
        "A-9,,3/19/2024,Lee,Old maps",
        "A-9,3/19/2024,Lee,,Old maps",
        "Subject,ID,Requester,Received\nOld maps,A-9,Lee,3/19/2024",
        "Case No.,Name,Date Submitted,Description\nA-9,Lee,3/19/2024,Old maps",
    ],
)
def test_columns_that_shift_between_pages_are_followed(page):
    first = "".join(f"A-{n},3/1{n}/2024,Pat,Emails about pier {n}\n" for n in range(5))
    assert brief(HEADER + first + page)[5:] == [("A-9", "2024-03-19", "Old maps")]


def test_an_empty_date_of_receipt_does_not_borrow_the_due_date():
    log = "ID,Received,Due,Subject\nA-1,3/14/2024,4/14/2024,Old maps\nA-2,,4/15/2024,New maps\n"
    assert brief(log)[1] == ("A-2", None, "New maps")


def test_faulty_requests_are_kept_and_flagged():
    log = (
        HEADER
        + "A-1,3/14/2024,(b)(6),-\na-1,2/30/2024,Lee,Maps\n,3/16/2024,Kim,Fees\nA-4,N/A,Jo,Plans\nA-5\n"
    )
    assert [(row.is_repeated, row.problems) for row in read(log).rows] == [
        (True, ("no description",)),
        (True, ("received date '2/30/2024' cannot be read",)),
        (False, ("no reference",)),
        (False, ("no received date",)),
        (False, ("no received date", "no description")),
    ]
    assert read(log).rows[0].requester == ""


def test_a_ruled_line_is_no_request():
    assert len(read(HEADER + "--,---,---,---\nA-1,3/14/2024,Pat,Old maps\n").rows) == 1


def test_a_log_needs_no_references():
    log = "Date,Name,Request\n3/14/2024,Pat,Emails about\n,,the pier\n,Lee,Total cost of the pier\n"
    assert brief(log) == [("", "2024-03-14", "Emails about the pier"), ("", None, "Total cost of the pier")]


def test_a_note_below_the_table_is_not_joined_to_the_last_request():
    assert brief(HEADER + "A-1,3/14/2024,Pat,Old maps\n\n,,,Names are withheld\n")[0][2] == "Old maps"


def test_open_rows_are_told_from_closed_ones():
    ends = [
        "3/20/2024,Closed,Full grant",
        "-,Assigned,",
        ",,",
        ",Closed,",
        ",On hold,Full grant",
        "3/20/2024,Assigned,",
    ]
    log = "ID,Received,Subject,Closed,Status,Disposition\n" + "".join(
        f"A-1,3/14/2024,Maps,{end}\n" for end in ends
    )
    assert [row.outcome for row in read(log).rows] == [
        *(Outcome.RELEASED_IN_FULL, Outcome.STILL_OPEN, Outcome.STILL_OPEN),
        *(Outcome.UNKNOWN, Outcome.STILL_OPEN, Outcome.UNKNOWN),
    ]
    assert not read(HEADER + "A-1,3/14/2024,Pat,Maps\n").rows[0].is_open


def test_a_section_heading_is_not_joined_to_a_name_in_the_first_column():
    (row,) = read("Requester,Received,Subject\nMarch\nPat,3/14/2024,Old maps\n").rows
    assert row.requester == "Pat"


def test_a_labelled_description_on_its_own_line_belongs_to_the_request_above():
    log = "ID,Received\nA-1,3/14/2024\nDescription: Old maps\nA-2,3/15/2024\nDescription: Fees\nA-2B\n"
    assert [(row[0], row[2]) for row in brief(log)] == [("A-1", "Old maps"), ("A-2", "Fees"), ("A-2B", "")]


@pytest.mark.parametrize("layout", ["{0},{1},{2}\n", "{0},{2},{1}\n"])
def test_unquoted_commas_lose_none_of_a_description(layout):
    lines = [("ID", "Received", "Subject"), *[("A-1", "3/14/2024", "Old maps")] * 3]
    log = "".join(layout.format(*line) for line in [*lines, ("A-2", "3/15/2024", "Maps, plans, and fees")])
    assert brief(log)[-1] == ("A-2", "2024-03-15", "Maps, plans, and fees")
