"""Plain pages for requests that are turned away before any view sees them."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Drawn without the request, whose body cannot be read and whose host may be a stranger's."""
    causes: dict[type[Exception], str] = {
        TooManyFilesSent: f"The desk takes up to {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time. "
        "Go back and choose fewer.",
        TooManyFieldsSent: "The form has too many entries. Go back and choose fewer.",
        RequestDataTooBig: "The text is too long. Go back and shorten it.",
        DisallowedHost: "The desk does not answer at this address. An administrator sets it with FOIA_URL.",
    }
    cause = causes.get(type(exception), "What the browser sent could not be read. Go back and try again.")
    return HttpResponseBadRequest(render_to_string("400.html", {"cause": cause}))
