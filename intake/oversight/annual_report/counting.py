"""Which requests a year counts, worked out from their dated closings, referrals and reopenings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet, Value
from django.db.models.functions import Concat

from directive.clocks import ClockEvent, due_date
from directive.clocks.workdays import DAY
from foia.audit.models import Event
from intake.casework.cases.actions.clock import without_reminders
from intake.casework.cases.models import Case, ClockEntry, Kind
from intake.casework.cases.tracking_numbers import fiscal_year_of
from intake.casework.searches.models import Closing
from intake.casework.tracks.models import track_on
from intake.oversight.annual_report.years import FiscalYear

# The one way of ending that is not a ClosingKind.
REFERRED = "referred"


@dataclass(frozen=True)
class CaseEnding:
    day: date
    reopened_on: date | None
    kind: str
    outcome: str = ""
    exemptions: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class CountedRequest:
    """A case as one year's report sees it."""

    case: int
    reference: str
    # Its receipt or, if it was reopened in a later year than it ended in, that reopening.
    received_on: date
    # What its due date is counted from. The hour matters under a cut-off.
    clock_starts: date | datetime
    track: str
    # None while it is pending.
    ending: CaseEnding | None
    # Those on which it was open.
    working_days: int


@dataclass(frozen=True)
class Caseload:
    """Each is keyed by the case's number."""

    requests: Mapping[int, CountedRequest]
    pending_at_start: Mapping[int, CountedRequest]
    received: Mapping[int, CountedRequest]
    processed: Mapping[int, CaseEnding]
    pending_at_end: Mapping[int, CountedRequest]
    backlog: Sequence[int]


def caseload_of(year: FiscalYear) -> Caseload:
    ended_before = Closing.objects.standing().filter(closed_on__lt=year.first).values("case")
    # A sender's own date may be a day ahead of the office's, so a case can end before it is received.
    cases = Case.objects.filter(received_on__lte=year.last + DAY).exclude(pk__in=ended_before)
    requests = {one.case: one for one in _counted(cases, year)}
    pending = {case: one for case, one in requests.items() if not one.ending}
    return Caseload(
        requests,
        {case: one for case, one in requests.items() if one.received_on < year.first},
        {case: one for case, one in requests.items() if one.received_on >= year.first},
        {case: one.ending for case, one in requests.items() if one.ending},
        pending,
        list(_overdue(pending, cases, year)),
    )


def _counted(cases: QuerySet[Case], year: FiscalYear) -> Iterator[CountedRequest]:
    endings: dict[str, list[CaseEnding]] = defaultdict(list)
    for reference, ending in (*_closings(cases, year), *_referrals(cases, year)):
        if ending.reopened_on and ending.reopened_on > year.last:
            ending = replace(ending, reopened_on=None)
        if ending.day <= year.last:
            endings[reference].append(ending)
    columns = ("number", "reference", "received_on", "received_at", track_on(year.last))
    for case, reference, day, moment, track in cases.values_list(*columns).iterator():
        own = sorted(endings[reference], key=lambda one: (one.day, one.reopened_on or date.max))
        stretches = _latest_stretches(day, own, year)
        received_on, final = stretches[0][0], own[-1] if own and not own[-1].reopened_on else None
        if received_on <= year.last and not (final and final.day < year.first):
            yield CountedRequest(
                case=case,
                reference=reference,
                received_on=received_on,
                clock_starts=moment if moment and received_on == day else received_on,
                track=track,
                ending=final,
                working_days=sum(year.working_days(*stretch) for stretch in stretches),
            )


def _latest_stretches(
    received_on: date, endings: list[CaseEnding], year: FiscalYear
) -> list[tuple[date, date]]:
    """When the case was open, since it was last counted as received.

    Once a year has reported it as processed, a reopening can only be a new receipt.
    """
    policy, stretches = year.office.policy, []
    opened_on = min(received_on, endings[0].day) if endings else received_on
    for ending in endings:
        stretches.append((opened_on, ending.day))
        if not ending.reopened_on:
            return stretches
        opened_on = ending.reopened_on
        if fiscal_year_of(opened_on, policy) > fiscal_year_of(ending.day, policy):
            stretches = []
    return [*stretches, (opened_on, year.as_of)]


def _closings(cases: QuerySet[Case], year: FiscalYear) -> Iterator[tuple[str, CaseEnding]]:
    columns = ("case__reference", "closed_on", "reopening__created_at", "kind", "outcome", "exemptions")
    for reference, day, reopened_at, *how in Closing.objects.filter(case__in=cases).values_list(*columns):
        yield reference, CaseEnding(day, reopened_at and max(day, year.past.day_of(reopened_at)), *how)


def _referrals(cases: QuerySet[Case], year: FiscalYear) -> Iterator[tuple[str, CaseEnding]]:
    """From the trail, which alone dates every way of taking one back. Erasure leaves these columns."""
    subjects = cases.filter(decisions__kind=Kind.REFER).values_list(Concat(Value("case:"), "reference"))
    events = Event.objects.filter(
        subject__in=subjects, action__in=["case.refer", "case.set_aside", "case.reopened"]
    )
    rows = events.order_by("subject", "number").values_list("subject", "action", "at")
    for subject, own in groupby(rows, itemgetter(0)):
        days = [(action, year.past.day_of(at)) for _, action, at in own]
        for (action, day), following in zip(days, [*days[1:], None], strict=True):
            if action == "case.refer":
                yield (
                    subject.removeprefix("case:"),
                    CaseEnding(day, following and max(day, following[1]), REFERRED),
                )


def _overdue(pending: Mapping[int, CountedRequest], cases: QuerySet[Case], year: FiscalYear) -> Iterator[int]:
    """A case's own due date may have moved since, so it is counted again from what had then happened."""
    if not (clock := year.rules.clock):
        return
    events: dict[int, list[ClockEvent]] = defaultdict(list)
    for entry in ClockEntry.objects.filter(case__in=cases, struck_out=False, day__lte=year.as_of).defer(
        "reason"
    ):
        if entry.case_id in pending and entry.day >= pending[entry.case_id].received_on:
            events[entry.case_id].append(entry.event())

    @cache  # Most cases have no events, and share their day of receipt with others.
    def is_overdue(clock_starts: date, *happened: ClockEvent) -> bool:
        due = due_date(clock, clock_starts, happened, year.as_of)
        return due.day < year.as_of and not due.paused

    for case, one in pending.items():
        if one.received_on < year.as_of and is_overdue(one.clock_starts, *without_reminders(events[case])):
            yield case
