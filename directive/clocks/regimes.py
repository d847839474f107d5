"""The response laws, as data that an office copies and adjusts."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Literal
from zoneinfo import ZoneInfo

from directive.clocks.holiday_lists import Holiday, HolidayList

MAX_DAYS = 1000


@dataclass(frozen=True, kw_only=True)
class Regime:
    """Stored as JSON in this shape, so a new field needs a default. docs/clocks.md explains each."""

    key: str
    name: str
    law: str
    days: int
    counting: Literal["working", "calendar"] = "working"
    commercial_days: int | None = None

    holiday_list: HolidayList
    saturday_holiday_on_friday: bool = True
    sunday_holiday_on_monday: bool = True
    added_holidays: tuple[Holiday, ...] = ()
    # Holidays on which the office works: by name for every year, or by date for one.
    removed_holidays: tuple[str, ...] = ()
    removed_days: tuple[date, ...] = ()

    time_zone: str
    cutoff: time | None = None
    weekend_receipt: Literal["same_day", "next_working_day"] = "same_day"
    # The law fixes the day of receipt, so the two settings above have no effect.
    received_until_midnight: bool = False

    # None: there is no fixed length, and an extension must name a date.
    extension_days: int | None = None
    extension_is_limit: bool = False
    extension_from_moved_date: bool = False
    promise_sets_date: bool = False

    clarification: Literal["nothing", "pause", "pause_once", "restart"] = "nothing"
    withdrawn_after_days: int | None = None
    fee_pauses: bool = False

    def __post_init__(self) -> None:
        for field in ("days", "commercial_days", "extension_days", "withdrawn_after_days"):
            if (days := getattr(self, field)) is not None and not 1 <= days <= MAX_DAYS:
                raise ValueError(f"{field}: must be from 1 to {MAX_DAYS}")
        try:
            ZoneInfo(self.time_zone)
        except (KeyError, ValueError, OSError):
            raise ValueError(
                f"time_zone: {self.time_zone!r} is not a time zone, such as America/Chicago"
            ) from None
        if self.cutoff and self.cutoff.tzinfo:
            raise ValueError("cutoff: give the hour in the office's time zone, with no offset")

    @property
    def can_pause(self) -> bool:
        return self.fee_pauses or self.clarification in ("pause", "pause_once")


PRESETS: Mapping[str, Regime] = {
    regime.key: regime
    for regime in (
        Regime(
            key="us-federal",
            name="United States (federal)",
            law="5 U.S.C. 552(a)(6)",
            days=20,
            holiday_list="us-federal",
            time_zone="America/New_York",
            extension_days=10,
            extension_is_limit=True,
            clarification="pause_once",
            fee_pauses=True,
        ),
        Regime(
            key="us-ca",
            name="California",
            law="Gov. Code 7922.535",
            days=10,
            counting="calendar",
            holiday_list="us-ca",
            time_zone="America/Los_Angeles",
            extension_days=14,
            extension_is_limit=True,
        ),
        Regime(
            key="us-ny",
            name="New York",
            law="Public Officers Law 89(3)",
            days=5,
            holiday_list="us-ny",
            saturday_holiday_on_friday=False,
            time_zone="America/New_York",
            promise_sets_date=True,
        ),
        Regime(
            key="us-wa",
            name="Washington",
            law="RCW 42.56.520",
            days=5,
            holiday_list="us-wa",
            time_zone="America/Los_Angeles",
            promise_sets_date=True,
        ),
        Regime(
            key="us-tx",
            name="Texas",
            law="Gov't Code 552.221 and 552.301",
            days=10,
            holiday_list="us-tx",
            saturday_holiday_on_friday=False,
            sunday_holiday_on_monday=False,
            time_zone="America/Chicago",
            promise_sets_date=True,
            clarification="restart",
            withdrawn_after_days=61,
        ),
        Regime(
            key="us-il",
            name="Illinois",
            law="5 ILCS 140/3",
            days=5,
            commercial_days=21,
            holiday_list="us-federal",
            time_zone="America/Chicago",
            extension_days=5,
        ),
        Regime(
            key="uk",
            name="United Kingdom",
            law="Freedom of Information Act 2000, s.10",
            days=20,
            holiday_list="uk",
            saturday_holiday_on_friday=False,
            sunday_holiday_on_monday=False,
            time_zone="Europe/London",
            received_until_midnight=True,
            extension_days=20,
            clarification="restart",
            fee_pauses=True,
        ),
    )
}
