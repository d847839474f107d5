from dataclasses import replace
from datetime import date

import holidays
import pytest

from directive.clocks import PRESETS, holidays_of


def closed_weekdays(regime, year):
    return " ".join(f"{day:%m-%d}" for day in holidays_of(regime, year) if day.weekday() < 5)


@pytest.mark.parametrize(
    ("key", "year", "days"),
    [
        ("us-federal", 2027, "01-01 01-18 02-15 05-31 06-18 07-05 09-06 10-11 11-11 11-25 12-24 12-31"),
        (
            "us-ca",
            2026,
            "01-01 01-19 02-12 02-16 03-31 05-25 06-19 07-03 09-07 09-25 11-11 11-26 11-27 12-25",
        ),
        (
            "us-ca",
            2021,
            "01-01 01-18 02-12 02-15 03-31 05-31 07-05 09-06 10-11 11-11 11-25 11-26 12-24 12-31",
        ),
        ("us-ny", 2027, "01-01 01-18 02-12 02-15 05-31 07-05 09-06 10-11 11-02 11-11 11-25"),
        ("us-ny", 2022, "01-17 02-21 05-30 06-20 07-04 09-05 10-10 11-08 11-11 11-24 12-26"),
        ("us-wa", 2026, "01-01 01-19 02-16 05-25 06-19 07-03 09-07 11-11 11-26 11-27 12-25"),
        (
            "us-tx",
            2026,
            "01-01 01-19 02-16 03-02 04-21 05-25 06-19 08-27 09-07 11-11 11-26 11-27 12-24 12-25",
        ),
        ("us-tx", 2027, "01-01 01-18 01-19 02-15 03-02 04-21 05-31 08-27 09-06 11-11 11-25 11-26 12-24"),
        ("uk", 2027, "01-01 01-04 03-17 03-26 03-29 05-03 05-31 07-12 08-02 08-30 11-30 12-27 12-28"),
        ("uk", 2023, "01-02 01-03 03-17 04-07 04-10 05-01 05-08 05-29 07-12 08-07 08-28 11-30 12-25 12-26"),
    ],
)
def test_each_closed_weekday_of_a_year(key, year, days):
    assert closed_weekdays(PRESETS[key], year) == days


def test_the_federal_list_agrees_with_an_independent_one():
    for year in range(1990, 2099):
        assert set(holidays_of(PRESETS["us-federal"], year)) == set(holidays.US(years=year)), year


def test_an_office_may_open_on_a_holiday_by_name_or_by_date():
    regime = replace(
        PRESETS["us-ny"], removed_holidays=("lincoln's birthday",), removed_days=(date(2023, 11, 7),)
    )
    assert set(holidays_of(PRESETS["us-ny"], 2023)) - set(holidays_of(regime, 2023)) == {
        date(2023, 2, 12),
        date(2023, 2, 13),
        date(2023, 11, 7),
    }
