from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from directive.engine.reuse import bars_to_reuse
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.models import Event
from foia.ui.paging import page_of
from foia.ui.searching import with_every_word
from priors.models import Coverage, Prior


@for_role(Role.OFFICER)
def log(request: StaffRequest) -> HttpResponse:
    office = in_force()
    priors = Prior.objects.select_related("production").order_by("-pk")
    priors = with_every_word(priors, request.GET.get("q", ""), ("reference", "subject"))
    if outcome := request.GET.get("outcome"):
        priors = priors.filter(production__status=outcome)
    if matter := request.GET.get("matter"):
        rows = Coverage.objects.filter(matter__in=office.policy.lineage("matters", matter))
        priors = priors.filter(pk__in=rows.values("prior_id"))
    page = page_of(priors, request)
    with_bars = [(prior, bars_to_reuse(prior.search(), office.policy, office.today())) for prior in page.rows]
    matter_label = office.policy.label("matters", matter) if matter else ""
    return render(request, "priors/log.html", {"page": page, "rows": with_bars, "matter": matter_label})


@for_role(Role.OFFICER)
def prior(request: StaffRequest, pk: int) -> HttpResponse:
    office = in_force()
    shown = get_object_or_404(Prior.objects.select_related("production"), pk=pk)
    context = {
        "prior": shown,
        "bars": bars_to_reuse(shown.search(), office.policy, office.today()),
        "siblings": shown.production.priors.exclude(pk=pk),
        "events": Event.objects.filter(subject=shown.audit_subject).select_related("detail").reverse(),
    }
    return render(request, "priors/prior.html", context)
