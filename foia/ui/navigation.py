"""Where to send a user back to."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.http import url_has_allowed_host_and_scheme


def previous_page(request: HttpRequest) -> str:
    """The desk's own page that a form was sent from, or "" if the browser does not say."""
    referrer = request.headers.get("Referer", "")
    if request.method != "POST" or not url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return ""
    address = urlsplit(referrer)._replace(scheme="", netloc="").geturl()
    return address if url_has_allowed_host_and_scheme(address, None) else ""


def page_above(path: str) -> str:
    """From /cases/RQ-0001/confirm/ to /cases/RQ-0001/."""
    parent = path.rstrip("/").rpartition("/")[0] + "/"
    return parent if parent == "/" or is_valid_path(parent) else page_above(parent)
