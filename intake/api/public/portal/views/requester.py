"""The requester's own page. Whatever a view shows, it finds from the link's case."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from foia.refusal import RefusedError
from foia.ui.forms import refusals_shown_on, render_form
from foia.ui.paging import PAGE_SIZE
from intake.api.public.portal import limits
from intake.api.public.portal.actions import replying
from intake.api.public.portal.collecting import Collection
from intake.api.public.portal.forms import (
    GroundsForm,
    QuestionAnswerForm,
    RequesterAppealForm,
    WithdrawalForm,
)
from intake.api.public.portal.models import PAGE_FEATURES, LinkPurpose, RequesterLink
from intake.api.public.portal.progress import RequestProgress
from intake.api.public.portal.views.lost_links import lapsed
from intake.casework.letters.document import as_docx
from intake.casework.letters.models import OfficeStationery
from intake.casework.outsiders.guard import OutsideRequest, by_link
from intake.casework.searches import bundle, gate
from intake.casework.searches.models import Channel
from intake.casework.tracks.models import RequestKind, SpecialRequest

for_requester = by_link(RequesterLink, *PAGE_FEATURES, lapsed=lapsed)

JUST_FILED = timedelta(hours=1)


@for_requester
def my_request(request: OutsideRequest, link: RequesterLink) -> HttpResponse:
    case, form = link.case, QuestionAnswerForm(request.POST or None)
    if form.is_valid():
        limits.REPLIES.spend(case.pk)
        with refusals_shown_on(form):
            replying.answer_question(case, form.cleaned_data["question"], form.cleaned_data["answer"])
            messages.success(request, "Thank you. We have your answer.")
            return redirect(link)
    progress, collection = RequestProgress(case), Collection(case)
    is_new = link.issued_at > timezone.now() - JUST_FILED and not case.decisions.exists() and case.is_open
    context = {
        "link": link,
        "reference": case.reference,
        "received_on": case.received_on,
        "progress": progress,
        "collection": collection,
        "page": Paginator(collection.files, PAGE_SIZE).get_page(request.GET.get("page")),
        "size": sum(file.size for file in collection.files),
        "is_just_filed": link.purpose == LinkPurpose.FILED and is_new,
        "acknowledgment": case.requester_links.filter(purpose=LinkPurpose.ACKNOWLEDGMENT).first(),
    }
    return render_form(request, "portal/my_request.html", form, **context)


@for_requester
def withdraw(request: OutsideRequest, link: RequesterLink) -> HttpResponse:
    return _reply(
        request,
        link,
        WithdrawalForm(request.POST if request.method == "POST" else None),
        lambda values: replying.withdraw(link.case, values["reason"]),
        is_offered=RequestProgress(link.case).may_withdraw,
        heading="Withdraw your request",
        advice="We will stop work on it and close it. You can make a new request at any time.",
        done="Your request is withdrawn.",
    )


@for_requester
def appeal(request: OutsideRequest, link: RequesterLink) -> HttpResponse:
    offered = RequestProgress(link.case).may_appeal
    return _reply(
        request,
        link,
        RequesterAppealForm(request.POST or None, offered),
        lambda values: replying.appeal(link.case, values["against"], values["grounds"]),
        is_offered=bool(offered),
        heading="Appeal",
        advice=f"This form makes your appeal. Our letters say: “{OfficeStationery.current().appeal}”",
        done="We have your appeal.",
    )


@for_requester
def ask_for(request: OutsideRequest, link: RequesterLink, kind: str) -> HttpResponse:
    if kind not in RequestKind.values:
        raise Http404
    wanted = RequestKind(kind)
    return _reply(
        request,
        link,
        GroundsForm(request.POST or None, wanted),
        lambda values: replying.ask_for(link.case, wanted, values["grounds"]),
        is_offered=wanted in RequestProgress(link.case).may_ask_for,
        heading=f"Ask for {SpecialRequest(kind=wanted).asks_for}",
        done="We have your reasons, and will tell you our decision.",
    )


def _reply(
    request: OutsideRequest,
    link: RequesterLink,
    form: forms.Form,
    act: Callable[[dict[str, Any]], None],
    *,
    is_offered: bool,
    done: str,
    **context: str,
) -> HttpResponse:
    if not (is_offered or form.is_bound):
        return redirect(link)
    if form.is_valid():
        limits.REPLIES.spend(link.case_id)
        with refusals_shown_on(form):
            act(form.cleaned_data)
            messages.success(request, done)
            return redirect(link)
    return render_form(
        request, "portal/reply.html", form, link=link, reference=link.case.reference, **context
    )


@for_requester
def letter(request: OutsideRequest, link: RequesterLink, pk: int) -> HttpResponse:
    found = get_object_or_404(Collection(link.case).letters, pk=pk)
    return render(request, "portal/letter.html", {"link": link, "paper": found})


@for_requester
def download_letter(request: OutsideRequest, link: RequesterLink, pk: int) -> FileResponse:
    found = get_object_or_404(Collection(link.case).letters, pk=pk)
    return FileResponse(
        as_docx(found), as_attachment=True, filename=f"{link.case} {found} {found.dated}.docx"
    )


@for_requester
@require_GET
def download_file(request: OutsideRequest, link: RequesterLink, pk: int) -> StreamingHttpResponse:
    case, collection = link.case, Collection(link.case)
    file = next((one for one in collection.files if one.pk == pk), None)
    if file is None:
        raise Http404
    with _downloading(link):
        parcel = gate.let_out([file], Channel.PORTAL, case=case, actor=None, recipient=collection.recipient)
    return gate.attachment(parcel.read(file), file.name, file.size)


@for_requester
@require_GET
def download_all(request: OutsideRequest, link: RequesterLink) -> StreamingHttpResponse:
    case, collection = link.case, Collection(link.case)
    if not collection.files:
        raise Http404
    with _downloading(link):
        archive = bundle.zipped(
            collection.files, Channel.PORTAL, case=case, actor=None, recipient=collection.recipient
        )
    return gate.attachment(archive, f"{case}-records.zip", len(archive), "application/zip")


@contextmanager
def _downloading(link: RequesterLink) -> Iterator[None]:
    limits.DOWNLOADS.spend(link.case_id)
    try:
        yield
    except RefusedError:
        # The gate's own words name other cases, and what a file hides.
        raise RefusedError(
            "This cannot be downloaded at present. Please tell us, and we will put it right."
        ) from None
