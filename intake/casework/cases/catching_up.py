"""Bring open cases up to date after the log or the directive has changed."""

from collections.abc import Iterable

from django.db.models import QuerySet

from directive.in_force import InForce
from intake.casework.cases.actions.clock import catch_up_clock, fresh_stamps
from intake.casework.cases.actions.proposing import refresh_proposal, world_stamp
from intake.casework.cases.models import OPEN, UNDECIDED, Case


def catch_up(cases: Iterable[Case], office: InForce) -> None:
    """For cases about to be shown. Costs one query when none is behind."""
    stamp, counted = world_stamp(office), fresh_stamps(office)
    for case in cases:
        if case.is_undecided and case.proposal_id and case.checked_against != stamp:
            refresh_proposal(case)
        if case.is_open and case.counted_by not in counted:
            catch_up_clock(case)


def behind(office: InForce, most: int) -> list[Case]:
    proposals = Case.objects.filter(state__in=UNDECIDED, proposal__isnull=False)
    stale = proposals.exclude(checked_against=world_stamp(office))
    return list((stale | uncounted(office)).defer("text").order_by("due_on")[:most])


def uncounted(office: InForce) -> QuerySet[Case]:
    """The open cases whose due date is yet to be counted again."""
    return Case.objects.filter(state__in=OPEN).exclude(counted_by__in=fresh_stamps(office))
