from django.shortcuts import get_object_or_404

from directive.in_force import in_force
from intake.casework.cases.catching_up import catch_up
from intake.casework.cases.models import Case


def case_to_show(reference: str) -> Case:
    """For views: the case, with its proposal and due date up to date."""
    cases = Case.objects.select_related("proposal__reading", "decision__author", "assignee", "erasure")
    case = get_object_or_404(cases, reference=reference)
    catch_up([case], in_force())
    return case
