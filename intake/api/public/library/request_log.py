"""The public log. Of a case it shows the reference, the dates and the kind of outcome, and nothing typed."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from directive import wording
from directive.in_force import InForce
from intake.api.public.library import naming
from intake.casework.cases.models import Case, State
from intake.casework.identity.models import UNVERIFIED, IdentityStatus
from intake.casework.identity.status import identity_status, with_identity
from intake.casework.searches.models import Closing, Resend


class LogLine(NamedTuple):
    reference: str
    received: date
    closed: date | None
    outcome: str
    summary: str


def logged_cases() -> QuerySet[Case]:
    """The newest first, with all that `line_of` needs."""
    closings = Prefetch("closings", Closing.objects.standing())
    cases = Case.objects.select_related("log_summary", "decision").prefetch_related(closings)
    private = Resend.objects.filter(release__case=OuterRef("pk"), restricted__icontains='"requester_only"')
    return with_identity(cases).annotate(resent_privately=Exists(private)).order_by("-received_on", "-number")


def line_of(case: Case, office: InForce) -> LogLine:
    closed, outcome = None, "Open"
    # Not str(closing), by which a duplicate would tell that two requests were one person's.
    for closing in case.closings.all():
        closed, outcome = closing.closed_on, wording.outcome(closing.outcome) or closing.get_kind_display()
        # Or anybody could ask in another's name, and read here whether records are held on them.
        if closing.outcome and _waits_for_identity(case, closing):
            outcome = "Closed"
    if case.state == State.REFERRED and case.decision:
        closed = office.day_of(case.decision.created_at)
        outcome = "Referred to another body"
    return LogLine(case.reference, case.received_on, closed, outcome, summary_of(case))


def _waits_for_identity(case: Case, closing: Closing) -> bool:
    """As `files_must_wait`, with no query for each case."""
    status = identity_status(case)
    is_private = closing.fit_for_anyone is False or vars(case)["resent_privately"]
    return status in UNVERIFIED or (is_private and status != IdentityStatus.VERIFIED)


def summary_of(case: Case) -> str:
    """The requester's details may have been put in or corrected since it was approved."""
    text = case.log_summary.text if hasattr(case, "log_summary") else ""
    return "" if text and naming.requesters_named(text, [case]) else text


def csv_rows(office: InForce) -> Iterator[tuple[object, ...]]:
    yield tuple(name.capitalize() for name in LogLine._fields)
    yield from (line_of(case, office) for case in logged_cases().iterator(500))
