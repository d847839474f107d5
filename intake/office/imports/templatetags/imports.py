from django import template

from directive.in_force import in_force
from intake.casework.cases.models import Case
from intake.office.imports.checks import Check, check_of, checks_for
from priors.models import Prior

register = template.Library()


@register.simple_tag
def priors_to_verify(case: Case) -> dict[str, object]:
    checks, others = checks_for(case, in_force())
    return {"checks": checks, "others": others}


@register.simple_tag
def check_of_prior(prior: Prior) -> Check:
    office = in_force()
    return check_of(prior, office, office.today())
