from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from directive.in_force import in_force
from directive.models import Custodian, Matter, Revision
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.paging import page_of


@for_role(Role.OFFICER)
def directive(request: StaffRequest, number: int | None = None) -> HttpResponse:
    latest = in_force().revision
    revision = get_object_or_404(Revision, number=latest if number is None else number)
    context = {"revision": revision, "policy": revision.policy(), "is_current": revision.number == latest}
    return render(request, "directive/directive.html", context)


@for_role(Role.OFFICER)
def revisions(request: StaffRequest) -> HttpResponse:
    newest_first = Revision.objects.select_related("author").defer("rules", "clauses").reverse()
    return render(request, "directive/revisions.html", {"page": page_of(newest_first, request)})


@for_role(Role.OFFICER)
def matters(request: StaffRequest) -> HttpResponse:
    """The list of matters, and with `?as=options` the suggestions for a matter box."""
    found = Matter.objects.all()
    if words := request.GET.get("q", "").strip():
        found = found.filter(Q(label__icontains=words) | Q(aliases__icontains=words))
    if request.GET.get("as") == "options":
        return render(
            request, "directive/_matter_options.html", {"matters": found.filter(retired=False)[:12]}
        )
    holders = Prefetch("default_custodians", Custodian.objects.filter(retired=False))
    page = page_of(found.prefetch_related(holders), request)
    return render(request, "directive/matters.html", {"page": page})
