"""The page that shows why files are stopped, and takes a deliberate yes."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from directive import wording
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.ui.forms import refusals_shown_on, render_form
from intake.casework.cases.finding import case_to_show
from intake.casework.cases.models import Case
from intake.casework.searches import gate
from intake.casework.searches.actions.clearing import clear
from intake.casework.searches.forms.files import ClearanceForm
from intake.casework.searches.models import Channel
from intake.casework.searches.stopped_files import StoppedFile, meant_to_go_out, stopped_files
from intake.casework.searches.uploads import Upload
from priors.models import Prior

MOST_LISTED = 200
# Pages are drawn for so many files of a list. Each file also has a page of its own, which draws more.
FILES_DRAWN, PAGES_IN_A_LIST, PAGES_ALONE = 3, 2, 20
SECONDS_TO_INSPECT = 20


@for_role(Role.OFFICER)
def stopped(
    request: StaffRequest, reference: str = "", pk: int | None = None
) -> HttpResponse | StreamingHttpResponse:
    """Of a case, or of a prior. `?file=` shows one alone, and with `&examine` downloads it."""
    holder = case_to_show(reference) if reference else get_object_or_404(Prior, pk=pk)
    case = holder if isinstance(holder, Case) else None
    back = reverse("files", args=[reference]) if case else holder.get_absolute_url()
    form, alone = ClearanceForm(request.POST or None), request.GET.get("file")
    if form.is_valid():
        with refusals_shown_on(form):
            clear(holder, form.cleaned_data["ticked"], form.cleaned_data["reason"], actor=request.user)
            messages.success(request, "The ticked files may now go out. Nothing has been sent yet.")
            return redirect(request.path if stopped_files(holder) else back)
    if left := gate.inspect(meant_to_go_out(holder), SECONDS_TO_INSPECT):
        messages.info(
            request, f"{left:,} files are still to be checked for hidden content. Releasing does that."
        )
    files = [file for file in stopped_files(holder) if alone in (None, file.checksum)]
    if not files and url_has_allowed_host_and_scheme(then := request.GET.get("then"), None):
        return redirect(f"/{str(then).lstrip('/')}")
    if "examine" in request.GET:
        if not (alone and files):
            raise Http404
        return gate.download(files[0], case=case, actor=request.user, channel=Channel.EXAMINATION)
    rows = _rows(request, files[:MOST_LISTED], PAGES_ALONE if alone else PAGES_IN_A_LIST)
    context = {"rows": rows, "unlisted": len(files) - len(rows), "back": back, "is_alone": bool(alone)}
    context["may_clear_any"] = any(row["may_clear"] for row in rows)
    return render_form(request, "searches/stopped.html", form, holder=holder, **context)


def checked_on_the_way(files: Sequence[gate.File], holder: Case | Prior, destination: str) -> HttpResponse:
    """A redirect, for files just marked releasable. The next request opens them, as it holds no lock."""
    checksums = {file.checksum for file in files}
    needs_opening = gate.inspect(files, seconds=0)
    if not (needs_opening or (files and any(file.checksum in checksums for file in stopped_files(holder)))):
        return redirect(destination)
    name, key = (
        ("stopped_files", holder.reference)
        if isinstance(holder, Case)
        else ("stopped_production_files", holder.pk)
    )
    return redirect(reverse(name, args=[key], query={"then": destination}))


def report_upload(request: StaffRequest, upload: Upload) -> None:
    messages.success(request, f"Uploaded {wording.counted(len(upload.files), 'file')}.")
    if upload.empty:
        messages.warning(request, f"Left out for being empty: {wording.listed(upload.empty, 10)}.")


def _rows(request: StaffRequest, files: Sequence[StoppedFile], pages: int) -> list[dict[str, object]]:
    to_draw = [file for file in files if file.pages][:FILES_DRAWN]
    drawn = gate.pictures({file.checksum: file.pages[:pages] for file in to_draw})
    return [
        {
            "file": file,
            "pictures": drawn.get(file.checksum, []),
            "may_clear": file.may_be_cleared_by(request.user),
            "may_examine": gate.may_examine(file.stops, request.user),
        }
        for file in files
    ]
