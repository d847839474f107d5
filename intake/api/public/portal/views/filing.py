"""The request form. What is typed is posted, so that no log sees it, and is stored only if it is filed."""

import logging
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from foia.ui.forms import render_form
from intake.api.public.library.suggestions import Suggestion, suggestions_for
from intake.api.public.library.visibility import on_show
from intake.api.public.portal import limits
from intake.api.public.portal.actions.filing import count_saved_request, file_request
from intake.api.public.portal.forms import DescriptionForm, RequestForm
from intake.api.public.portal.models import RequesterLink
from intake.casework.features.models import Feature
from intake.casework.outsiders.guard import OutsideRequest, for_anyone
from intake.casework.outsiders.limits import RateLimitError, network_of

log = logging.getLogger(__name__)


@for_anyone(Feature.PUBLIC_FORM)
# The visitor's own browser may keep the page, so that Back from the library finds what they typed.
@cache_control(private=True, no_cache=True)
def request_form(request: OutsideRequest) -> HttpResponse:
    """With a library, it asks first for the description alone, to show suggestions without JavaScript."""
    if request.method != "POST":
        return _page(request, DescriptionForm() if Feature.PUBLIC_LIBRARY.is_on else RequestForm())
    is_whole = "email" in request.POST or "address" in request.POST
    if is_whole and not {"take", "rest"} & request.POST.keys():
        return _file(request, RequestForm(request.POST))
    described = DescriptionForm(request.POST)
    if not described.is_valid():
        return _page(request, RequestForm(request.POST) if is_whole else described)
    typed = request.POST.dict() | described.cleaned_data
    taken = request.POST.get("take", "")
    if taken.isdecimal() and len(taken) < 10 and Feature.PUBLIC_LIBRARY.is_on:
        for publication in on_show([int(taken)]):
            with suppress(RateLimitError):
                limits.SAVINGS_COUNTED.spend(network_of(request))
                count_saved_request(typed["visit"])
            return redirect(publication)
    found = _suggestions(request, typed["text"])
    for chosen in (one for one in found if str(one.id) == request.POST.get("rest")):
        if chosen.only_the_rest not in typed["text"]:
            typed |= {"text": f"{typed['text']}\n\n{chosen.only_the_rest}", "only_the_rest": True}
        return _page(request, RequestForm(initial=typed), left_out=chosen)
    is_gone = bool({"take", "rest"} & request.POST.keys())
    return _page(request, RequestForm(initial=typed), suggestions=found, is_gone=is_gone)


@for_anyone(Feature.PUBLIC_FORM)
@require_POST
def live_suggestions(request: OutsideRequest) -> HttpResponse:
    form = DescriptionForm(request.POST)
    found = _suggestions(request, form.cleaned_data["text"]) if form.is_valid() else []
    return render(request, "portal/_suggestions.html", {"suggestions": found})


def _file(request: OutsideRequest, form: RequestForm) -> HttpResponse:
    if not form.is_valid():
        return _page(request, form)
    filing = form.filing()
    if not RequesterLink.find(filing.token):
        limits.spend_filing(network_of(request))
        file_request(filing)
    return redirect("my_request", filing.token)


def _suggestions(request: OutsideRequest, text: str) -> list[Suggestion]:
    """Nothing stands in the way of filing: neither their limit nor a fault in finding them."""
    try:
        limits.SUGGESTIONS.spend(network_of(request))
        return suggestions_for(text)
    except RateLimitError:
        return []
    except Exception:
        log.exception("No suggestions could be found")
        return []


def _page(request: OutsideRequest, form: DescriptionForm, **context: object) -> HttpResponse:
    return render_form(request, "portal/request.html", form, **context)
