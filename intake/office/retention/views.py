from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from foia.ui.searching import with_every_word
from intake.casework.cases.models import Case
from intake.office.retention import actions, eligibility
from intake.office.retention.forms import ConfirmationForm, ErasureForm, RetentionForm
from intake.office.retention.models import RetentionPeriod


@for_role(Role.ADMIN)
def retention(request: StaffRequest) -> HttpResponse:
    period = RetentionPeriod.objects.first()
    form = RetentionForm(request.POST or None, initial={"months": period and period.months})
    if form.is_valid():
        actions.set_period(form.cleaned_data["months"], actor=request.user)
        messages.success(request, "The retention period is saved. Nothing is erased until you say so.")
        return redirect("retention")
    page = page_of(eligibility.erasable(in_force()).defer("text"), request, actions.MOST_AT_ONCE)
    return render_form(request, "retention/retention.html", form, period=period, page=page)


@for_role(Role.ADMIN)
def erase(request: StaffRequest) -> HttpResponse:
    """The address names the cases, so what is erased is what the page listed."""
    named = [one for one in request.GET.getlist("case") if one.isprintable()][: actions.MOST_AT_ONCE + 1]
    cases = list(eligibility.with_end(Case.objects.filter(reference__in=named)).defer("text").order_by("pk"))
    try:
        actions.require_erasable(cases)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("retention")
    form = ErasureForm(request.POST if request.method == "POST" else None, cases)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.erase(cases, kept=form.kept, renamed=form.renamed(), actor=request.user)
            messages.success(request, f"Erased {wording.listed(map(str, cases), 5)}.")
            return redirect("retention")
    return render_form(request, "retention/erase.html", form, cases=cases)


@for_role(Role.ADMIN)
def erase_imported(request: StaffRequest) -> HttpResponse:
    form = ConfirmationForm(request.POST if request.method == "POST" else None)
    ticked = {int(one) for one in request.POST.getlist("row") if one.isdecimal() and len(one) < 10}
    if form.is_valid():
        with refusals_shown_on(form):
            count = actions.erase_imported_rows(ticked, actor=request.user)
            messages.success(request, f"Erased {wording.counted(count, 'row')}.")
            return redirect(request.get_full_path())
    rows = eligibility.erasable_rows().select_related("log_import", "prior").order_by("pk")
    words = request.GET.get("q", "").replace("\0", "").strip()
    columns = ("reference", "text", "requester", "organisation", "location", "prior__subject")
    page = page_of(with_every_word(rows, words, columns) if words else rows.none(), request)
    return render_form(request, "retention/imported.html", form, page=page, ticked=ticked)
