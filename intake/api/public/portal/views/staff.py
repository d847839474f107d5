"""The panel on a case's Letters tab, where an officer gives and revokes links."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from directive import wording
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from intake.api.public.portal.actions import links
from intake.casework.cases.finding import case_to_show
from intake.casework.outsiders.links import outside_url


@require_POST
@for_role(Role.OFFICER)
def email_link(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    links.email_link(case, request.POST.get("address", ""), actor=request.user)
    messages.success(request, f"A link will be emailed to {case.requester_email} in a moment.")
    return redirect("letters", reference)


@require_POST
@for_role(Role.OFFICER)
def make_link(request: StaffRequest, reference: str) -> HttpResponse:
    """No redirect follows, as the link would have to be kept somewhere meanwhile."""
    case = case_to_show(reference)
    link = links.make_link(case, actor=request.user)
    context = {"case": case, "link": link, "address": outside_url(link.get_absolute_url())}
    return render(request, "portal/new_link.html", context)


@require_POST
@for_role(Role.OFFICER)
def revoke_links(request: StaffRequest, reference: str) -> HttpResponse:
    if count := links.revoke_links(case_to_show(reference), actor=request.user):
        messages.success(request, f"Revoked {wording.counted(count, 'link')}.")
    else:
        messages.info(request, "No link was left to revoke.")
    return redirect("letters", reference)
