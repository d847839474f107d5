"""Have a link sent again. It goes only to the address on file, and no page says whether there is one."""

from http import HTTPStatus

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from foia.ui.forms import render_form
from intake.api.public.portal import limits
from intake.api.public.portal.actions.links import send_again
from intake.api.public.portal.forms import LostLinkForm
from intake.api.public.portal.models import PAGE_FEATURES, RequesterLink
from intake.casework.cases.models import Case
from intake.casework.outsiders.guard import OutsideRequest, for_anyone, refusal
from intake.casework.outsiders.limits import network_of


@for_anyone(*PAGE_FEATURES)
def lost_link(request: OutsideRequest) -> HttpResponse:
    form = LostLinkForm(request.POST or None)
    if not (settings.EMAIL_HOST and form.is_valid()):
        return render_form(request, "portal/lost_link.html", form, can_mail=bool(settings.EMAIL_HOST))
    limits.LOST_LINKS.spend(network_of(request))
    reference, email = form.cleaned_data["reference"], form.cleaned_data["email"]
    for case in Case.objects.filter(
        reference__in={reference, reference.upper()}, requester_email__iexact=email
    ):
        send_again(case)
    return render(request, "portal/link_asked_for.html")


def lapsed(request: OutsideRequest, link: RequesterLink) -> HttpResponse:
    """Whoever holds a dead link may not be the requester, so this shows nothing of the case."""
    if request.method == "POST":
        return refusal(
            request, HTTPStatus.GONE, "This link no longer works. Open it again to ask for a new one."
        )
    context = {"form": LostLinkForm(), "can_mail": bool(settings.EMAIL_HOST), "has_lapsed": True}
    return render(request, "portal/lost_link.html", context, status=HTTPStatus.GONE)
