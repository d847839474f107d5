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


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, whose body cannot be read and whose host may be a stranger's."""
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
    return _disk_full() if is_disk_full(sys.exception()) else defaults.server_error(request)


def _disk_full() -> HttpResponse:
    page = render_to_string("507.html", {"cause": DISK_FULL})
    return HttpResponse(page, status=HTTPStatus.INSUFFICIENT_STORAGE, headers=REDRAW_MAIN)
