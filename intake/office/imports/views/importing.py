"""Upload a log, correct the guesses, watch it run, and see what became of each row."""

from contextlib import suppress
from hashlib import sha256

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from directive.in_force import in_force
from directive.validation import InputError
from foia import storage
from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.celery import wake
from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import page_of
from intake.office.imports.actions import drafting, following_up
from intake.office.imports.forms import DraftForm, LogUploadForm
from intake.office.imports.models import LogImport, LogRow, Result, Stage
from intake.office.imports.offers import offers
from intake.office.imports.preview import Corrections, Preview, layout_of, look_at
from intake.office.imports.tally import gaps, tally
from intake.office.imports.tasks import work_on_import
from priors.logs import Log, open_log
from priors.logs.limits import MAX_FILE_BYTES


@for_role(Role.ADMIN)
def upload(request: StaffRequest) -> HttpResponse:
    form = LogUploadForm(request.POST, request.FILES) if request.method == "POST" else LogUploadForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            data = file.read(MAX_FILE_BYTES + 1)
            log = open_log(data, file.name)
            layout = layout_of(log)
            preview = _first_look(log, drafting.imported_alike(sha256(data).hexdigest(), layout))
            checksum = storage.keep([data]).checksum
            return redirect(
                drafting.add_draft(file.name, checksum, preview, layout=layout, actor=request.user)
            )
        except (InputError, RefusedError) as error:
            form.add_error("file", str(error))
    earlier = LogImport.objects.select_related("author").defer("preview").order_by("-pk")
    return render_form(request, "imports/upload.html", form, page=page_of(earlier, request))


@for_role(Role.ADMIN)
def one_import(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(LogImport, pk=pk)
    if job.stage == Stage.DRAFT:
        return _draft(request, job)
    if request.method == "POST":
        return redirect(job)
    if job.stage == Stage.DONE:
        return _outcome(request, job)
    return render(request, "imports/progress.html", {"job": job})


@require_POST
@for_role(Role.ADMIN)
def stop(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(LogImport, pk=pk)
    verb = "discarded" if job.stage == Stage.DRAFT else "stopped"
    drafting.stop(job, f"{request.user} {verb} it.", actor=request.user)
    messages.success(request, f"The import of {job} is {verb}. Nothing was added.")
    return redirect("imports")


@require_POST
@for_role(Role.ADMIN)
def take_back(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(LogImport, pk=pk)
    drafting.take_back(job, actor=request.user)
    messages.success(request, f"The priors from {job} are removed. You can import it again.")
    return redirect("imports")


@require_POST
@for_role(Role.ADMIN)
def open_requests(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(LogImport, pk=pk)
    if following_up.ask_for_requests(job, actor=request.user):
        wake(work_on_import, job.pk)
    return redirect(job)


@require_POST
@for_role(Role.ADMIN)
def read_again(request: StaffRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(LogImport, pk=pk)
    if following_up.ask_for_rereading(job, actor=request.user):
        wake(work_on_import, job.pk)
    else:
        messages.info(request, "Nothing was read again: each of its priors has been verified or changed.")
    return redirect(job)


@for_role(Role.OFFICER)
def one_row(request: StaffRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(LogRow, pk=pk, log_import__stage=Stage.DONE)
    return render(request, "imports/row.html", {"row": row})


def _first_look(log: Log, alike: LogImport | None) -> Preview:
    """As the earlier import was corrected, where that fits this file too."""
    with suppress(InputError):
        if alike:
            return look_at(log, Corrections.model_validate(alike.corrections), in_force().policy)
    return look_at(log, Corrections(), in_force().policy)


def _draft(request: StaffRequest, job: LogImport) -> HttpResponse:
    policy, preview = in_force().policy, Preview.model_validate(job.preview)
    alike = drafting.imported_alike(job.file_digest, job.layout)
    form = DraftForm(request.POST or None, preview, policy, {"outcomes": alike.outcomes if alike else {}})
    if request.method == "POST" and request.POST.get("shown") != preview.stamp:
        messages.error(request, "The preview was changed while this page was open. Check it again.")
        return redirect(job)
    if form.is_valid():
        with refusals_shown_on(form):
            if form.corrections() != preview.corrections:
                preview = _look_again(request, job, form.corrections())
                form = DraftForm(None, preview, policy, form.choices())
            elif "start" in request.POST:
                drafting.start(job, **form.choices(), actor=request.user)
                wake(work_on_import, job.pk)
                return redirect(job)
    return render_form(request, "imports/draft.html", form, job=job, preview=preview, alike=alike)


def _look_again(request: StaffRequest, job: LogImport, corrections: Corrections) -> Preview:
    try:
        preview = look_at(open_log(storage.path_of(job.checksum), job.name), corrections, in_force().policy)
    except InputError as error:
        raise RefusedError(f"{error}.") from None
    drafting.revise_draft(job, preview, actor=request.user)
    messages.info(request, "The preview now follows your corrections. Check it, then import.")
    return preview


def _outcome(request: StaffRequest, job: LogImport) -> HttpResponse:
    counts, shown = tally(job), request.GET.get("show", "")
    rows = job.rows.select_related("prior__production", "case").defer("case__text").order_by("pk")
    if shown in Result.values:
        rows = rows.filter(result=shown)
    elif shown == "flagged":
        rows = rows.filter(is_flagged=True)
    context: dict[str, object] = {"job": job, "tally": counts, "shown": shown, "page": page_of(rows, request)}
    if not counts.waiting:
        context |= {"gaps": gaps(job), "names": len(offers(in_force().policy))}
    return render(request, "imports/outcome.html", context)
