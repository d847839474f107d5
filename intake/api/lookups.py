"""The questions that both the API and an assistant's tools answer."""

from django.core.exceptions import ImproperlyConfigured
from django.http import Http404

from directive.in_force import in_force
from directive.validation import InputError
from foia.audit.tracing import current_trace
from intake.api import answers
from intake.api.questions import CheckRequest
from intake.casework.cases.draft_proposal import LogSearch
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.ledger import DatabaseLedger
from intake.casework.cases.models import Case
from intake.oversight.precedents.earlier import earlier_requests
from intake.triage.checking import check
from intake.triage.readers import Readers


class NotFoundError(LookupError):
    pass


def check_request(sent: CheckRequest) -> answers.Proposal:
    policy = in_force().policy
    if sent.text is None and not sent.items:
        raise InputError("give text, or at least one item")
    try:
        readers = Readers.from_environment(DatabaseLedger())
    except InputError as error:
        raise ImproperlyConfigured(str(error)) from None
    checked = check(sent.id, sent, policy, LogSearch(policy), readers, current_trace())
    return answers.Proposal(**checked.as_line())


def find_request(reference: str) -> answers.Request:
    return answers.Request.of(_case(reference))


def find_earlier_requests(reference: str) -> answers.EarlierRequests:
    case = _case(reference)
    earlier = [answers.EarlierRequest.of(one) for one in earlier_requests(case)]
    return answers.EarlierRequests(reference=case.reference, earlier=earlier)


def _case(reference: str) -> Case:
    try:
        if reference.isprintable():
            return case_to_show(reference)
    except Http404:
        pass
    raise NotFoundError(f"There is no request {reference[:40]!r}.")
