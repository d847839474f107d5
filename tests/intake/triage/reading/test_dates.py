from dataclasses import replace
from datetime import date

import pytest

from intake.triage.reading.dates import period_of

RECEIVED = date(2026, 5, 20)
TODAY = "2026-05-20"


def days(first, last):
    return tuple(date.fromisoformat(day) if day else None for day in (first, last))


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("2023", "2023-01-01", "2023-12-31"),
        ("February 2024", "2024-02-01", "2024-02-29"),
        ("2021-2023", "2021-01-01", "2023-12-31"),
        ("2019–22", "2019-01-01", "2022-12-31"),
        ("in 2021, 2022 and 2023", "2021-01-01", "2023-12-31"),
        ("between 2011 and 2014", "2011-01-01", "2014-12-31"),
        ("3 April 2022 to the 9th of June, 2023", "2022-04-03", "2023-06-09"),
        ("March 3-17, 2025", "2025-03-03", "2025-03-17"),
        ("3rd to 17th March 2025", "2025-03-03", "2025-03-17"),
        ("November to February 2025", "2024-11-01", "2025-02-28"),
        ("Oct '22 - Mar '23", "2022-10-01", "2023-03-31"),
        ("2024-03-05 to 2024-04-06", "2024-03-05", "2024-04-06"),
        ("05-Jan-24 thru 07-Feb-24", "2024-01-05", "2024-02-07"),
        ("2/3/21-4/5/22", "2021-02-03", "2022-04-05"),
        ("6/2019 to date", "2019-06-01", TODAY),
        ("2020-present", "2020-01-01", TODAY),
        ("from May 2022 to the date of the search", "2022-05-01", TODAY),
        ("since 2022", "2022-01-01", TODAY),
        ("2022 onwards", "2022-01-01", TODAY),
        ("after March 2022", "2022-04-01", None),
        ("I'm after the 2022 ones", "2022-01-01", "2022-12-31"),
        ("on or after 4 March 2022", "2022-03-04", TODAY),
        ("before 2022", None, "2021-12-31"),
        ("pre-2022", None, "2021-12-31"),
        ("up to the end of 2022", None, "2022-12-31"),
        ("after 2020 but before July 2022", "2021-01-01", "2022-06-30"),
        ("From: 1/2/2024 To: 3/4/2024", "2024-01-02", "2024-03-04"),
        ("the past six weeks", "2026-04-08", TODAY),
        ("the last twenty-four months", "2024-05-20", TODAY),
        ("within the last year", "2025-05-20", TODAY),
        ("last year", "2025-01-01", "2025-12-31"),
        ("last quarter", "2026-01-01", "2026-03-31"),
        ("last month", "2026-04-01", "2026-04-30"),
        ("June of last year", "2025-06-01", "2025-06-30"),
        ("since last September", "2025-09-01", TODAY),
        ("year to date", "2026-01-01", TODAY),
        ("this financial year", "2025-07-01", TODAY),
        ("FY24", "2023-07-01", "2024-06-30"),
        ("fiscal 2022-23", "2022-07-01", "2023-06-30"),
        ("the 2022/23 financial year", "2022-07-01", "2023-06-30"),
        ("fiscal years 2022 through 2024", "2021-07-01", "2024-06-30"),
        ("the 2022/23 and 2023/24 financial years", "2022-07-01", "2024-06-30"),
        ("last fiscal year", "2024-07-01", "2025-06-30"),
        ("the last two fiscal years", "2023-07-01", "2025-06-30"),
        ("Q3 2025", "2025-07-01", "2025-09-30"),
        ("Q1 of FY2025", "2024-07-01", "2024-09-30"),
        ("the first and second quarters of 2023", "2023-01-01", "2023-06-30"),
        ("the last quarter of 2023", "2023-10-01", "2023-12-31"),
        ("the first four months of 2023", "2023-01-01", "2023-04-30"),
        ("the second half of last year", "2025-07-01", "2025-12-31"),
        ("twenty nineteen", "2019-01-01", "2019-12-31"),
        ("2025 to 2030", "2025-01-01", TODAY),
        ("since the spill", "2024-03-01", TODAY),
        ("before the diesel spill", None, "2024-02-29"),
        ("since the leak", "2024-03-01", TODAY),
        ("on the day of the spill", "2024-03-01", "2024-03-01"),
        ("the 30 days after the spill", "2024-03-02", "2024-03-31"),
        ("the six months before April 2025", "2024-10-01", "2025-03-31"),
        ("the two years to 31 March 2026", "2024-04-01", "2026-03-31"),
        ("from the spill until June 2024", "2024-03-01", "2024-06-30"),
    ],
)
def test_a_phrase_gives_its_days(cascadia, phrase, first, last):
    assert period_of(phrase, RECEIVED, cascadia.policy, ["cedar-flats-spill"]) == days(first, last)


@pytest.mark.parametrize(
    "phrase",
    [
        "",
        "you may send them",
        "the Open Records Act of 1987",
        "Suite 2020",
        "2014 Birch Avenue",
        "permit 2021-0457",
        "case AB-2019",
        "please reply by March 3, 2026",
        "we require report QT25-04462 by May 29",
        "31 April 2024",
        "June 2025 to June 2024",
        "2031",
        "since the flood",
        "since the second spill",
        "spring 2024",
        "2019 and 2023",
        "the last 9999 years and 9999 decades ago",
    ],
)
def test_a_phrase_with_no_one_sure_period_gives_none(cascadia, phrase):
    assert period_of(phrase, RECEIVED, cascadia.policy) is None


def test_the_office_decides_the_date_order_and_the_fiscal_year(cascadia):
    policy = replace(cascadia.policy, date_order="DMY", fiscal_year_starts="04-01")
    assert period_of("03/04/2025", RECEIVED, policy) == days("2025-04-03", "2025-04-03")
    assert period_of("2024/25", RECEIVED, policy) == days("2024-04-01", "2025-03-31")
