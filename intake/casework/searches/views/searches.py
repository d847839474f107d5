from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.moves import Move, require_move
from intake.casework.searches import order as search_order
from intake.casework.searches.actions import waiting
from intake.casework.searches.actions.files import add_files
from intake.casework.searches.actions.results import record_result
from intake.casework.searches.forms.result import ResultForm
from intake.casework.searches.models import OWN, Search, SearchState
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.progress import Progress
from intake.casework.searches.views.stops import checked_on_the_way


@for_role(Role.OFFICER)
def searches(request: StaffRequest, reference: str) -> HttpResponse:
    case, policy = case_to_show(reference), in_force().policy
    outgoing = Outgoing(case, policy)
    context = {
        "case": case,
        "outgoing": outgoing,
        "searches": [(Progress(one, policy), search_order.Order(one, policy)) for one in outgoing.searches],
        "set_aside": case.searches.filter(state=SearchState.CANCELLED).exclude(found=None),
    }
    return render(request, "searches/searches.html", context)


@for_role(Role.OFFICER)
def order(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    return render(request, "searches/order.html", search_order.context_of(_own(reference, pk), request.user))


@for_role(Role.OFFICER)
def order_draft(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    draft = search_order.as_draft(_own(reference, pk), request.user)
    disposition = content_disposition_header(True, f"{reference}-search-{pk}.eml")
    return HttpResponse(draft, content_type="message/rfc822", headers={"Content-Disposition": disposition})


@for_role(Role.OFFICER)
def result(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    search, office = _search(reference, pk), in_force()
    case = search.case
    require_move(case, Move.SEARCH, request.user)
    posted, token = request.POST.copy(), search.token
    form = ResultForm(posted or None, request.FILES or None, search=search, office=office)
    if form.is_valid():
        values = form.cleaned_data
        with refusals_shown_on(form):
            files = form.stored().files
            with writing():
                record_result(search, values["shown"], form.result(), actor=request.user)
                added = add_files(case, files, (values["status"], search), actor=request.user)
            messages.success(request, "The result is recorded.")
            next_step = reverse(Outgoing(case, office.policy).next_step, args=[reference])
            return checked_on_the_way([file for file in added if file.is_releasable], case, next_step)
    # The page that shows a refusal also shows the scope as it now stands.
    posted["shown"] = token
    context = search_order.context_of(Progress(search, office.policy), request.user)
    return render_form(request, "searches/result.html", form, **context)


@require_POST
@for_role(Role.OFFICER)
def wait(request: StaffRequest, reference: str, pk: int, other: int) -> HttpResponse:
    waiting.wait_for(_search(reference, pk), get_object_or_404(Search, pk=other), actor=request.user)
    return redirect("searches", reference)


@require_POST
@for_role(Role.OFFICER)
def stop_waiting(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    waiting.stop_waiting(_search(reference, pk), actor=request.user)
    return redirect("searches", reference)


@require_POST
@for_role(Role.OFFICER)
def use_log(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    waiting.use_log(_search(reference, pk), actor=request.user)
    return redirect("searches", reference)


def _search(reference: str, pk: int) -> Search:
    return get_object_or_404(case_to_show(reference).searches, pk=pk)


def _own(reference: str, pk: int) -> Progress:
    search = _search(reference, pk)
    if search.state not in OWN:
        raise Http404
    return Progress(search, in_force().policy)
