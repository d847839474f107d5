"""Plain pages for requests that no view could answer."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string
from django.views import defaults

from foia.disk import DISK_FULL, is_disk_full

# Tells htmx to show an error page in place of whichever fragment it asked for.
REDRAW_MAIN = {"HX-Retarget": "main", "HX-Reselect": "main", "HX-Reswap": "outerHTML"}
# Where the pages for people with no account are. They never get one of the staff's error pages.
OUTSIDE_PATHS = ("/public/", "/custodian/")
_FOR_OUTSIDERS = {
    400: ("That could not be taken in", "It was too large, or could not be read. Go back and try again."),
    403: ("You cannot do that", "Nothing was saved."),
    404: ("Page not found", "If you followed a link from an email, check that all of it was copied."),
    500: ("Something went wrong", "Go back, where what you typed should still be, and try again later."),
}


def is_outside(request: HttpRequest) -> bool:
    return request.path_info.startswith(OUTSIDE_PATHS)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _outsiders_page(404) if is_outside(request) else defaults.page_not_found(request, exception)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _outsiders_page(403) if is_outside(request) else defaults.permission_denied(request, exception)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, whose body cannot be read and whose host may be a stranger's."""
    if is_outside(request):
        return _outsiders_page(500 if is_disk_full(exception) else 400)
    if is_disk_full(exception):
        return _disk_full()
    causes: dict[type[Exception], str] = {
        TooManyFilesSent: f"The desk takes up to {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files at a time. "
        "Go back and choose fewer.",
        TooManyFieldsSent: "The form has too many entries. Go back and choose fewer.",
        RequestDataTooBig: "The text is too long. Go back and shorten it.",
        DisallowedHost: "The desk does not answer at this address. An administrator sets it with FOIA_URL.",
    }
    cause = causes.get(type(exception), "What the browser sent could not be read. Go back and try again.")
    return HttpResponseBadRequest(render_to_string("400.html", {"cause": cause}))


def server_error(request: HttpRequest) -> HttpResponse:
    if is_outside(request):
        return _outsiders_page(500)
    return _disk_full() if is_disk_full(sys.exception()) else defaults.server_error(request)


def _outsiders_page(status: int) -> HttpResponse:
    """The same whatever the cause, so that a 404 does not tell what exists."""
    heading, advice = _FOR_OUTSIDERS[status]
    page = render_to_string("outsiders/error.html", {"heading": heading, "advice": advice})
    return HttpResponse(page, status=status)


def _disk_full() -> HttpResponse:
    page = render_to_string("507.html", {"cause": DISK_FULL})
    return HttpResponse(page, status=HTTPStatus.INSUFFICIENT_STORAGE, headers=REDRAW_MAIN)
