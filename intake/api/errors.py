"""Every failure as JSON: {"error": "the place: the cause"}."""

import logging
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import (
    ImproperlyConfigured,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.db import OperationalError
from django.http import Http404, HttpResponse, JsonResponse, UnreadablePostError
from ninja.errors import HttpError, ValidationError

from directive.validation import InputError
from foia.accounts.tokens.actions import BadTokenError, TooManyCallsError
from foia.audit.tracing import current_trace
from foia.disk import DISK_FULL, is_disk_full
from foia.refusal import RefusedError
from intake.api.lookups import NotFoundError

log = logging.getLogger(__name__)

# These say what is wrong in their own words. The first kind that fits is taken.
_STATUSES: dict[type[Exception], HTTPStatus] = {
    BadTokenError: HTTPStatus.UNAUTHORIZED,
    TooManyCallsError: HTTPStatus.TOO_MANY_REQUESTS,
    PermissionDenied: HTTPStatus.FORBIDDEN,
    NotFoundError: HTTPStatus.NOT_FOUND,
    RefusedError: HTTPStatus.CONFLICT,
    InputError: HTTPStatus.UNPROCESSABLE_ENTITY,
    ImproperlyConfigured: HTTPStatus.SERVICE_UNAVAILABLE,
}


def problem(status: int, message: str) -> HttpResponse:
    response = JsonResponse({"error": message}, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def response_to(error: Exception) -> HttpResponse:
    response = problem(*_explained(error))
    if isinstance(error, TooManyCallsError):
        response["Retry-After"] = str(error.seconds)
    return response


def _explained(error: Exception) -> tuple[int, str]:
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    match error:
        case ValidationError():
            return HTTPStatus.UNPROCESSABLE_ENTITY, _first_fault(error)
        case HttpError():
            return error.status_code, f"The body is not JSON: {error.__cause__ or error}"
        case Http404():
            return HTTPStatus.NOT_FOUND, "There is no such route. /api/openapi.json lists them."
        case RequestDataTooBig():
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"The body is over the limit of {most:,} bytes."
        case SuspiciousOperation() | UnreadablePostError():
            return HTTPStatus.BAD_REQUEST, "The call could not be read."
    log.error("An API call failed", exc_info=error)
    if is_disk_full(error):
        return HTTPStatus.INSUFFICIENT_STORAGE, DISK_FULL
    if isinstance(error, OperationalError):
        return HTTPStatus.SERVICE_UNAVAILABLE, "The database cannot be used just now. Try again."
    return HTTPStatus.INTERNAL_SERVER_ERROR, f"The desk failed. Its log has the trace {current_trace()}."


def _first_fault(error: ValidationError) -> str:
    fault = error.errors[0]
    source, *steps = fault["loc"]
    if source == "body":
        # The first step is only the name of the view's argument.
        del steps[:1]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if not place and fault["type"] != "value_error":
        return "body: expected a JSON object"
    return f"{place or source}: {fault['msg'].removeprefix('Value error, ')}"
