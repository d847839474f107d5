"""The way to the provider, and the way back."""

import logging
from collections.abc import Callable

from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect import views as openid
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from foia.accounts.models import Role
from foia.accounts.permissions import StaffRequest, for_role
from foia.accounts.sso.adapter import turned_back
from foia.accounts.sso.identity import PROVIDER_ID

log = logging.getLogger(__name__)


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    """A link, as the content security policy lets no form lead to another host."""
    asked = request.GET.get("next", "")
    afterwards = asked if url_has_allowed_host_and_scheme(asked, request.get_host()) else None
    return _with_provider(request, lambda: _to_provider(request, AuthProcess.LOGIN, afterwards))


@require_POST
@for_role(Role.OFFICER)
def connect(request: StaffRequest) -> HttpResponse:
    """This one must be a form, so a page of ours stands between it and the provider."""

    def leave() -> HttpResponse:
        address = _to_provider(request, AuthProcess.CONNECT)["Location"]
        response = render(
            request, "accounts/to_provider.html", {"address": address, "name": settings.OIDC_NAME}
        )
        response["Refresh"] = f"0; url={address}"
        return response

    return _with_provider(request, leave)


@login_not_required
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _with_provider(request, lambda: openid.callback(request, provider_id))


def _to_provider(request: HttpRequest, process: str, afterwards: str | None = None) -> HttpResponse:
    response: HttpResponse = (
        get_adapter().get_provider(request, PROVIDER_ID).redirect(request, process, afterwards)
    )
    return response


def _with_provider(request: HttpRequest, step: Callable[[], HttpResponse]) -> HttpResponse:
    if not settings.OIDC_ISSUER:
        raise Http404
    try:
        return step()
    except (OSError, KeyError):  # requests' errors, and an answer that lacks something
        log.exception("The OpenID provider could not be used")
        why = f"{settings.OIDC_NAME} is not answering as it should. Try again later, or use a password."
        return turned_back(request, why)
