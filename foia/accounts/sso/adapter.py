"""allauth speaks the protocol. Who gets in, and as whom, is decided in foia.accounts.sso.actions."""

from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from foia.accounts.sso import actions
from foia.accounts.sso.identity import PROVIDER_ID, Identity
from foia.refusal import RefusedError


def discovery_url() -> str:
    issuer = settings.OIDC_ISSUER
    return issuer if "/.well-known/" in issuer else f"{issuer.rstrip('/')}/.well-known/openid-configuration"


def issuer_that_answers() -> str:
    with SsoAdapter().get_requests_session() as session:
        response = session.get(discovery_url())
        response.raise_for_status()
        return str(response.json()["issuer"])


def turned_back(request: HttpRequest, why: str) -> HttpResponse:
    messages.error(request, why)
    return redirect("security" if request.user.is_authenticated else "login")


class SsoAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(self, request: HttpRequest, provider: Any = None, client_id: Any = None) -> list[SocialApp]:
        options = {"server_url": discovery_url(), "scope": settings.OIDC_SCOPES, "oauth_pkce_enabled": True}
        app = SocialApp(
            provider="openid_connect",
            provider_id=PROVIDER_ID,
            name=settings.OIDC_NAME,
            client_id=settings.OIDC_CLIENT_ID,
            secret=settings.OIDC_CLIENT_SECRET,
            settings=options,
        )
        return [app] if settings.OIDC_ISSUER else []

    def pre_social_login(self, request: Any, sociallogin: SocialLogin) -> None:
        identity = None
        try:
            identity = Identity.from_tokens(sociallogin.account.extra_data)
            if sociallogin.state.get("process") == AuthProcess.CONNECT:
                self._connect(request, identity)
            sociallogin.account = actions.admit(identity)
            sociallogin.user = sociallogin.account.user
        except RefusedError as refusal:
            if identity:
                actions.record_refusal(identity, str(refusal))
            raise ImmediateHttpResponse(turned_back(request, str(refusal))) from None

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, **_: Any
    ) -> None:
        cause = "was cancelled or denied" if error == AuthError.CANCELLED else "failed, or took too long"
        why = f"Signing in with {settings.OIDC_NAME} {cause}. Try again, or use a password."
        raise ImmediateHttpResponse(turned_back(request, why))

    def _connect(self, request: Any, identity: Identity) -> NoReturn:
        if not request.user.is_authenticated:
            raise RefusedError("You were signed out meanwhile, so nothing was connected.")
        actions.connect(request.user, identity)
        messages.success(request, f"You can now sign in with {settings.OIDC_NAME}.")
        raise ImmediateHttpResponse(redirect("security"))
