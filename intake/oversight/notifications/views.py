from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.disk import unless_disk_is_full
from foia.ui.paging import page_of
from intake.oversight.notifications import actions
from intake.oversight.notifications.collecting import collect_due_dates, collect_events
from intake.oversight.notifications.models import DailyMail


@for_role(Role.OFFICER)
def notifications(request: StaffRequest) -> HttpResponse:
    with unless_disk_is_full():
        collect_events()
        collect_due_dates()
    theirs, shows_seen = request.user.notifications, "seen" in request.GET
    listed = theirs.filter(is_seen=True) if shows_seen else theirs.unseen()
    rows = listed.select_related("case", "event__detail", "event__actor").defer("case__text")
    context = {
        # Read before the rows, so that nothing which arrives meanwhile is marked as seen.
        "newest": theirs.order_by("pk").values_list("pk", flat=True).last(),
        "page": page_of(rows, request),
        "shows_seen": shows_seen,
        "daily_mail": DailyMail.objects.filter(user=request.user).first(),
        "why_no_mail": actions.why_no_daily_mail(request.user),
    }
    return render(request, "notifications/list.html", context)


@require_POST
@for_role(Role.OFFICER)
def mark_seen(request: StaffRequest, pk: int) -> HttpResponse:
    """With `all`, every one up to this."""
    theirs = request.user.notifications
    actions.mark_seen(theirs.unseen().filter(pk__lte=pk) if "all" in request.POST else theirs.filter(pk=pk))
    return redirect("notifications")


@require_POST
@for_role(Role.OFFICER)
def daily_mail(request: StaffRequest) -> HttpResponse:
    on = "on" in request.POST
    actions.set_daily_mail(on=on, actor=request.user)
    messages.success(request, f"Your daily mail is {'on' if on else 'off'}.")
    return redirect("notifications")
