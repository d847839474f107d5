from dataclasses import replace
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from directive.clocks import PRESETS, ClockEvent, EventKind, Holiday, Regime, due_date

WORDS = {"asked": "clarification_asked", "answered": "clarification_answered"}


def day(text):
    return date.fromisoformat(f"2026-{text}")


def event(text):
    kind, on, *until = text.split()
    return ClockEvent(EventKind(WORDS.get(kind, kind)), day(on), *map(day, until))


def count(key, received, events="", today="12-31", **changes):
    happened = [event(text) for text in events.split(",") if text]
    return due_date(replace(PRESETS[key], **changes), day(received), happened, day(today))


@pytest.mark.parametrize(
    ("key", "received", "events", "due"),
    [
        ("us-federal", "06-15", "asked 06-22, answered 06-29", "07-22"),
        ("us-federal", "06-15", "asked 06-22, answered 06-29, asked 07-06, answered 07-10", "07-22"),
        ("us-federal", "06-15", "asked 06-22, asked 06-24, answered 06-29", "07-22"),
        (
            "us-federal",
            "06-15",
            "fee_asked 06-22, fee_settled 06-24, fee_asked 07-06, fee_settled 07-09",
            "07-22",
        ),
        ("us-federal", "06-15", "asked 06-22, fee_asked 06-23, answered 06-25, fee_settled 06-29", "07-22"),
        ("us-federal", "06-15", "asked 07-20, answered 07-27", "07-15"),
        ("us-federal", "06-15", "extended 07-01, asked 07-20, answered 07-27", "08-05"),
        ("us-federal", "06-15", "extended 07-01, extended 07-20", "07-29"),
        ("us-federal", "06-15", "asked 06-22, answered 06-29, extended 07-01 08-04", "08-04"),
        ("us-federal", "06-15", "promised 06-16 09-01", "07-15"),
        ("us-ca", "03-02", "extended 03-10 03-20", "03-20"),
        ("us-ca", "03-02", "extended 03-10 05-20", "03-26"),
        ("us-ca", "03-02", "asked 03-03, answered 03-09, fee_asked 03-04", "03-12"),
        ("us-ny", "08-10", "promised 08-12 09-03", "09-03"),
        ("us-wa", "08-10", "promised 08-12 09-03, promised 09-01 10-01", "10-01"),
        ("us-wa", "08-10", "extended 08-12", "08-17"),
        ("us-il", "04-06", "commercial 04-07", "05-05"),
        ("us-il", "04-06", "extended 04-10, extended 04-17 06-01", "06-01"),
        ("uk", "01-12", "asked 01-14, answered 02-02", "03-02"),
        ("uk", "01-12", "extended 01-13, asked 01-14, answered 02-02", "03-02"),
        ("uk", "10-01", "fee_asked 10-05, fee_settled 10-12", "11-05"),
    ],
)
def test_events(key, received, events, due):
    assert count(key, received, events).day == day(due)


def test_an_extended_case_says_so():
    due = count("us-il", "08-03", "extended 08-07", today="08-12")
    assert (due.day, due.first_due, due.extended, due.paused) == (day("08-17"), day("08-10"), True, False)


def test_an_open_pause_moves_with_today():
    due = count("us-federal", "06-15", "asked 06-22", today="06-29")
    assert (due.day, due.paused, due.waiting) == (day("07-22"), True, True)


def test_a_question_that_stops_nothing_is_still_a_wait():
    due = count("us-wa", "08-10", "asked 08-11")
    assert (due.day, due.paused, due.waiting) == (day("08-17"), False, True)


@pytest.mark.parametrize(
    ("warned", "today", "withdrawn"),
    [(True, "07-01", None), (True, "07-02", day("07-01")), (False, "09-01", None)],
)
def test_texas_takes_silence_past_day_61_as_withdrawal_if_warned(warned, today, withdrawn):
    asked = ClockEvent(EventKind.CLARIFICATION_ASKED, day("05-01"), warned=warned)
    assert due_date(PRESETS["us-tx"], day("04-27"), [asked], day(today)).withdrawn_on == withdrawn


def test_a_new_holiday_moves_the_date_and_is_named():
    assert count("uk", "10-01").day == day("10-29")
    assert count("uk", "10-01", added_holidays=(Holiday(day("10-14"), "Jubilee"),)).steps == (
        "Received on Thursday 1 October 2026.",
        "Freedom of Information Act 2000, s.10 allows 20 working days. "
        "Day 1 is Friday 2 October 2026, and day 20 is Friday 30 October 2026.",
        "Holidays are not counted: Jubilee, Wednesday 14 October 2026.",
        "Due on Friday 30 October 2026.",
    )


def test_california_may_extend_from_the_moved_date():
    # Day 10 is Cesar Chavez Day.
    assert count("us-ca", "03-21", "extended 03-25").day == day("04-14")
    assert count("us-ca", "03-21", "extended 03-25", extension_from_moved_date=True).day == day("04-15")


@pytest.mark.parametrize(
    ("arrived", "counted_from"),
    [("04-10T17:00", "04-10"), ("04-10T18:40", "04-13"), ("04-11T09:00", "04-13"), ("04-10T23:30Z", "04-10")],
)
def test_the_cutoff(arrived, counted_from):
    regime = replace(PRESETS["us-ca"], cutoff=time(17))
    due = due_date(regime, datetime.fromisoformat(f"2026-{arrived}"), [], day("04-14"))
    assert due.counted_from == day(counted_from)


def test_weekend_mail():
    assert count("us-ny", "03-07").day == day("03-13")
    assert count("us-ny", "03-07", weekend_receipt="next_working_day").day == day("03-16")


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_regime_survives_json(preset):
    regime = replace(preset, cutoff=time(17), added_holidays=(Holiday(day("10-14"), "Founders' Day"),))
    adapter = TypeAdapter(Regime)
    assert adapter.validate_json(adapter.dump_json(regime)) == regime


@pytest.mark.parametrize("change", [{"days": 0}, {"time_zone": "Mars/Base"}, {"cutoff": "17:00Z"}])
def test_a_bad_setting_is_named(change):
    adapter = TypeAdapter(Regime)
    with pytest.raises(ValidationError, match=next(iter(change))):
        adapter.validate_python(adapter.dump_python(PRESETS["uk"]) | change)


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(list(PRESETS)), st.lists(st.tuples(st.sampled_from(EventKind), st.integers(0, 40))))
def test_the_order_of_entry_never_matters(key, happenings):
    received = day("03-02")
    events = [
        ClockEvent(kind, received + timedelta(n), day("06-01") if kind == "promised" else None)
        for kind, n in happenings
    ]
    due = due_date(PRESETS[key], received, events, day("05-01"))
    assert due == due_date(PRESETS[key], received, events[::-1], day("05-01"))
    assert due.day >= due.first_due > due.counted_from >= received
