from django.shortcuts import get_object_or_404

from directive.in_force import in_force
from foia.disk import unless_disk_is_full
from intake.casework.cases.actions.clock import catch_up_clock, fresh_stamps
from intake.casework.cases.actions.proposing import present_check, refresh_proposal
from intake.casework.cases.models import Case


def case_to_show(reference: str) -> Case:
    """For views: the case, with its proposal and due date up to date."""
    cases = Case.objects.select_related("proposal__reading", "decision__author", "assignee", "erasure")
    case = get_object_or_404(cases, reference=reference)
    office = in_force()
    with unless_disk_is_full():
        # One case is cheap, so it is checked after any change at all.
        if case.is_undecided and any(
            getattr(case, name) != now for name, now in present_check(office).items()
        ):
            refresh_proposal(case)
        if case.is_open and case.counted_by not in fresh_stamps(office):
            catch_up_clock(case)
        return case
    return cases.get(reference=reference)
