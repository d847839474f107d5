"""Invoice a case, and send the forms of its tracks, fees and identity pages."""

from decimal import Decimal

from django.urls import reverse

from directive.in_force import in_force
from intake.casework.letters.actions.invoicing import draft_invoice, issue_invoice
from intake.casework.letters.drafting import occasion_of
from intake.casework.letters.facts.charges import Work
from tests.support.pages import form_values


def invoiced(case, actor, pages=0, other_costs=0, **work):
    work = Work(pages, other_costs=Decimal(other_costs), **work)
    previewed = draft_invoice(occasion_of(case), work).digest
    return issue_invoice(case, work, in_force().today(), previewed, actor=actor)


def send(client, route, *arguments, page=None, **values):
    """The page's own form as it opens, or as `page` has it, but for `values`."""
    address = reverse(route, args=arguments)
    return client.post(address, form_values(page or client.get(address)) | values, follow=True)
