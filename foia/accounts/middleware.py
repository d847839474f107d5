from contextlib import suppress
from time import time
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from foia.accounts.second_factor.actions import has_second_factor, needs_second_factor

# Renewing on every request would make every page a database write.
RENEW_AFTER_SECONDS = 30


class IdleMiddleware(MiddlewareMixin):
    """A session lapses SESSION_COOKIE_AGE after it was last saved, so it is saved while its user works."""

    def process_request(self, request: Any) -> None:
        request.idle_seconds = settings.SESSION_COOKIE_AGE - RENEW_AFTER_SECONDS
        is_polling = request.htmx and request.method == "GET"
        if is_polling or not request.user.is_authenticated:
            return
        if time() - request.session.get("renewed", 0) > RENEW_AFTER_SECONDS:
            request.session["renewed"] = time()
            # Saved here, because SessionMiddleware would refuse the page when the disk is full.
            with suppress(UpdateError):
                request.session.save()
            request.session.modified = False


class SecondFactorMiddleware(MiddlewareMixin):
    """A user who needs a second factor and has none can only set one up, or sign out."""

    def process_view(self, request: Any, *_: Any) -> HttpResponse | None:
        user = request.user
        if not user.is_authenticated or request.resolver_match.view_name in (
            "set_up_second_factor",
            "logout",
        ):
            return None
        if not needs_second_factor(user) or has_second_factor(user):
            return None
        response = redirect("set_up_second_factor")
        return HttpResponseClientRedirect(response.url) if request.htmx else response
