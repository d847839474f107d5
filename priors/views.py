from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from directive.engine.reuse import RESTRICTIONS
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.models import Event
from foia.ui.paging import page_of
from priors.filtering import filtered, matter_key
from priors.models import Prior, Subject


@for_role(Role.OFFICER)
def log(request: StaffRequest) -> HttpResponse:
    office = in_force()
    policy = office.policy
    asked = {name: request.GET.get(name, "").replace("\0", "") for name in request.GET}
    priors = filtered(Prior.objects.all(), asked, policy)
    page = page_of(priors.select_related("production").order_by("-pk"), request)
    matter = asked.get("matter", "")
    context = {
        "page": page,
        "rows": [(prior, prior.bars_on(office.today(), policy)) for prior in page.rows],
        "matter": policy.label("matters", matter_key(matter, policy)) or matter,
        "subject": Subject.objects.filter(pk=asked["subject"]).first() if "subject" in asked else None,
        "restrictions": RESTRICTIONS,
    }
    return render(request, "priors/log.html", context)


@for_role(Role.OFFICER)
def prior(request: StaffRequest, pk: int) -> HttpResponse:
    office = in_force()
    shown = get_object_or_404(Prior.objects.select_related("production"), pk=pk)
    context = {
        "prior": shown,
        "bars": shown.bars_on(office.today(), office.policy),
        "siblings": shown.production.priors.exclude(pk=pk),
        "events": Event.objects.filter(subject=shown.audit_subject).select_related("detail").reverse(),
    }
    return render(request, "priors/prior.html", context)
