from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.casework.cases.models import Decision, State
from intake.casework.decisions import actions as decisions
from intake.oversight.review import actions, patterns
from intake.oversight.review.error_rate import error_rate
from intake.oversight.review.forms import CommentForm, SetAsideForm, ShareForm
from intake.oversight.review.models import Sampling
from intake.oversight.review.worklist import LONG_WAIT, TABS, ReviewFilter, counts, decisions_in, with_details


@for_role(Role.SUPERVISOR)
def reviews(request: StaffRequest) -> HttpResponse:
    actions.list_new_decisions()
    tab = next((tab for tab in TABS if tab.key == request.GET.get("tab")), TABS[0])
    filters = ReviewFilter(request.GET, decisions_in(tab))
    # The page is found first, so that only its own rows are joined and read.
    page = page_of(filters.qs.only("pk"), request)
    counted = counts()
    context = {
        "tab": tab,
        "tabs": [(one, counted[one.key]) for one in TABS],
        "old": counted["old"],
        "long_wait": LONG_WAIT.days,
        "filters": filters.form,
        "is_filtered": filters.form.has_changed(),
        "page": page,
        "decisions": with_details(decisions_in(tab).filter(pk__in=[row.pk for row in page.rows])),
    }
    return render(request, "review/list.html", context)


@for_role(Role.SUPERVISOR)
def review(request: StaffRequest, pk: int) -> HttpResponse:
    decision = get_object_or_404(with_details(Decision.objects.exclude(disposition="")), pk=pk)
    form = CommentForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            return _answer(request, decision, form.cleaned_data["comment"])
    return render_form(request, "review/review.html", form, decision=decision, case=decision.case)


@require_POST
@for_role(Role.OFFICER)
def reply(request: StaffRequest, pk: int) -> HttpResponse:
    decision, form = get_object_or_404(Decision, pk=pk), CommentForm(request.POST)
    if not form.is_valid():
        raise RefusedError(" ".join(map(str, form.errors["comment"])))
    actions.add_comment(decision, form.cleaned_data["comment"], actor=request.user)
    return redirect(f"{decision.case.get_absolute_url()}#decisions")


@for_role(Role.OFFICER)
def supersede(request: StaffRequest, pk: int) -> HttpResponse:
    decision = get_object_or_404(with_details(Decision.objects.all()), pk=pk)
    case, form = decision.case, SetAsideForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.set_aside(decision, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, "The decision is set aside. What you decide now supersedes it.")
            return redirect(case)
    return render_form(request, "review/supersede.html", form, case=case, decision=decision)


@for_role(Role.SUPERVISOR)
def sample(request: StaffRequest) -> HttpResponse:
    actions.list_new_decisions()
    sampling = Sampling.current()
    form = ShareForm(
        request.POST or None,
        initial={"percent": sampling.percent, "second_person": sampling.second_person_for_answers},
    )
    if form.is_valid():
        actions.set_share(form.cleaned_data["percent"], actor=request.user)
        actions.require_second_person(form.cleaned_data["second_person"], actor=request.user)
        messages.success(request, f"From now on, {Sampling.current()} are drawn.")
        return redirect("review_sample")
    return render_form(request, "review/sample.html", form, sampling=sampling, rate=error_rate())


@for_role(Role.SUPERVISOR)
def review_patterns(request: StaffRequest) -> HttpResponse:
    context = {
        "latest": patterns.LATEST,
        "reasons": patterns.alike_reasons(),
        "priors": patterns.doubted_priors(),
        "misreadings": patterns.misreadings(in_force().policy),
    }
    return render(request, "review/patterns.html", context)


def _answer(request: StaffRequest, decision: Decision, comment: str) -> HttpResponse:
    case = decision.case
    if "uphold" in request.POST:
        decisions.uphold(decision, comment, actor=request.user)
        messages.success(request, f"{case} is upheld.")
    elif "send_back" in request.POST:
        decisions.send_back(decision, comment, actor=request.user)
        if case.state == State.CLOSED and case.decision_id == decision.pk:
            messages.warning(
                request, f"The verdict is recorded, but {case} is closed. Supersede its decision?"
            )
            return redirect("supersede", decision.pk)
        messages.success(request, f"{case} is sent back.")
    else:
        actions.add_comment(decision, comment, actor=request.user)
        return redirect("review", decision.pk)
    return redirect("reviews")
