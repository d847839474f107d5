"""The way into every view for people with no account. Put `for_anyone` or `by_link` outermost."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import SuspiciousOperation
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from directive.in_force import InForce, NoOfficeError, in_force
from foia.refusal import RefusedError
from intake.casework.features.models import Feature, enabled_features
from intake.casework.outsiders.limits import MINUTE, RateLimit, RateLimitError, network_of
from intake.casework.outsiders.links import SecretLink

# Room for 100,000 characters, each up to twelve bytes once a form has encoded it.
FORM_BYTES = 2 << 20
# Past this, a refusal does not read what was sent in order to hand its text back.
LARGEST_ECHOED = 256 << 20

View = Callable[..., HttpResponseBase]


class OutsideRequest(HttpRequest):
    """For annotations: a request that has passed `for_anyone` or `by_link`."""

    office: InForce


def for_anyone(*features: Feature, most_bytes: int = FORM_BYTES) -> Callable[[View], View]:
    """The view answers 404 unless one of the features is on.

    It may raise RateLimitError or RefusedError, and the visitor gets a page that keeps what they typed.
    No cookie gives an outsider any right, so forms need no CSRF token, and work with cookies off.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: OutsideRequest, /, **arguments: Any) -> HttpResponseBase:
            _require_open(request, features)
            try:
                pages = RateLimit(settings.PUBLIC_RATE, MINUTE, "pages a minute from one network")
                pages.spend(network_of(request))
                return _unfit_post(request, most_bytes) or view(request, **arguments)
            except RateLimitError as error:
                response = refusal(request, HTTPStatus.TOO_MANY_REQUESTS, str(error))
                response["Retry-After"] = error.seconds_left
                return response
            except RefusedError as error:
                return refusal(request, HTTPStatus.CONFLICT, str(error))

        vars(guarded).setdefault("outsider_rule", "anyone")
        vars(guarded)["features"] = features
        return csrf_exempt(login_not_required(guarded))

    return guard


def _gone(request: HttpRequest, link: SecretLink) -> HttpResponse:
    return refusal(request, HTTPStatus.GONE, "This link no longer works. Ask the office for a new one.")


def by_link(
    model: type[SecretLink], *features: Feature, lapsed: View = _gone, most_bytes: int = FORM_BYTES
) -> Callable[[View], View]:
    """As `for_anyone`, but the route's `<token>` must be a live link, which the view gets as `link`.

    `link.token` is there for making the page's own addresses. A link that has expired or been revoked
    goes to the view `lapsed`, or to a plain page with status 410.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def opened(request: OutsideRequest, /, token: str, **arguments: Any) -> HttpResponseBase:
            link = model.find(token)
            if link is None:
                raise Http404
            link.token = token
            response = view(request, link=link, **arguments) if link.is_live else lapsed(request, link=link)
            response["X-Robots-Tag"] = "noindex, nofollow"
            return response

        vars(opened)["outsider_rule"] = "link"
        return for_anyone(*features, most_bytes=most_bytes)(opened)

    return guard


def refusal(request: HttpRequest, status: HTTPStatus, cause: str) -> HttpResponse:
    """Says why, hands back what was typed, and gives another way to reach the office."""
    posted = _posted_text(request)
    context = {
        "cause": cause,
        "posted": posted,
        "typed": [value for _, value in posted if " " in value.strip() or "@" in value],
        "may_retry": status == HTTPStatus.TOO_MANY_REQUESTS and request.content_type != "multipart/form-data",
    }
    return render(request, "outsiders/refusal.html", context, status=status)


def _require_open(request: OutsideRequest, features: tuple[Feature, ...]) -> None:
    enabled = vars(request)["features"] = enabled_features()
    if enabled.isdisjoint(features):
        raise Http404
    try:
        request.office = in_force()
    except NoOfficeError:
        raise Http404 from None
    timezone.activate(request.office.time_zone)


def _unfit_post(request: HttpRequest, most_bytes: int) -> HttpResponse | None:
    if _size(request) > most_bytes:
        cause = f"That is more than the {filesizeformat(most_bytes)} that can be sent here at one time."
        return refusal(request, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
    # Or another site could have each of its visitors send a form, and so get round the limits.
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") == "cross-site":
        return refusal(request, HTTPStatus.FORBIDDEN, "This form was sent from another website.")
    return None


def _size(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH", "")
    return int(length) if str(length).isdecimal() else 0


def _posted_text(request: HttpRequest) -> list[tuple[str, str]]:
    if request.method != "POST" or _size(request) > LARGEST_ECHOED:
        return []
    if not hasattr(request, "_files"):
        request.upload_handlers = []  # Files are passed over, not spooled.
    try:
        return [(name, value) for name, values in request.POST.lists() for value in values]
    except (SuspiciousOperation, MultiPartParserError):
        return []
