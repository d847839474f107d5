from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.cases.moves import Move, require_move
from intake.casework.decisions.views import announce
from intake.oversight.asked_before import answering, joining
from intake.oversight.asked_before.forms import AnswerFromForm, OtherRequestForm, TogetherForm
from intake.oversight.precedents.earlier import compare_with
from priors.models import Prior


@for_role(Role.OFFICER)
def answer_from(request: StaffRequest, reference: str) -> HttpResponse:
    """The earlier request is named by `?prior=` and its id, or by `?earlier=` and a reference."""
    case, choice = case_to_show(reference), OtherRequestForm(request.GET or None)
    if request.method != "POST":
        require_move(case, Move.ANSWER_FROM, request.user)
    offer = None
    if prior := request.GET.get("prior"):
        if not (prior.isascii() and prior.isdigit()):
            raise Http404
        offer = answering.offer_of(case, get_object_or_404(Prior, pk=prior[:18]))
    elif choice.is_valid():
        with refusals_shown_on(choice):
            offer = answering.offer_of(case, choice.cleaned_data["earlier"])
    if offer is None:
        return render_form(
            request, "asked_before/choose.html", choice, case=case, heading="Answer from an earlier request"
        )
    posted = request.POST.copy()
    form = AnswerFromForm(posted or None, offer)
    if form.is_valid():
        with refusals_shown_on(form):
            decision = answering.answer_from(
                case, offer.earlier, form.cleaned_data["shown"], form.word(), actor=request.user
            )
            announce(request, decision)
            return redirect(case)
    # The page that shows a refusal also shows how things stand now, so that is what it answers for.
    posted["shown"] = offer.token
    return render_form(
        request, "asked_before/answer_from.html", form, case=case, offer=offer, comparison=offer.comparison
    )


@for_role(Role.OFFICER)
def work_together(request: StaffRequest, reference: str) -> HttpResponse:
    case, choice = case_to_show(reference), OtherRequestForm(request.GET or None)
    if choice.is_valid():
        other = choice.cleaned_data["earlier"]
        with refusals_shown_on(choice):
            if not isinstance(other, Case):
                raise RefusedError(f"{other} is in the log, and is no open request.")
            if reason := joining.why_not_together(case, other, request.user):
                raise RefusedError(reason)
            return _join(request, case, other)
    return render_form(
        request, "asked_before/choose.html", choice, case=case, heading="Work together with an open request"
    )


@require_POST
@for_role(Role.OFFICER)
def work_separately(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    joining.work_separately(case, actor=request.user)
    return redirect(case)


def _join(request: StaffRequest, case: Case, other: Case) -> HttpResponse:
    leader, follower = joining.leader_and_follower(case, other)
    posted = request.POST.copy()
    form = TogetherForm(posted or None, initial={"shown": leader.number})
    if form.is_valid():
        with refusals_shown_on(form):
            joining.work_together(case, other, form.cleaned_data["shown"], actor=request.user)
            messages.success(
                request, f"{follower} is worked together with {leader}, where the search is made."
            )
            return redirect(leader)
    posted["shown"] = str(leader.number)
    context = {"leader": leader, "follower": follower, "comparison": compare_with(case, other)}
    return render_form(request, "asked_before/together.html", form, case=case, earlier=other, **context)
