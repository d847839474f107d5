from datetime import date, datetime
from pathlib import Path

import pytest

from priors.logs import open_log
from tests.support.logs import brief, ods, ods_row, read, xlsx

CSV = (
    "Request No.,Date Received,Description\n101,3/4/2024,Emails about the café\n"
    "102,3/18/2024,Bridge inspections\n"
)
ROWS = [("101", "2024-03-04", "Emails about the café"), ("102", "2024-03-18", "Bridge inspections")]
HEADER = ["Request No.", "Date Received", "Description"]


@pytest.mark.parametrize(
    "data",
    [
        *(
            CSV.encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        *(CSV.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", "\n\n", ",,,\n")),
        *(CSV.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        "sep=^\n" + CSV.replace(",", "^"),
        CSV.replace("101", '="101"'),
        CSV.rstrip() + "\n\x1a",
        ods("".join(ods_row(*line.split(",")) for line in CSV.splitlines())),
        Path(__file__).with_name("two_requests.xls").read_bytes(),
        xlsx({"Log": [HEADER, [101.0, datetime(2024, 3, 4, 23, 59), ROWS[0][2]], [102, 45369, ROWS[1][2]]]}),
    ],
    ids=lambda _: "",
)
def test_the_way_a_log_was_saved_makes_no_difference(data):
    assert brief(data) == ROWS


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"Plans, maps and\n""notes"""', 'Plans, maps and\n"notes"'),
        ('"Plans for the pier', '"Plans for the pier'),
        ('Plans for 6" pipes', 'Plans for 6" pipes'),
        ('"Big Dig" plans', '"Big Dig" plans'),
        ('"Plans for "Big Dig", and maps"', 'Plans for "Big Dig", and maps'),
        ("Plans_x000D_ and maps", "Plans\n and maps"),
    ],
)
def test_a_stray_quote_swallows_no_row(written, text):
    log = f'ID,Received,Subject\nA-1,3/14/2024,{written}\nA-2,3/15/2024,Maps\nA-3,3/16/2024,"Fees, 2023"\n'
    assert [row.text for row in read(log).rows] == [text, "Maps", "Fees, 2023"]


def month(number):
    return [HEADER, *([f"24-{number}{day}", date(2024, number, day), "Bridge inspections"] for day in (1, 2))]


def test_monthly_sheets_are_read_and_covers_repeats_and_hidden_sheets_are_not():
    sheets = {
        "Cover": [["Public records log"], ["Prepared by the clerk's office for the council"]],
        "Jan": month(1),
        "Feb": [["February"], *(row[::-1] for row in month(2))],
        "Mar": [HEADER],
        "Closed": month(1),
        "Draft": month(4),
        "Totals": [["Month", "Requests received", "Requests closed"], ["Jan", 2, 2]],
    }
    log = open_log(xlsx(sheets, hidden=["Draft"]))
    mapping = log.guess()
    assert [row.reference for row in log.read(mapping).rows] == ["24-11", "24-12", "24-21", "24-22"]
    assert mapping.left_out.keys() == {"Cover", "Mar", "Closed", "Draft", "Totals"}
    assert mapping.left_out["Closed"] == "repeats another sheet"
    assert [row.reference for row in log.read(log.guess(sheets=["draft"])).rows] == ["24-41", "24-42"]


def test_numbers_that_start_again_on_each_sheet_are_flagged_not_dropped():
    sheets = {str(year): [HEADER, [1, date(year, 1, 5), "Bridge inspections"]] for year in (2023, 2024)}
    assert [(row.sheet, row.is_repeated) for row in read(xlsx(sheets)).rows] == [
        ("2023", True),
        ("2024", True),
    ]
