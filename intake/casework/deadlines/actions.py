"""What an officer enters on a case's clock, and what an admin changes in the office's."""

from dataclasses import replace
from datetime import date
from typing import Any

from directive import wording
from directive.actions import set_clock
from directive.clocks import PRESETS, ClockEvent, EventKind, Holiday, Regime, holidays_of
from directive.clocks.counting import YEARS
from directive.in_force import in_force
from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.clock import enter_event
from intake.casework.cases.models import Case, ClockEntry
from intake.casework.cases.moves import Move, allows, require_move


@writing()
def enter(case: Case, event: ClockEvent, reason: str, *, actor: User) -> ClockEntry:
    require_move(case, Move.CHANGE_CLOCK, actor)
    clock = in_force().clock
    if event.kind == EventKind.EXTENDED and not event.until and not (clock and clock.extension_days):
        raise RefusedError("This office's clock has no extension of a fixed length. Give the date named.")
    if event.kind == EventKind.EXTENDED and event.until and case.due_on and event.until < case.due_on:
        raise RefusedError(
            f"The case is already due on {wording.day(case.due_on)}, so that date would not extend it. "
            "Check the date, or strike out the entry that it corrects."
        )
    if event.kind == EventKind.CLARIFICATION_ANSWERED and allows(case, Move.RECORD_ANSWER):
        raise RefusedError("Use “Record the answer”, which also brings the case back to be decided.")
    if case.clock_entries.filter(
        kind=event.kind, day=event.day, until=event.until, reason=reason, struck_out=False
    ).exists():
        raise RefusedError("That is already entered.")
    return enter_event(case, event, reason, actor=actor)


@writing()
def choose_law(key: str, time_zone: str, *, actor: User) -> None:
    """Another law brings its own rules. The office keeps its own closures and its cut-off hour."""
    before, clock = in_force().clock, PRESETS[key]
    if before and before.key == key:
        clock = before
    elif before:
        clock = replace(clock, added_holidays=before.added_holidays, cutoff=before.cutoff)
    set_clock(clock, time_zone=time_zone, actor=actor)


@writing()
def adjust(settings: dict[str, Any], *, actor: User) -> None:
    set_clock(replace(_chosen(actor), **settings), actor=actor)


@writing()
def add_holiday(holiday: Holiday, *, actor: User) -> None:
    clock = _chosen(actor)
    if name := _holiday_on(clock, holiday.day):
        raise RefusedError(f"{wording.day(holiday.day)} is already a holiday: {name}.")
    set_clock(replace(clock, added_holidays=tuple(sorted([*clock.added_holidays, holiday]))), actor=actor)


@writing()
def work_on(day: date, *, every_year: bool, actor: User) -> None:
    """Make a holiday a working day."""
    clock = _chosen(actor)
    if not _holiday_on(clock, day):
        raise RefusedError(f"{wording.day(day)} is not a holiday.")
    clock = replace(clock, added_holidays=tuple(one for one in clock.added_holidays if one.day != day))
    if every_year:
        clock = replace(clock, removed_holidays=(*clock.removed_holidays, *_names_on(clock, day)))
    elif _holiday_on(clock, day):
        clock = replace(clock, removed_days=(*clock.removed_days, day))
    set_clock(clock, actor=actor)


@writing()
def close_again(day: date, *, actor: User) -> None:
    """Undo `work_on`, whether it was for one year or for all."""
    clock = _chosen(actor)
    names = {name.casefold() for name in _names_on(clock, day)}
    restored = replace(
        clock,
        removed_days=tuple(other for other in clock.removed_days if other != day),
        removed_holidays=tuple(name for name in clock.removed_holidays if name.casefold() not in names),
    )
    set_clock(restored, actor=actor)


def _chosen(actor: User) -> Regime:
    require(actor, Role.ADMIN)
    if clock := in_force().clock:
        return clock
    raise RefusedError("Choose the law that the office answers under first.")


def _holiday_on(clock: Regime, day: date) -> str:
    if day.year not in YEARS:
        raise RefusedError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")
    return holidays_of(clock, day.year).get(day, "")


def _names_on(clock: Regime, day: date) -> list[str]:
    """The names that the law's own list gives a day."""
    listed = _holiday_on(replace(clock, added_holidays=(), removed_days=(), removed_holidays=()), day)
    return [name.removesuffix(" (observed)") for name in listed.split(" and ") if name]
