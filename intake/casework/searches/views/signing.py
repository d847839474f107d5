"""The page on which a sign-off is asked for and given, and the list of those that wait."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.casework.cases.finding import case_to_show
from intake.casework.searches.actions import signing
from intake.casework.searches.forms.signing import SignOffAnswerForm, SignOffRequestForm
from intake.casework.searches.models import SignOff
from intake.casework.searches.outgoing import Outgoing


@for_role(Role.OFFICER)
def sign_off(request: StaffRequest, reference: str) -> HttpResponse:
    case, actor, shown = case_to_show(reference), request.user, request.POST.get("shown", "")
    approved, declined = (request.POST.get(button, "") for button in ("approve", "decline"))
    answered = approved or declined
    asking = SignOffRequestForm(None if answered else request.POST or None, actor)
    answer = SignOffAnswerForm(request.POST if answered else None)
    if asking.is_valid():
        with refusals_shown_on(asking):
            made = signing.ask_for_sign_off(case, shown, **asking.cleaned_data, actor=actor)
            messages.success(request, f"It is listed for {made.signer or 'the supervisors'} to sign.")
            return redirect(made)
    if answer.is_valid():
        asked = get_object_or_404(case.sign_offs, pk=answered if answered.isdecimal() else 0)
        with refusals_shown_on(answer):
            if approved:
                signing.approve(asked, shown, answer.cleaned_data["comment"], actor=actor)
            else:
                signing.decline(asked, answer.cleaned_data["comment"], actor=actor)
            messages.success(request, "Signed off. Nothing has gone out yet." if approved else "Declined.")
            return redirect(asked)
    outgoing = Outgoing(case, in_force().policy)
    last = outgoing.sign_off
    return render_form(
        request,
        "searches/sign_off.html",
        asking,
        answer=answer,
        case=case,
        outgoing=outgoing,
        may_answer=bool(last and outgoing.is_with_signer and last.may_be_answered_by(actor)),
        history=case.sign_offs.select_related("asked_by", "signer", "answered_by").reverse(),
    )


@for_role(Role.OFFICER)
def sign_offs(request: StaffRequest) -> HttpResponse:
    is_everyones = "all" in request.GET
    waiting = SignOff.objects.waiting() if is_everyones else SignOff.objects.waiting_for(request.user)
    rows = waiting.select_related("case", "asked_by", "signer").defer("case__text")
    context = {"page": page_of(rows, request), "is_everyones": is_everyones}
    return render(request, "searches/sign_offs.html", context)
