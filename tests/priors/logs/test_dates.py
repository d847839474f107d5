import pytest

from priors.logs import open_log
from tests.support.logs import brief, read


def log_of(*dates):
    return "ID\tReceived\tSubject\n" + "".join(f"A-{n}\t{day}\tOld maps\n" for n, day in enumerate(dates))


@pytest.mark.parametrize(
    "spelling",
    [
        *("3/14/2024", "03-14-24", "14.03.2024", "14/3/24", "2024/3/14", "20240314", "45365", "45365.75"),
        *("2024-03-14T23:30:00-08:00", "3/14/2024 4:05:00 PM", "3/14/24 16:05", "14-Mar-24", "14MAR2024"),
        *(
            "March 14th, 2024",
            "Thursday, March 14, 2024",
            "Mar. 14, 2024 at 4:05 pm",
            "14 mars 2024",
            "2024-Mar-14",
        ),
        *("Thu Mar 14 16:05:00 PDT 2024", "3/14/2024 (clarified 3/20/2024)", "'3/14/2024"),
    ],
)
def test_date_spellings(spelling):
    assert brief(log_of(spelling))[0][1] == "2024-03-14"


@pytest.mark.parametrize("spelling", ["2024", "2/30/2024", "3/14/204", "1/1/1900", "3/14/20245"])
def test_what_is_not_a_day_is_reported(spelling):
    row = read(log_of("3/15/2024", spelling)).rows[1]
    assert (row.received, row.problems) == (None, (f"received date {spelling!r} cannot be read",))


@pytest.mark.parametrize(
    ("log", "order"),
    [
        (log_of("03/04/2024", "13/04/2024"), "DMY"),
        (
            log_of(
                "01/02/2024", "09/02/2024", "03/05/2024", "11/05/2024", "02/07/2024", "12/07/2024", "1/8/2024"
            ),
            "DMY",
        ),
        (log_of(*(f"04/{day:02}/2024" for day in range(1, 13))), "MDY"),
        (log_of(*(f"24/04/{day:02}" for day in range(1, 29))), "YMD"),
        (log_of(*(f"{day:02}/04/24" for day in range(1, 29))), "DMY"),
        ("ID,Received,Due,Subject\nA-1,03/04/2024,23/04/2024,Old maps\n", "DMY"),
        (
            "ID,Received,Closed,Subject\nA-1,9/2/2024,1/3/2024,Old maps\nA-2,8/2/2024,2/3/2024,Old maps\n",
            "DMY",
        ),
        ("Received from 01/04/2024 to 30/04/2024\n" + log_of("03/04/2024"), "DMY"),
    ],
)
def test_the_file_settles_its_date_order(log, order):
    assert open_log(log.encode()).guess().date_order == order


def test_a_true_ambiguity_is_named_until_the_office_or_a_person_settles_it():
    log = log_of("03/04/2024", "05/05/2024")
    mapping = open_log(log.encode()).guess()
    assert mapping.date_order is None
    assert mapping.date_doubt.startswith("row 2: '03/04/2024' could be 4 March 2024 or 3 April 2024")
    assert [row[1] for row in brief(log)] == [None, "2024-05-05"]
    assert brief(log, office_date_order="DMY")[0][1] == "2024-04-03"
    assert brief(log, office_date_order="DMY", date_order="MDY")[0][1] == "2024-03-04"


def test_the_file_outweighs_the_office_and_a_date_against_its_order_is_flagged():
    rows = read(log_of("3/4/2024", "3/14/2024", "3/15/2024", "16/3/2024"), office_date_order="DMY").rows
    assert [row.received.day for row in rows] == [4, 14, 15, 16]
    assert rows[3].problems == ("received date '16/3/2024' is not in the order MDY; check it",)
