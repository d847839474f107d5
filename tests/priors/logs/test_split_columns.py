from datetime import date

import pytest

from tests.support.logs import brief, read

TICKED = "No.,Received,Subject,Granted in Full,Granted in Part,Denied,No Records\n"


@pytest.mark.parametrize(
    ("ticks", "outcome"),
    [
        ("X,,,", "released_in_full"),
        ("No,Yes,No,No", "released_in_part"),
        ("0,0,0,1", "no_records_located"),
        (",,✓,", "unknown"),
        ("X,,X,", "unknown"),
        ("X?,,,", "unknown"),
        (",,,", "unknown"),
    ],
)
def test_only_one_plain_tick_gives_an_outcome(ticks, outcome):
    log = f"{TICKED}24-1,3/14/24,Old maps,{ticks}\n24-2,3/15/24,New maps,x,,,\n"
    assert [row.outcome for row in read(log).rows] == [outcome, "released_in_full"]


def test_ticks_follow_their_headings_when_a_later_header_moves_them():
    moved = "No.,Received,Subject,No Records,Denied,Granted in Part,Granted in Full\n"
    first = "".join(f"24-{number},3/14/24,Old maps,x,,,\n" for number in range(6))
    assert (
        read(f"{TICKED}{first}{moved}24-9,3/15/24,New maps,x,,,\n").rows[-1].outcome == "no_records_located"
    )


def test_ticks_under_a_shared_heading_are_read_unless_the_outcome_is_turned_off():
    log = ",,,Disposition,\nID,Received,Subject,Full Grant,No Records\n24-1,3/14/24,Old maps,X,\n"
    assert read(log).rows[0].outcome == "released_in_full"
    assert read(log, columns={"outcome": ""}).rows[0].outcome == "unknown"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Year,Month", "2024,3"),
        ("Year / Année,Month / Mois", "2024,mars"),
        ("Received", "March 2024"),
        ("Month", "2024-03"),
    ],
)
def test_a_month_is_kept_but_never_passed_off_as_the_day_of_receipt(headings, cells):
    (row,) = read(f"Request Number,{headings},Summary\nA-1,{cells},Old maps of the mill\n").rows
    assert (row.received, row.month, row.problems) == (None, date(2024, 3, 1), ("dated only by its month",))


def test_a_date_and_a_name_in_parts_are_put_together():
    (row,) = read(
        "ID,Year,Month,Day,Last Name,First Name,Subject\nA-1,2024,Mar,4,Farrant,Odile,Old maps\n"
    ).rows
    assert (row.received, row.requester) == (date(2024, 3, 4), "Odile Farrant")


def test_a_month_with_nothing_to_report_is_not_joined_to_a_request():
    log = "Year,Month,Request Number,Summary\n2024,3,A-1,Old maps of the mill\n2024,4,,Nothing to report\n"
    assert brief(log) == [("A-1", None, "Old maps of the mill")]


@pytest.mark.parametrize("cell", ["Rec'd 3/14/2024", "9:05 AM 3/14/2024", "1710374400000"])
def test_headings_run_together_and_dates_as_systems_write_them(cell):
    (row,) = read(f"REQUESTID,RECEIVEDDATE,REQUESTTEXT,FINALDISPOSITION\nA-1,{cell},Maps,Not held\n").rows
    assert (row.received, row.text, row.outcome) == (date(2024, 3, 14), "Maps", "no_records_located")
