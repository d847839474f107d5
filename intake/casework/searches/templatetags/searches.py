from collections.abc import Collection, Iterable
from operator import itemgetter
from typing import Any

from django import template
from django.http import HttpRequest

from directive.engine.scope import Box
from directive.in_force import in_force
from foia.ui.paging import page_of
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, allows
from intake.casework.searches import gate, outcomes, scopes
from intake.casework.searches.bundle import ever_released
from intake.casework.searches.models import CaseFile, Closing
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.progress import Progress
from intake.casework.searches.recipients import recipients_of_production
from intake.casework.searches.stops import is_recalled_whole, stops_on
from priors.models import Prior, Production

register = template.Library()


@register.filter
def in_words(scope: Iterable[Box]) -> list[str]:
    policy = in_force().policy
    return [scopes.sentence(box, policy) for box in scope]


@register.simple_tag
def outgoing_of(case: Case) -> Outgoing:
    return Outgoing(case, in_force().policy)


@register.simple_tag
def progress_of(outgoing: Outgoing) -> list[Progress]:
    return [Progress(search, outgoing.policy) for search in outgoing.searches]


@register.inclusion_tag("searches/_closed.html")
def closed_banner(case: Case) -> dict[str, Any]:
    closing = Closing.objects.standing().filter(case=case).select_related("author").first()
    made = Prior.objects.filter(production__origins__closing=closing) if closing else Prior.objects.none()
    return {"case": case, "closing": closing, "priors": made.select_related("production").order_by("pk")}


@register.inclusion_tag("searches/_withholding_index.html")
def withholding_index(outgoing: Outgoing, files_on_page: Collection[CaseFile]) -> dict[str, Any]:
    case, index = outgoing.case, outgoing.withholding_index
    shown = [entry for entry in index if not entry.file or entry.file in files_on_page]
    return {"case": case, "index": index, "shown": shown, "can_change": allows(case, Move.CHANGE_FILES)}


@register.inclusion_tag("searches/_releases.html")
def releases(case: Case) -> dict[str, Any]:
    files, rows = ever_released(case), []
    for release in case.releases.select_related("author").prefetch_related("resends__production__priors"):
        # What was taken back comes first, as only so many are listed.
        its = sorted((pair for pair in files.items() if pair[0].release_id == release.pk), key=itemgetter(1))
        rows.append((release, its, any(stands for _, stands in its)))
    own = [file for file in files if not (file.withdrawal_id or (file.resend and file.resend.is_stopped))]
    objections = gate.objections(own, stops_on([file.checksum for file in own], case))
    return {"case": case, "releases": rows, "has_zip": any(files.values()), "objections": objections}


@register.simple_tag
def provenance(production: Production, request: HttpRequest) -> dict[str, Any]:
    """The case that made a production, what has replaced it, and the appeals that bear on it."""
    origin = production.origins.select_related("closing__case", "search").last()
    case = origin.closing.case if origin else None
    standing = Closing.objects.standing().filter(case=case).first() if case else None
    is_replaced = bool(origin and standing and standing != origin.closing)
    return {
        "origin": origin,
        "is_replaced": is_replaced,
        "exemptions": outcomes.exemptions_of([production]),
        "files": production.files.select_related("withdrawal"),
        "disclosures": page_of(recipients_of_production(production), request),
        "is_recalled_whole": is_recalled_whole(production),
        "appeals": production.appeals.select_related("case"),
    }
