from datetime import date
from typing import Any

from django import template

from intake.api.public.portal.actions.links import can_mail
from intake.api.public.portal.collecting import Collection
from intake.api.public.portal.models import PAGE_FEATURES
from intake.api.public.portal.progress import RequestProgress
from intake.casework.cases.models import Case
from intake.casework.features.templatetags.features import has_on
from intake.casework.letters.models import OfficeStationery
from intake.casework.tracks.models import RequestKind, SpecialRequest

register = template.Library()

MOST_LINKS_SHOWN = 10


@register.simple_tag
def office_contact() -> str:
    """How the office's letters say that it can be reached."""
    return OfficeStationery.current().letterhead


@register.filter(expects_localtime=True)
def said(day: date, progress: RequestProgress) -> str:
    """As the office's letters write a date."""
    return progress.occasion.said(day)


@register.filter
def asks_for(kind: RequestKind) -> str:
    return SpecialRequest(kind=kind).asks_for


@register.inclusion_tag("portal/_case_panel.html", takes_context=True)
def requester_page_panel(context: template.RequestContext, case: Case) -> dict[str, Any]:
    if not _pages_are_on(context) or case.is_erased:
        return {}
    links = list(case.requester_links.select_related("author").order_by("-pk"))
    return {
        "case": case,
        "links": links[:MOST_LINKS_SHOWN],
        "has_live_link": any(link.is_live for link in links),
        "can_mail": can_mail(case),
        "files_wait": Collection(case).waits_for_identity,
    }


@register.simple_tag(takes_context=True)
def has_requester_page(context: template.RequestContext, case: Case) -> bool:
    return _pages_are_on(context) and case.requester_links.live().exists()


def _pages_are_on(context: template.RequestContext) -> bool:
    return any(has_on(context.request, feature) for feature in PAGE_FEATURES)
