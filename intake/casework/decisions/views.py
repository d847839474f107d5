from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case, Decision
from intake.casework.cases.moves import Move, require_move, why_not
from intake.casework.decisions import actions, as_written
from intake.casework.decisions.forms import (
    AnswerForm,
    AsWrittenForm,
    ConfirmForm,
    OverrideForm,
    QuestionForm,
    ReferralForm,
)


@require_POST
@for_role(Role.OFFICER)
def confirm(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), ConfirmForm(request.POST)
    try:
        if not form.is_valid():
            raise RefusedError("The form did not say which proposal was confirmed.")
        decision = actions.confirm(
            case,
            form.cleaned_data["shown"],
            acknowledged=request.POST.getlist("acknowledged"),
            custodians=request.POST.getlist("custodians") if "chooses_custodians" in request.POST else None,
            actor=request.user,
        )
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(case)
    announce(request, decision)
    return redirect(case if "stay" in request.POST else "next_case")


@for_role(Role.OFFICER)
def override(request: StaffRequest, reference: str) -> HttpResponse:
    case = _case_to_decide(request, reference, Move.OVERRIDE)
    if case.proposal is None:
        raise RefusedError(why_not(case, Move.OVERRIDE))
    form = OverrideForm(request.POST or None, case.proposal)
    if form.is_valid():
        values = form.cleaned_data
        with refusals_shown_on(form):
            decision = actions.override(
                case,
                values["shown"],
                values["disposition"],
                form.priors(),
                values["reason"],
                actor=request.user,
            )
            announce(request, decision)
            return redirect(case)
        form.rest_on(case.proposal)
    return render_form(request, "decisions/override.html", form, case=case)


@for_role(Role.OFFICER)
def search_as_written(request: StaffRequest, reference: str) -> HttpResponse:
    case = _case_to_decide(request, reference, Move.SEARCH_AS_WRITTEN)
    form = AsWrittenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            decision = as_written.search_as_written(case, **form.cleaned_data, actor=request.user)
            announce(request, decision)
            if case.clock_is_stopped:
                messages.warning(
                    request,
                    "The question to the requester still stops the clock. "
                    "On the Clock tab, enter their answer or strike the question out.",
                )
            return redirect("searches", reference)
    return render_form(request, "decisions/as_written.html", form, case=case)


@for_role(Role.OFFICER)
def ask(request: StaffRequest, reference: str) -> HttpResponse:
    case, clock = _case_to_decide(request, reference, Move.ASK), in_force().clock
    form = QuestionForm(request.POST or None)
    if not (clock and clock.withdrawn_after_days):
        del form.fields["warned"]
    if form.is_valid():
        values = form.cleaned_data
        with refusals_shown_on(form):
            actions.ask_requester(
                case,
                values["question"],
                values["asked_on"],
                warned=values.get("warned", False),
                actor=request.user,
            )
            return redirect(case)
    return render_form(request, "decisions/ask.html", form, case=case)


@for_role(Role.OFFICER)
def answer(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = _case_to_decide(request, reference, Move.RECORD_ANSWER), AnswerForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.record_answer(
                case, form.cleaned_data["answer"], form.cleaned_data["answered_on"], actor=request.user
            )
            messages.success(request, "The answer is recorded. Correct the reading to match it.")
            return redirect(case)
    return render_form(request, "decisions/answer.html", form, case=case)


@for_role(Role.OFFICER)
def refer(request: StaffRequest, reference: str) -> HttpResponse:
    case = _case_to_decide(request, reference, Move.REFER)
    referrals = case.proposal.reading.reading.referrals if case.proposal else ()
    form = ReferralForm(request.POST or None, initial={"body": referrals[0].body if referrals else ""})
    if form.is_valid():
        with refusals_shown_on(form):
            actions.refer(case, form.cleaned_data["body"], form.cleaned_data["reason"], actor=request.user)
            return redirect(case)
    return render_form(request, "decisions/refer.html", form, case=case)


def _case_to_decide(request: StaffRequest, reference: str, move: Move) -> Case:
    """No form is offered in vain. One already filled in is refused by its action, which keeps the typing."""
    case = case_to_show(reference)
    if request.method != "POST":
        require_move(case, move, request.user)
    return case


def announce(request: StaffRequest, decision: Decision) -> None:
    waits = " It waits for a supervisor." if decision.waits_because else ""
    messages.success(request, f"{decision.case}. {decision}.{waits}")
