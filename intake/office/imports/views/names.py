"""Accept, in bulk, the names that recur in imported logs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.celery import wake
from intake.office.imports.actions.following_up import accept_as_matters
from intake.office.imports.models import LogRow
from intake.office.imports.offers import offers
from intake.office.imports.tasks import work_on_import

MOST_SHOWN = 300


@for_role(Role.ADMIN)
def offered(request: StaffRequest) -> HttpResponse:
    found = offers(in_force().policy)
    ticked = set(request.POST.getlist("name"))
    if accepted := [offer for offer in found if offer.key in ticked]:
        due = accept_as_matters(accepted, actor=request.user)
        for job in due:
            wake(work_on_import, job.pk)
        messages.success(request, f"Added {wording.counted(len(accepted), 'matter')}.")
        return redirect(due[-1] if due else "imported_names")
    if request.method == "POST":
        messages.error(request, "Nothing was added. Tick at least one name that is not a matter yet.")
    shown = found[:MOST_SHOWN]
    examples = LogRow.objects.select_related("prior").in_bulk([offer.example_row for offer in shown])
    rows = [(offer, examples[offer.example_row]) for offer in shown]
    return render(request, "imports/names.html", {"rows": rows, "others": len(found) - len(shown)})
