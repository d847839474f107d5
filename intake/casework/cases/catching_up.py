"""Bring open cases up to date after the log or the directive has changed."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from directive.in_force import InForce
from foia.disk import unless_disk_is_full
from intake.casework.cases.actions.clock import catch_up_clock, fresh_stamps
from intake.casework.cases.actions.proposing import refresh_proposal, rules_stamp
from intake.casework.cases.models import OPEN, UNDECIDED, Case, WatchedPart
from priors.models import ChangedPart


def catch_up(cases: Iterable[Case], office: InForce) -> None:
    """For cases about to be listed. Costs one query when no change can have touched any."""
    by_number, counted = {case.number: case for case in cases}, fresh_stamps(office)
    with unless_disk_is_full():
        for number in list(touched(office).filter(number__in=by_number).values_list("number", flat=True)):
            refresh_proposal(by_number[number])
        for case in by_number.values():
            if case.is_open and case.counted_by not in counted:
                catch_up_clock(case)
        return
    for case in by_number.values():
        case.refresh_from_db()  # It may hold what could not be saved.


def behind(office: InForce, most: int) -> list[Case]:
    return list((touched(office) | uncounted(office)).defer("text").order_by("due_on")[:most])


def touched(office: InForce) -> QuerySet[Case]:
    """The undecided cases whose rules, or whose part of the log, changed since they were last checked."""
    changed = ChangedPart.objects.filter(
        part=OuterRef("part"), version__gt=OuterRef(OuterRef("checked_log_version"))
    )
    watched = WatchedPart.objects.filter(Exists(changed), case=OuterRef("number"))
    return Case.objects.filter(
        ~Q(checked_against__startswith=rules_stamp(office.policy)) | Exists(watched),
        state__in=UNDECIDED,
        proposal__isnull=False,
    )


def uncounted(office: InForce) -> QuerySet[Case]:
    """The open cases whose due date is yet to be counted again."""
    return Case.objects.filter(state__in=OPEN).exclude(counted_by__in=fresh_stamps(office))
