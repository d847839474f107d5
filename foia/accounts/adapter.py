"""Every sign-in ends here, by password or single sign-on, after any second factor."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

from foia.accounts.actions import record_sign_in
from foia.accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_login_stages(self) -> list[str]:
        return ["allauth.mfa.stages.AuthenticateStage"]

    def login(self, request: HttpRequest, user: User) -> None:
        SessionStore.clear_expired()
        record_sign_in(user, _how(get_authentication_records(request, user)))
        login(request, user, settings.AUTHENTICATION_BACKENDS[-1])

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The desk's pages say things in their own words."""


def _how(steps: list[dict[str, Any]]) -> str:
    """The steps may begin with those of an attempt that was given up."""
    first = next(step["method"] for step in reversed(steps) if step["method"] != "mfa")
    second = {"totp": " and a code from an app", "recovery_codes": " and a recovery code"}
    return ("a password" if first == "password" else "single sign-on") + second.get(
        steps[-1].get("type", ""), ""
    )
