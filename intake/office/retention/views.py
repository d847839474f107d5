from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from directive import wording
from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from foia.ui.searching import with_every_word
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.mailbox.models import IncomingMail
from intake.casework.searches.forms.closing import ReasonForm
from intake.office.retention import actions, eligibility, holds
from intake.office.retention.forms import ConfirmationForm, ErasureForm, RetentionForm
from intake.office.retention.models import LegalHold, RetentionPeriod


@for_role(Role.ADMIN)
def retention(request: StaffRequest) -> HttpResponse:
    period = RetentionPeriod.objects.first()
    form = RetentionForm(request.POST or None, initial={"months": period and period.months})
    if form.is_valid():
        actions.set_period(form.cleaned_data["months"], actor=request.user)
        messages.success(request, "The retention period is saved. Nothing is erased until you say so.")
        return redirect("retention")
    page = page_of(eligibility.erasable(in_force()).defer("text"), request, actions.MOST_AT_ONCE)
    held = LegalHold.objects.filter(lifted_at=None).select_related("case").defer("case__text")
    return render_form(request, "retention/retention.html", form, period=period, page=page, holds=held)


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


@for_role(Role.OFFICER)
def place_hold(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), ReasonForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            holds.place_hold(case, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, f"{case} cannot be erased until a supervisor lifts the hold.")
            return redirect("particulars", case.reference)
    return render_form(request, "retention/place_hold.html", form, case=case)


@for_role(Role.SUPERVISOR)
def lift_hold(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    case, form = case_to_show(reference), ReasonForm(request.POST or None)
    hold = get_object_or_404(case.legal_holds, pk=pk)
    if form.is_valid():
        with refusals_shown_on(form):
            holds.lift_hold(hold, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, "The hold is lifted.")
            return redirect("particulars", case.reference)
    return render_form(request, "retention/lift_hold.html", form, case=case, hold=hold)


@require_POST
@for_role(Role.ADMIN)
def erase_mail(request: StaffRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(IncomingMail, pk=pk)
    actions.erase_message(mail, actor=request.user)
    return redirect(mail)
