"""The one way into the API's views: a token first, and JSON whatever goes wrong."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from foia.accounts.models import Role
from foia.accounts.tokens.actions import admit
from foia.accounts.tokens.models import Token
from intake.api.errors import problem, response_to

View = Callable[..., HttpResponse]


class TokenRequest(HttpRequest):
    """For annotations: a request that has passed `for_tokens`."""

    token: Token


def for_tokens(view: View, *, staff_too: bool = False) -> View:
    """There is no CSRF check, so `staff_too`, which admits a session, is for views that change nothing."""

    @wraps(view)
    def guarded(request: TokenRequest, **arguments: Any) -> HttpResponse:
        try:
            if not (staff_too and request.user.is_authenticated):
                scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
                if scheme.lower() != "bearer":
                    return problem(HTTPStatus.UNAUTHORIZED, "Send the header Authorization: Bearer TOKEN.")
                request.token = admit(secret.strip())
            return _method_refusal_as_json(view(request, **arguments))
        except Exception as error:
            return response_to(error)

    if staff_too:
        vars(guarded)["required_role"] = Role.OFFICER
    return csrf_exempt(login_not_required(guarded))


def _method_refusal_as_json(response: HttpResponse) -> HttpResponse:
    if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
        return response
    allowed = ", ".join(sorted(response["Allow"].split(", ")))
    refusal = problem(response.status_code, f"This route takes only {allowed}.")
    refusal["Allow"] = allowed
    return refusal
