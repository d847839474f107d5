from django import template

from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.office.retention import eligibility

register = template.Library()


@register.simple_tag
def why_not_erasable(case: Case) -> str:
    return eligibility.why_not(case, in_force())
