from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from directive import wording
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.tracks import actions
from intake.casework.tracks.forms import DeterminationForm, SpecialRequestForm, TrackForm
from intake.casework.tracks.models import DeterminationResult, RequestKind
from intake.casework.tracks.queries import latest_request, special_requests, track_of


@for_role(Role.OFFICER)
def track(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    form = TrackForm(request.POST or None, case)
    if form.submit(lambda values: actions.set_track(case, **values, actor=request.user)):
        messages.success(request, f"{case} is on the {track_of(case)} track.")
        return redirect("track", case)
    return render_form(
        request,
        "tracks/track.html",
        form,
        case=case,
        special_requests=special_requests(case),
        changes=case.track_changes.select_related("author"),
    )


@for_role(Role.OFFICER)
def record_request(request: StaffRequest, reference: str, key: str) -> HttpResponse:
    case, kind = case_to_show(reference), _kind_or_404(key)
    form = SpecialRequestForm(request.POST or None, case, kind)
    if form.submit(lambda values: actions.record_request(case, kind, **values, actor=request.user)):
        due_on = case.special_requests.latest("pk").due_on
        messages.success(request, f"Recorded. Answer it by {wording.day(due_on)}." if due_on else "Recorded.")
        return redirect("track", case)
    return render_form(request, "tracks/record_request.html", form, case=case, kind=kind)


@for_role(Role.OFFICER)
def answer_request(request: StaffRequest, reference: str, key: str) -> HttpResponse:
    case, kind = case_to_show(reference), _kind_or_404(key)
    if (asked := latest_request(case, kind)) is None:
        raise RefusedError(f"{case} has no such request to answer.")
    form = DeterminationForm(request.POST or None, case, kind)
    if form.submit(lambda values: actions.determine(case, kind, **values, actor=request.user)):
        if form.cleaned_data["result"] == DeterminationResult.WITHDRAWN:
            messages.success(request, "Recorded as withdrawn.")
            return redirect("track", case)
        messages.success(request, "The answer is recorded. This letter tells the requester.")
        return redirect("write_letter", case, kind)
    return render_form(request, "tracks/answer_request.html", form, case=case, asked=asked)


def _kind_or_404(key: str) -> RequestKind:
    if key not in RequestKind.values:
        raise Http404
    return RequestKind(key)
