from django.http import HttpResponse
from django.shortcuts import redirect, render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.paging import page_of
from intake.casework.cases.catching_up import catch_up
from intake.casework.desk.bulk_forms import BulkAssignForm
from intake.casework.desk.queue import (
    TABS,
    QueueFilter,
    QueueFilterWithTracks,
    cases_in,
    counts,
    next_to_decide,
    with_alerts,
)
from intake.casework.desk.reminders import reminders_for
from intake.casework.features.models import Feature
from intake.casework.features.templatetags.features import has_on
from intake.casework.searches.models import Appeal
from intake.casework.tracks.queries import with_tracks


@for_role(Role.OFFICER)
def queue(request: StaffRequest) -> HttpResponse:
    office = in_force()
    tab = next((tab for tab in TABS if tab.key == request.GET.get("tab")), TABS[0])
    has_tracks = has_on(request, Feature.TRACKS)
    filters = (QueueFilterWithTracks if has_tracks else QueueFilter)(request.GET, cases_in(tab))
    # The page is found first, so that only its own rows are joined and read.
    page = page_of(filters.qs.only("pk"), request)
    rows = (
        with_alerts(with_tracks(cases_in(tab)) if has_tracks else cases_in(tab))
        .filter(pk__in=[case.pk for case in page.rows])
        .select_related("proposal", "decision", "assignee")
    )
    cases = list(rows.defer("text", "proposal__line", "proposal__strips", "decision__residual"))
    catch_up(cases, office)
    counted = counts()
    context = {
        "tab": tab,
        "tabs": [(one, counted[one.key]) for one in TABS],
        "counts": counted,
        "reminders": reminders_for(request.user),
        "appeals_on_priors": Appeal.objects.pending().filter(case=None) if tab.key == "appeals" else (),
        "filters": filters.form,
        "is_filtered": filters.form.has_changed(),
        "page": page,
        "cases": cases,
        "bulk": BulkAssignForm() if any(case.is_open for case in cases) else None,
        "is_reading": any(case.is_being_read for case in cases),
    }
    return render(request, "desk/queue.html", context)


@for_role(Role.OFFICER)
def next_case(request: StaffRequest) -> HttpResponse:
    return redirect(next_to_decide(request.user) or "queue")
