from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.searches import outcomes
from intake.casework.searches.actions import reopening
from intake.casework.searches.actions.closing import (
    close,
    close_as_repeat,
    close_as_withdrawn,
    close_without_search,
)
from intake.casework.searches.forms.closing import (
    WITHOUT_SEARCH_PURPOSES,
    ClosingAnswersForm,
    ReasonForm,
    RepeatForm,
    WithdrawnForm,
    WithoutSearchForm,
)
from intake.casework.searches.models import WITHOUT_SEARCH, ClosingKind
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.progress import Progress


@for_role(Role.OFFICER)
def closing(request: StaffRequest, reference: str) -> HttpResponse:
    case, policy = case_to_show(reference), in_force().policy
    outgoing = Outgoing(case, policy)
    posted = request.POST.copy()
    form = ClosingAnswersForm(posted or None, outgoing)
    if form.is_valid():
        with refusals_shown_on(form):
            close(case, form.cleaned_data["shown"], form.answer(), actor=request.user)
            messages.success(request, f"{case} is closed.")
            return redirect("closing", reference)
    # The page that shows a refusal also shows what would go out now, so that is what it answers for.
    posted["shown"] = outgoing.token
    return render_form(
        request,
        "searches/closing.html",
        form,
        case=case,
        outgoing=outgoing,
        searches=[Progress(search, policy) for search in outgoing.done_searches],
        outcome="" if outgoing.done_searches else outcomes.overall(outgoing, ()),
        reasons=WITHOUT_SEARCH_PURPOSES.items(),
        closings=case.closings.select_related("author", "repeats", "reopening__author").reverse(),
    )


@for_role(Role.OFFICER)
def withdrawn(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), WithdrawnForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            close_as_withdrawn(case, form.cleaned_data["note"], actor=request.user)
            return redirect("closing", reference)
    return render_form(request, "searches/close_withdrawn.html", form, case=case)


@for_role(Role.OFFICER)
def repeat(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = RepeatForm(request.POST or None, initial={"first": request.GET.get("of", "")})
    if form.is_valid():
        with refusals_shown_on(form):
            close_as_repeat(case, **form.cleaned_data, actor=request.user)
            return redirect("closing", reference)
    return render_form(request, "searches/close_repeat.html", form, case=case)


@for_role(Role.OFFICER)
def without_search(request: StaffRequest, reference: str, key: str) -> HttpResponse:
    if key not in WITHOUT_SEARCH:
        raise Http404
    case, kind = case_to_show(reference), ClosingKind(key)
    form = WithoutSearchForm(request.POST or None, case, kind, request.GET.get("address", ""))
    if form.submit(lambda _: close_without_search(case, kind, **form.details(), actor=request.user)):
        messages.success(request, f"{case} is closed. The requester has not been told yet.")
        return redirect("write_letter", reference, "final_response")
    return render_form(
        request,
        "searches/close_without_search.html",
        form,
        case=case,
        kind=kind,
        purpose=WITHOUT_SEARCH_PURPOSES[kind],
        has_releases=case.releases.exists(),
        has_searches=bool(Outgoing(case, in_force().policy).searches),
    )


@for_role(Role.OFFICER)
def reopen(request: StaffRequest, reference: str) -> HttpResponse:
    case, form = case_to_show(reference), ReasonForm(request.POST or None)
    if form.is_valid():
        with refusals_shown_on(form):
            reopening.reopen(case, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, f"{case} is open again.")
            return redirect(case)
    return render_form(request, "searches/reopen.html", form, case=case)
