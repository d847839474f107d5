"""From a day of receipt and what happened since, to a due date and the reasons for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from directive.clocks.events import ClockEvent, EventKind, Wait, waits
from directive.clocks.regimes import MAX_DAYS, Regime
from directive.clocks.workdays import (
    DAY,
    advance,
    days_counted,
    first_open_day,
    holidays_of,
    is_open,
    weekday_holidays,
)
from directive.validation import InputError

# The list of British bank holidays ends in 2100.
YEARS = range(1900, 2100)


@dataclass(frozen=True)
class Due:
    day: date
    # Day 1 is the day after this: the day of receipt, or of the answer that restarted the clock.
    counted_from: date
    # Before any extension, promise or pause. In Texas, the deadline for asking the Attorney General.
    first_due: date
    extended: bool
    # The clock is stopped until the requester answers, and `day` supposes an answer today.
    paused: bool
    # A question to the requester is unanswered, whether or not that stops the clock.
    waiting: bool
    # The last day for an answer, once it has passed and the law takes the request as withdrawn.
    withdrawn_on: date | None
    steps: tuple[str, ...]
    # The date given in an extension that came after `day`, and so did not move it.
    promised_late: date | None = None


def due_date(
    regime: Regime, received: date, events: Iterable[ClockEvent], today: date, *, paused_days: int = 0
) -> Due:
    """`received` may be a datetime; a naive one is office time. `paused_days` is a pause with no dates."""
    ordered = sorted(events, key=lambda event: (event.day, event.until or date.min, event.kind))
    for day in (received, today, *(day for event in ordered for day in (event.day, event.until) if day)):
        if day.year not in YEARS:
            raise InputError(f"{day.isoformat()}: the year must be from {YEARS[0]} to {YEARS[-1]}")
    if not 0 <= paused_days <= MAX_DAYS:
        raise InputError(f"a pause must be from 0 to {MAX_DAYS} days")
    return _Count(regime, ordered, today).run(received, paused_days)


def _said(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"


@dataclass
class _Count:
    """One working-out. Each method settles a point and adds the sentence that explains it."""

    regime: Regime
    events: list[ClockEvent]
    today: date
    steps: list[str] = field(default_factory=list)
    paused: bool = False
    withdrawn_on: date | None = None
    promised_late: date | None = None

    def run(self, received: date, paused_days: int) -> Due:
        regime = self.regime
        questions = waits(self.events, EventKind.CLARIFICATION_ASKED, EventKind.CLARIFICATION_ANSWERED)
        fees = waits(self.events, EventKind.FEE_ASKED, EventKind.FEE_SETTLED)
        receipt = self._day_of_receipt(received)
        start = self._restart(receipt, questions) if regime.clarification == "restart" else receipt
        first = self._allowed(start)
        last, runs_from = self._extend(first, start, lapse=start > receipt)
        extended = first_open_day(regime, last) > first_open_day(regime, first)
        last = self._pause(last, runs_from, self._pauses(questions, fees))
        last = self._undated_pause(last, paused_days)
        due = self._finish(start, last)
        waiting = any(wait.answered is None for wait in questions + fees)
        return Due(
            due,
            start,
            first_open_day(regime, first),
            extended,
            self.paused,
            waiting,
            self.withdrawn_on,
            tuple(self.steps),
            self.promised_late,
        )

    def _days(self, count: int) -> str:
        return f"{count} {self.regime.counting} day{'' if count == 1 else 's'}"

    def _day_of_receipt(self, received: date) -> date:
        regime, day, late = self.regime, received, False
        if isinstance(received, datetime):
            local = received.astimezone(ZoneInfo(regime.time_zone)) if received.tzinfo else received
            day, late = local.date(), regime.cutoff is not None and local.time() > regime.cutoff
            self.steps.append(f"Received on {_said(day)} at {local:%H:%M}, office time.")
        else:
            self.steps.append(f"Received on {_said(day)}.")
        if regime.received_until_midnight:
            return day
        # A cut-off moves weekend mail too, or Saturday's would be due before Friday night's.
        waits_for_opening = regime.cutoff is not None or regime.weekend_receipt == "next_working_day"
        if not late and (is_open(regime, day) or not waits_for_opening):
            return day
        why = f"after the {regime.cutoff:%H:%M} cut-off" if late else "not a working day"
        day = first_open_day(regime, day + DAY)
        self.steps.append(f"That is {why}, so it counts as received on {_said(day)}.")
        return day

    def _restart(self, start: date, questions: list[Wait]) -> date:
        for wait in questions:
            lapses = self._lapses_on(wait)
            if lapses and (wait.answered or self.today) > lapses:
                self.withdrawn_on, self.paused = lapses, True
                self.steps.append(
                    f"Clarification was asked for on {_said(wait.asked)}, with a warning. No answer came "
                    f"by {_said(lapses)}, so the law takes the request as withdrawn."
                )
                return max(start, lapses)
            if wait.answered:
                start = max(start, wait.answered)
                self.steps.append(f"Clarified on {_said(wait.answered)}, which starts the clock again.")
                continue
            start, self.paused = max(start, wait.asked, self.today), True
            self.steps.append(
                f"Clarification was asked for on {_said(wait.asked)}. The clock starts again at the "
                "answer; this count supposes that it comes today."
            )
            if lapses:
                self.steps.append(f"With no answer by {_said(lapses)}, the request is taken as withdrawn.")
        return start

    def _lapses_on(self, wait: Wait) -> date | None:
        days = self.regime.withdrawn_after_days
        for event in self.events:
            if days and event.warned and wait.asked <= event.day <= (wait.answered or date.max):
                return event.day + timedelta(days)
        return None

    def _allowed(self, start: date) -> date:
        regime, days, whom = self.regime, self.regime.days, ""
        if regime.commercial_days and any(event.kind == EventKind.COMMERCIAL for event in self.events):
            days, whom = regime.commercial_days, " for a commercial or recurrent requester"
        last = advance(regime, start, days)
        self.steps.append(
            f"{regime.law} allows {self._days(days)}{whom}. Day 1 is {_said(advance(regime, start, 1))}, "
            f"and day {days} is {_said(last)}."
        )
        return last

    def _extend(self, first: date, start: date, *, lapse: bool) -> tuple[date, date]:
        """The last day after extensions and promises, and the day after which a pause can move it."""
        last, runs_from, used = first, start, False
        for event in self.events:
            if event.kind not in (EventKind.EXTENDED, EventKind.PROMISED):
                continue
            notice = (
                f"The {'promise' if event.kind == EventKind.PROMISED else 'extension'} of {_said(event.day)}"
            )
            if lapse and event.day < start:
                self.steps.append(f"{notice} belongs to the earlier count, and no longer applies.")
            elif event.kind == EventKind.PROMISED and not self.regime.promise_sets_date:
                self.steps.append(f"{notice} does not move the legal deadline.")
            elif event.kind == EventKind.EXTENDED and event.day > (
                missed := self._after_pauses(last, runs_from, event.day)
            ):
                self.promised_late = event.until or first_open_day(self.regime, self._fixed_extension(missed))
                self.steps.append(
                    f"{notice} came after time ran out on {_said(missed)}, so that date stands as missed. "
                    f"The requester was told {_said(self.promised_late)}."
                )
            elif event.kind == EventKind.EXTENDED and event.until and event.until < last:
                self.steps.append(f"{notice} names an earlier day, {_said(event.until)}: no change.")
            elif event.until and event.until > self._longest(first, event.day):
                last, runs_from, used = self._fixed_extension(first), start, True
                self.steps.append(
                    f"{notice} names a later date than the law allows: it ends on {_said(last)}."
                )
            elif event.until:
                last, runs_from = event.until, max(start, event.day)
                used = used or event.kind == EventKind.EXTENDED
                self.steps.append(f"{notice} names {_said(last)}.")
            elif self.regime.extension_days is None:
                self.steps.append(f"{notice} names no date, and this law has no fixed length: no change.")
            elif used:
                self.steps.append(f"{notice} changes nothing: the fixed extension can be taken only once.")
            else:
                last, used = self._fixed_extension(last), True
                self.steps.append(
                    f"{notice} adds {self._days(self.regime.extension_days)}, to {_said(last)}."
                )
        return last, runs_from

    def _fixed_extension(self, last: date) -> date:
        base = first_open_day(self.regime, last) if self.regime.extension_from_moved_date else last
        return advance(self.regime, base, self.regime.extension_days or 0)

    def _longest(self, first: date, notice: date) -> date:
        """The latest date that a notice may name, allowing for the pauses that came before it."""
        if not self.regime.extension_is_limit or self.regime.extension_days is None:
            return date.max
        return self._after_pauses(self._fixed_extension(first), date.min, notice)

    def _after_pauses(self, last: date, runs_from: date, notice: date) -> date:
        """Where a last day stood on the day of a notice."""
        earlier = [event for event in self.events if event.day <= notice and not event.until]
        plain = _Count(self.regime, earlier, notice)
        pauses = plain._pauses(
            waits(earlier, EventKind.CLARIFICATION_ASKED, EventKind.CLARIFICATION_ANSWERED),
            waits(earlier, EventKind.FEE_ASKED, EventKind.FEE_SETTLED),
        )
        return first_open_day(self.regime, plain._pause(last, runs_from, pauses))

    def _pauses(self, questions: list[Wait], fees: list[Wait]) -> list[tuple[Wait, str]]:
        """The waits that stop the clock, earliest first, each with what was awaited."""
        effect, pauses = self.regime.clarification, []
        for number, wait in enumerate(questions if effect != "restart" else []):
            if effect == "pause" or (effect == "pause_once" and number == 0):
                pauses.append((wait, "clarification"))
            else:
                why = ": the law allows that only once" if effect == "pause_once" else ""
                self.steps.append(f"The question of {_said(wait.asked)} does not stop the clock{why}.")
        for wait in fees:
            if self.regime.fee_pauses:
                pauses.append((wait, "the fee"))
            else:
                self.steps.append(f"The fee notice of {_said(wait.asked)} does not stop the clock.")
        return sorted(pauses, key=lambda pause: pause[0].asked)

    def _pause(self, last: date, runs_from: date, pauses: list[tuple[Wait, str]]) -> date:
        for wait, awaited in pauses:
            if wait.asked > first_open_day(self.regime, last):
                self.steps.append(f"The wait for {awaited} began on {_said(wait.asked)}, after time ran out.")
                continue
            end = wait.answered or max(self.today, wait.asked)
            days = days_counted(self.regime, max(wait.asked, runs_from), end)
            # Days inside two pauses are given back once.
            last, runs_from = advance(self.regime, last, days), max(runs_from, end)
            self.paused = self.paused or wait.answered is None
            until = f"to {_said(end)}" if wait.answered else "and still waiting"
            self.steps.append(
                f"Paused for {awaited} from {_said(wait.asked)} {until}, which adds {self._days(days)}."
            )
        return last

    def _undated_pause(self, last: date, days: int) -> date:
        if not days or not self.regime.can_pause:
            return last
        self.steps.append(f"Paused for {self._days(days)}.")
        return advance(self.regime, last, days)

    def _finish(self, start: date, last: date) -> date:
        regime = self.regime
        # A date that the requester was given stands as given, even on a closed day.
        named = any(event.until == last for event in self.events)
        if regime.counting == "working" and not named and (skipped := weekday_holidays(regime, start, last)):
            names = "; ".join(f"{holiday.name}, {_said(holiday.day)}" for holiday in skipped)
            self.steps.append(f"Holidays are not counted: {names}.")
        due = last if named else first_open_day(regime, last)
        if due != last:
            closed = holidays_of(regime, last.year).get(last, f"a {last:%A}")
            past = "".join(f", past {holiday.name}" for holiday in weekday_holidays(regime, last, due))
            self.steps.append(f"The last day is {closed}, so it moves to the next working day{past}.")
        self.steps.append(f"Due on {_said(due)}.")
        return due
