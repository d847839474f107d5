"""Productions that have been asked for three times or more and could be published (5 U.S.C. 552(a)(2)(D))."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from directive.in_force import in_force
from intake.api.public.library import visibility
from intake.casework.searches.models import Closing, ClosingKind, Origin, ProductionFile, Resend
from intake.oversight.precedents.history import imported_rows
from intake.oversight.reports.periods import ReportPeriod
from intake.oversight.reports.topics.subjects import groups_of_repeats
from intake.triage.repeats.groups import OFTEN
from priors.models import Prior, Production

MOST_LISTED = 50
# The number of a case and the id of an imported row. One of them is 0.
Request = tuple[int, int]


@dataclass(frozen=True)
class OftenAsked:
    prior: Prior
    times: int


def worth_publishing() -> list[OftenAsked]:
    """The most asked for first. One that was published and taken down has been considered, so is left out."""
    policy = in_force().policy
    asked = {
        pk: len(requests) for pk, requests in _requests_by_production().items() if len(requests) >= OFTEN
    }
    priors = Prior.objects.filter(production__in=asked).select_related("production").order_by("-pk")
    first_of = {prior.production: prior for prior in priors}
    fit = (
        OftenAsked(prior, asked[production.pk])
        for production, prior in first_of.items()
        if not visibility.bars_to_publishing(production, policy)
    )
    return sorted(fit, key=lambda one: -one.times)[:MOST_LISTED]


def _requests_by_production() -> dict[int, set[Request]]:
    """Those that it answered, and those that "Asked before" groups with one of them."""
    has_files = Exists(ProductionFile.objects.filter(production=OuterRef("pk"), withdrawal=None))
    wanted = Production.objects.filter(has_files, publication=None)
    of_cases = [
        *Origin.objects.filter(production__in=wanted).values_list("production", "closing__case"),
        *Resend.objects.filter(production__in=wanted).values_list("production", "release__case"),
    ]
    of_rows = imported_rows().filter(prior__production__in=wanted).values_list("prior__production", "pk")
    answered = [(pk, (case, 0)) for pk, case in of_cases] + [(pk, (0, row)) for pk, row in of_rows]
    own_repeats = Closing.objects.standing().filter(kind=ClosingKind.REPEAT).values_list("case", flat=True)
    alike: dict[Request, set[Request]] = {}
    for group in groups_of_repeats(ReportPeriod(None, None), set(own_repeats)):
        members = {(one.case, one.row) for one in group}
        alike |= dict.fromkeys(members, members)
    requests: dict[int, set[Request]] = defaultdict(set)
    for production, request in answered:
        requests[production] |= alike.get(request, {request})
    return requests
