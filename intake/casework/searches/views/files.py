"""A case's Files tab: adding, reviewing, naming, releasing and downloading."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.casework.arrivals.models import ArrivedFile
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.searches import bundle, gate
from intake.casework.searches.actions import releasing
from intake.casework.searches.actions.files import add_files, name_files, review_files
from intake.casework.searches.actions.withdrawing import withdraw_file
from intake.casework.searches.forms.closing import ReasonForm
from intake.casework.searches.forms.files import CaseFilesForm, FileNamesForm, ReviewAllForm, ReviewForm
from intake.casework.searches.models import OWN, CaseFile
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.recipients import recipients_of_file
from intake.casework.searches.stops import SHOWN_AS_STOPPED, stops_on
from intake.casework.searches.views.stops import checked_on_the_way, report_upload


@for_role(Role.OFFICER)
def files(request: StaffRequest, reference: str) -> HttpResponse:
    case, policy, actor = case_to_show(reference), in_force().policy, request.user
    outgoing = Outgoing(case, policy)
    searches = [search for search in outgoing.searches if search.state in OWN]
    listed = case.files.select_related("withdrawal__author", "search").prefetch_related("releases__release")
    page, pressed = page_of(listed, request), {"review", "review_all"} & set(request.POST)
    review = ReviewForm(request.POST if "review" in pressed else None, page.rows, searches, policy)
    review_all = ReviewAllForm(request.POST if "review_all" in pressed else None, outgoing, searches)
    posted = (request.POST, request.FILES) if request.POST and not pressed else ()
    upload = CaseFilesForm(*posted, searches=searches, policy=policy)
    for form in (review, review_all):
        if form.is_valid():
            with refusals_shown_on(form):
                review_files(case, changes := form.changes(), actor=actor)
                messages.success(request, "The review is saved.")
                return _after_marking(request, case, list(changes))
    if upload.is_valid():
        with refusals_shown_on(upload):
            kept, values = upload.stored(), upload.cleaned_data
            added = add_files(case, kept.files, (values["status"], values.get("search")), actor=actor)
            report_upload(request, kept)
            return _after_marking(request, case, added)
    stopped = stops_on([file.checksum for file in page.rows if file.is_releasable], case, SHOWN_AS_STOPPED)
    context = {"review": review, "review_all": review_all, "page": page, "stopped": stopped}
    context["consultations"] = case.consultations.prefetch_related("files")
    return render_form(request, "searches/files.html", upload, case=case, outgoing=outgoing, **context)


@for_role(Role.OFFICER)
def names(request: StaffRequest, reference: str) -> HttpResponse:
    case = case_to_show(reference)
    outgoing = Outgoing(case, in_force().policy)
    renamed = [
        file.pk for file, name in outgoing.unsent_files.items() if file.release_name or name != file.name
    ]
    page = page_of(case.files.filter(pk__in=renamed), request)
    form = FileNamesForm(request.POST or None, {file: outgoing.unsent_files[file] for file in page.rows})
    if form.is_valid():
        with refusals_shown_on(form):
            if not form.fields:
                raise RefusedError("Those files are no longer waiting to go out, so nothing was renamed.")
            name_files(case, form.names(), actor=request.user)
            messages.success(request, "The names are saved.")
            return redirect("files", reference)
    return render_form(request, "searches/names.html", form, case=case, page=page)


@for_role(Role.OFFICER)
def download(request: StaffRequest, reference: str, pk: int) -> StreamingHttpResponse:
    file = get_object_or_404(CaseFile, case__reference=reference, pk=pk, withdrawal=None)
    return gate.download(file, case=file.case, actor=request.user, is_internal=not file.is_releasable)


@for_role(Role.OFFICER)
def download_original(request: StaffRequest, reference: str, pk: int) -> StreamingHttpResponse:
    """The request as it arrived, or one of its attachments."""
    file = get_object_or_404(ArrivedFile, case__reference=reference, pk=pk)
    return gate.download(file, case=file.case, actor=request.user, is_internal=True)


@for_role(Role.OFFICER)
def withdraw(request: StaffRequest, reference: str, pk: int) -> HttpResponse:
    case, form = case_to_show(reference), ReasonForm(request.POST or None)
    file = get_object_or_404(case.files, pk=pk)
    if form.is_valid():
        with refusals_shown_on(form):
            withdrawal = withdraw_file(file, form.cleaned_data["reason"], actor=request.user)
            messages.success(request, f"{file} is withdrawn.")
            if withdrawal.was_released:
                messages.warning(request, "Who received it is listed under Review, Withdrawn files.")
            return redirect("files", reference)
    received = recipients_of_file(file.checksum) if file.releases.exists() else None
    return render_form(request, "searches/withdraw.html", form, case=case, file=file, disclosures=received)


@require_POST
@for_role(Role.OFFICER)
def release(request: StaffRequest, reference: str) -> HttpResponse:
    try:
        made = releasing.release(case_to_show(reference), request.POST.get("shown", ""), actor=request.user)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{made} is recorded. Send it to the requester, with a covering letter.")
    return redirect("files", reference)


@for_role(Role.OFFICER)
def release_zip(request: StaffRequest, reference: str, number: int | None = None) -> StreamingHttpResponse:
    archive = bundle.zip_of(case_to_show(reference), number, actor=request.user)
    name = f"{reference}-release-{number}.zip" if number else f"{reference}-records.zip"
    return gate.attachment(archive, name, len(archive), "application/zip")


def _after_marking(request: StaffRequest, case: Case, marked: Sequence[CaseFile]) -> HttpResponse:
    return checked_on_the_way([file for file in marked if file.is_releasable], case, request.get_full_path())
