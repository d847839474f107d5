"""A case's due date, and what moves it."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import groupby

from directive import wording
from directive.clock_setting import clock_changes, parse_clock
from directive.clocks import ClockEvent, Due, Regime, due_date
from directive.clocks.counting import YEARS
from directive.engine.policy import Policy
from directive.in_force import InForce, in_force
from directive.models import Revision
from directive.validation import InputError
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case, ClockEntry
from intake.casework.cases.moves import Move, require_move


def due(case: Case, office: InForce, supposing: Iterable[ClockEvent] = ()) -> Due | None:
    """None until the office has chosen its clock. `supposing` adds events that are not entered yet."""
    return _count(case, office.clock, office.today(), supposing)


def as_counted(case: Case) -> Due | None:
    """The working behind the date that the case carries. A closed case keeps the rules of its day."""
    revision, _, day = case.counted_by.partition(":")
    return _count(case, _clock_of(revision), date.fromisoformat(day) if day else in_force().today())


def fresh_stamps(office: InForce) -> tuple[str, str]:
    """What `counted_by` says of a due date that is up to date: a running clock, then a waiting one."""
    since = _clock_set_by(office.revision, office.policy)
    return str(since), f"{since}:{office.today()}"


@lru_cache(maxsize=2)
def _clock_set_by(revision: int, policy: Policy) -> int:
    """The revision since which the clock has stood as it does in this one."""
    revisions = Revision.objects.filter(pk__lte=revision).order_by("-pk")
    rows = revisions.values_list("pk", "rules__clock", "rules__time_zone")
    _, unchanged = next(groupby(rows, lambda row: row[1:]))
    return int(min(row[0] for row in unchanged))


@writing()
def recount(case: Case, because: str = "") -> None:
    """With `because`, a date that moves is noted on the trail."""
    office, before = in_force(), case.due_on
    counted = due(case, office)
    running, waiting = fresh_stamps(office)
    case.update(
        due_on=counted.day if counted else None,
        clock_is_stopped=bool(counted and (counted.paused or counted.withdrawn_on)),
        clock_is_waiting=bool(counted and (counted.waiting or counted.paused or counted.withdrawn_on)),
        clock_note=_note(counted) if counted else "",
        counted_by=waiting if counted and counted.waiting else running,
    )
    if because and before and case.due_on and case.due_on != before:
        summary = f"The due date moved from {wording.day(before)} to {wording.day(case.due_on)}: {because}"
        case.audit("case.due_moved", summary, actor=None, before=before, after=case.due_on)


@writing()
def catch_up_clock(case: Case) -> None:
    """After a change to the directive, or overnight for a clock that is stopped."""
    case.refresh_from_db()
    office = in_force()
    counted_by = _clock_of(case.counted_by.partition(":")[0])
    # A stopped clock's date moves every day, which is no news.
    is_news = not case.clock_is_stopped
    try:
        recount(case, clock_changes(counted_by, office.clock) if office.clock and is_news else "")
    except RefusedError:
        case.update(
            due_on=None,
            clock_is_stopped=False,
            clock_is_waiting=False,
            clock_note="",
            counted_by=fresh_stamps(office)[0],
        )


@writing()
def enter_event(case: Case, event: ClockEvent, reason: str, *, actor: User | None) -> ClockEntry:
    require_move(case, Move.CHANGE_CLOCK, actor)
    _check_days(case, event)
    if not reason.strip():
        raise RefusedError("Give the reason.")
    entry = ClockEntry.objects.create(
        case=case,
        kind=event.kind,
        day=event.day,
        until=event.until,
        warned=event.warned,
        reason=reason,
        author=actor,
    )
    summary = f"Clock: {entry} on {wording.day(event.day)}"
    case.audit("case.clock_event", summary, actor=actor, after={"until": event.until, "reason": reason})
    recount(case, f"{entry} on {wording.day(event.day)}")
    return entry


@writing()
def strike_out(entry: ClockEntry, *, actor: User) -> None:
    """For an entry made by mistake. It stays on the case, and no longer counts."""
    case = entry.case
    require_move(case, Move.CHANGE_CLOCK, actor)
    if not ClockEntry.objects.filter(pk=entry.pk, struck_out=False).update(struck_out=True):
        raise RefusedError("That entry is already struck out.")
    case.audit(
        "case.clock_event_struck", f"Clock: struck out “{entry}” of {wording.day(entry.day)}", actor=actor
    )
    recount(case, "an entry was struck out")


def _count(case: Case, clock: Regime | None, today: date, supposing: Iterable[ClockEvent] = ()) -> Due | None:
    if clock is None:
        return None
    events = without_reminders(
        [*(entry.event() for entry in case.clock_entries.filter(struck_out=False)), *supposing]
    )
    try:
        return due_date(clock, case.received_at or case.received_on, events, max(today, case.received_on))
    except InputError as error:
        raise RefusedError(f"The due date cannot be counted: {error}.") from None


def without_reminders(events: list[ClockEvent]) -> list[ClockEvent]:
    """Only the order of entry tells a question put twice in a day from one put again after its answer."""
    runs = groupby(events, lambda event: (event.kind, event.day, event.until))
    return [max(run, key=lambda event: event.warned) for _, run in runs]


def _clock_of(revision: str) -> Regime | None:
    office = in_force()
    if revision in ("", fresh_stamps(office)[0]):
        return office.clock
    earlier = Revision.objects.get(pk=revision)
    return parse_clock(earlier.rules["clock"], earlier.policy(), str(earlier))


def require_day_since(day: date, earliest: date, what: str = "The date", *, called: str = "") -> None:
    """`called` is the earliest day's name, if it has one."""
    if not earliest <= day <= max(earliest, in_force().today()):
        start = f"{called}, {wording.day(earliest)}," if called else wording.day(earliest)
        raise RefusedError(f"{what} must be from {start} to today.")


def require_day_of_case(case: Case, day: date) -> None:
    require_day_since(day, case.received_on, called="the day of receipt")


def _check_days(case: Case, event: ClockEvent) -> None:
    require_day_of_case(case, event.day)
    if event.until and event.until.year not in YEARS:
        raise RefusedError(f"The date named must be before the year {YEARS.stop}.")


def _note(counted: Due) -> str:
    if counted.withdrawn_on:
        return "taken as withdrawn"
    if counted.paused:
        return "paused"
    extension = ["extended too late"] if counted.promised_late else ["extended"] * counted.extended
    return ", ".join(extension + ["waiting"] * counted.waiting)
