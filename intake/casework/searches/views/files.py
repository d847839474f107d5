from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from foia import storage
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.audit.actions import writing
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.casework.cases.finding import case_to_show
from intake.casework.searches import bundle
from intake.casework.searches.actions import releasing
from intake.casework.searches.actions.files import add_file, review_file
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.forms.closing import ReasonForm
from intake.casework.searches.forms.files import ReviewForm, UploadForm, stored
from intake.casework.searches.models import OWN, CaseFile
from intake.casework.searches.outgoing import Outgoing


@for_role(Role.OFFICER)
def files(request: StaffRequest, reference: str) -> HttpResponse:
    case, policy = case_to_show(reference), in_force().policy
    outgoing = Outgoing(case, policy)
    searches = [search for search in outgoing.searches if search.state in OWN]
    listed = case.files.select_related("withdrawal__author", "search").prefetch_related("releases__release")
    page, is_review = page_of(listed, request), "review" in request.POST
    review = ReviewForm(request.POST if is_review else None, page.rows, searches, policy)
    posted = (request.POST, request.FILES) if request.POST and not is_review else ()
    upload = UploadForm(*posted, searches=searches, policy=policy)
    if review.is_valid():
        with refusals_shown_on(review), writing():
            for file, status, search in review.changes():
                review_file(file, status, search, actor=request.user)
            messages.success(request, "The review is saved.")
            return redirect(request.get_full_path())
    if upload.is_valid():
        values = upload.cleaned_data
        with refusals_shown_on(upload):
            kept = stored(values["uploads"])
            with writing():
                for name, one in kept:
                    add_file(
                        case,
                        name,
                        one,
                        search=values.get("search"),
                        status=values["status"],
                        actor=request.user,
                    )
            return redirect("files", reference)
    return render_form(
        request, "searches/files.html", upload, case=case, review=review, page=page, outgoing=outgoing
    )


@for_role(Role.OFFICER)
def download(request: StaffRequest, reference: str, pk: int) -> FileResponse:
    file = get_object_or_404(CaseFile, case__reference=reference, pk=pk, withdrawal=None)
    return storage.download(file.checksum, file.name)


@for_role(Role.OFFICER)
def withdraw(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    case, form = case_to_show(reference), ReasonForm(request.POST or None)
    file = get_object_or_404(case.files, pk=pk)
    if form.is_valid():
        with refusals_shown_on(form):
            withdraw_file(file, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, f"{file} is withdrawn.")
            return redirect("files", reference)
    return render_form(request, "searches/withdraw.html", form, case=case, file=file)


@require_POST
@for_role(Role.OFFICER)
def release(request: StaffRequest, reference: str) -> HttpResponse:
    try:
        made = releasing.release(case_to_show(reference), request.POST.get("shown", ""), actor=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{made} is recorded. Send it to the requester.")
    return redirect("files", reference)


@for_role(Role.OFFICER)
def release_zip(request: StaffRequest, reference: str, number: int | None = None) -> FileResponse:
    released = bundle.released_files(case_to_show(reference), number)
    if not released:
        raise Http404
    name = f"{reference}-release-{number}.zip" if number else f"{reference}-records.zip"
    return FileResponse(bundle.zip_of(released), as_attachment=True, filename=name)
