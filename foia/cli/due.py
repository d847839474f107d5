"""`foia due`: a due date by a regime's preset, with no database."""

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from directive.clocks import PRESETS, ClockEvent, EventKind, Regime, due_date
from directive.validation import InputError
from foia.cli.arguments import date_argument


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("regime", type=str.lower, choices=PRESETS, metavar="REGIME", help=", ".join(PRESETS))
    parser.add_argument(
        "received",
        type=_moment,
        metavar="RECEIVED",
        help="an ISO date, or date and time; a time with no offset is in the regime's own zone",
    )
    parser.add_argument("--extended", action="store_true", help="the fixed extension was taken")
    parser.add_argument("--paused-days", type=_days, default=0, metavar="N", help="days that the clock stood")
    parser.add_argument("--clarified", type=date_argument, metavar="DATE", help="when the requester answered")
    parser.add_argument("--cutoff", type=_hour, metavar="HH:MM", help="later mail counts from the next day")
    parser.add_argument("--explain", action="store_true", help="show the steps, on standard error")


def run(options: Namespace) -> int:
    regime = replace(PRESETS[options.regime], cutoff=options.cutoff)
    day = options.received
    # Counting it plain first refuses a year that is out of range.
    due_date(regime, day, [], date(day.year, day.month, day.day))
    if isinstance(day, datetime):
        day = (day.astimezone(ZoneInfo(regime.time_zone)) if day.tzinfo else day).date()
    events = []
    if options.clarified:
        if options.clarified < day:
            raise InputError(f"--clarified: {options.clarified} is before the day of receipt, {day}")
        day = options.clarified
        events.append(ClockEvent(EventKind.CLARIFICATION_ANSWERED, day))
    if options.extended:
        if regime.extension_days is None:
            raise InputError(
                f"--extended: {regime.key} has no fixed extension; the office's notice names a date"
            )
        events.append(ClockEvent(EventKind.EXTENDED, day))
    due = due_date(regime, options.received, events, day, paused_days=options.paused_days)
    for line in (*_without_effect(regime, options), *(due.steps if options.explain else ())):
        print(line, file=sys.stderr)
    print(due.day.isoformat())
    return 0


def _without_effect(regime: Regime, options: Namespace) -> Iterator[str]:
    if options.cutoff and regime.received_until_midnight:
        yield f"--cutoff has no effect: in {regime.key}, a request can be received up to midnight."
    if options.paused_days and not regime.can_pause:
        yield f"--paused-days has no effect: nothing pauses the clock in the {regime.key} preset."
    if options.clarified and regime.clarification != "restart":
        advice = " Give the length of the wait with --paused-days." if regime.can_pause else ""
        yield f"--clarified has no effect: an answer does not restart the clock in {regime.key}.{advice}"


def _moment(text: str) -> date:
    if not re.match(r"\d{4}-\d\d-\d\d[T ]\d", text := text.strip().upper()):
        return date_argument(text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date and time, such as 2026-03-06T19:00") from None


def _hour(text: str) -> time:
    if not (match := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", text.strip())):
        raise ArgumentTypeError(f"{text!r} is not an hour of the day, such as 17:00")
    return time(int(match[1]), int(match[2]))


def _days(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text.strip()):
        raise ArgumentTypeError(f"{text!r} is not a number of days from 0 to 999")
    return int(text)
