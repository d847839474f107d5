"""The library and the log, for anyone."""

import logging
from http import HTTPStatus

from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_safe

from foia.refusal import RefusedError
from foia.ui.paging import page_of
from intake.api.public.library import request_log, searching, visibility
from intake.api.public.library.forms import LONGEST_QUERY
from intake.api.public.library.models import Publication
from intake.casework.features.models import Feature
from intake.casework.outsiders.guard import OutsideRequest, for_anyone, refusal
from intake.casework.outsiders.limits import MINUTE, RateLimit, network_of
from intake.casework.outsiders.links import outside_url
from intake.casework.searches import bundle, gate
from intake.casework.searches.models import Channel
from priors.csv_download import csv_download

log = logging.getLogger(__name__)

RECORDS_A_PAGE = 20
FILES_A_PAGE = 200
FEED_ENTRIES = 50
SEARCHES = RateLimit(60, MINUTE, "searches a minute from one network")
DOWNLOADS = RateLimit(120, MINUTE, "downloads a minute from one network")
WHOLE_LOGS = RateLimit(6, MINUTE, "copies of the log a minute from one network")


@for_anyone(Feature.PUBLIC_LIBRARY)
@require_safe
def library(request: OutsideRequest) -> HttpResponse:
    if query := " ".join(request.GET.get("q", "").split())[:LONGEST_QUERY]:
        SEARCHES.spend(network_of(request))
        return render(request, "library/search.html", {"query": query, "results": searching.search(query)})
    page = page_of(visibility.newest_first(), request, RECORDS_A_PAGE)
    return render(
        request, "library/browse.html", {"page": page, "records": visibility.less_stopped(page.rows)}
    )


@for_anyone(Feature.PUBLIC_LIBRARY)
@require_safe
def publication(request: OutsideRequest, pk: int) -> HttpResponse:
    shown = _on_show(pk)
    page = page_of(shown.files.all(), request, FILES_A_PAGE)
    return render(
        request, "library/publication.html", {"publication": shown, "page": page, "files": page.rows}
    )


@for_anyone(Feature.PUBLIC_LIBRARY)
@require_safe
def download(request: OutsideRequest, pk: int, file_id: int) -> HttpResponseBase:
    file = get_object_or_404(_on_show(pk).files, pk=file_id)
    if request.method == "HEAD":
        return gate.attachment([], file.name, file.size)
    DOWNLOADS.spend(network_of(request))
    try:
        parcel = gate.let_out([file], Channel.LIBRARY, case=None, actor=None)
    except RefusedError as reason:
        return _unavailable(request, pk, reason)
    return gate.attachment(parcel.read(file), file.name, file.size)


@for_anyone(Feature.PUBLIC_LIBRARY)
@require_GET
def download_all(request: OutsideRequest, pk: int) -> HttpResponseBase:
    shown = _on_show(pk)
    DOWNLOADS.spend(network_of(request))
    try:
        archive = bundle.zipped(shown.files.all(), Channel.LIBRARY, case=None, actor=None)
    except RefusedError as reason:
        return _unavailable(request, pk, reason)
    name = f"{slugify(shown.title)[:80] or 'records'}.zip"
    return gate.attachment(archive, name, len(archive), "application/zip")


@for_anyone(Feature.PUBLIC_LIBRARY)
@require_safe
def feed(request: OutsideRequest) -> HttpResponse:
    office = request.office.policy.office
    atom = Atom1Feed(
        title=f"Records published by {office}",
        link=outside_url(reverse("public_library"), request),
        feed_url=outside_url(request.path, request),
        description="",
        author_name=office,
        language="en",
    )
    for one in visibility.less_stopped(visibility.newest_first()[:FEED_ENTRIES]):
        address = outside_url(one.get_absolute_url(), request)
        # A feed reader takes the summary for HTML.
        summary = linebreaks(one.description, autoescape=True)
        atom.add_item(
            one.title,
            address,
            summary,
            unique_id=address,
            pubdate=one.published_at,
            updateddate=one.updated_at,
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


@for_anyone(Feature.PUBLIC_LOG)
@require_safe
def public_log(request: OutsideRequest) -> HttpResponse:
    cases = request_log.logged_cases()
    if reference := request.GET.get("reference", "").strip()[:LONGEST_QUERY]:
        SEARCHES.spend(network_of(request))
        cases = cases.filter(reference__icontains=reference)
    page = page_of(cases, request)
    lines = [request_log.line_of(case, request.office) for case in page.rows]
    return render(request, "library/log.html", {"page": page, "lines": lines, "reference": reference})


@for_anyone(Feature.PUBLIC_LOG)
@require_safe
def public_log_csv(request: OutsideRequest) -> StreamingHttpResponse:
    WHOLE_LOGS.spend(network_of(request))
    return csv_download("request-log.csv", request_log.csv_rows(request.office))


def _on_show(pk: int) -> Publication:
    """One that was taken down answers as one that never was."""
    found = visibility.less_stopped(visibility.newest_first().filter(pk=pk))
    if not found:
        raise Http404
    return found[0]


def _unavailable(request: OutsideRequest, pk: int, reason: RefusedError) -> HttpResponse:
    """The gate's reasons are for staff, so they go to the server's log."""
    _on_show(pk)  # It may have been recalled this very moment.
    log.warning("A download from the library was refused. %s", reason)
    cause = "This cannot be downloaded at the moment. Try again later, or ask the office for it."
    return refusal(request, HTTPStatus.SERVICE_UNAVAILABLE, cause)
