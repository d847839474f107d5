from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from intake.office.setup.actions import has_admin
from intake.office.setup.models import Invitation


class FirstRunMiddleware(MiddlewareMixin):
    """Leads a desk with no office to its set-up."""

    def process_view(
        self, request: Any, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        route = request.resolver_match.url_name
        if route == "login" and request.method == "GET" and Invitation.objects.exists() and not has_admin():
            messages.info(request, "This desk has no admin yet. Open the link that “foia init” printed.")
        # Accounts and the audit trail lie below the directive, and work without it.
        needs_office = hasattr(view, "required_role") and not view.__module__.startswith("foia.")
        if request.office or not request.user.is_authenticated or not needs_office or route == "first_run":
            return None
        if request.user.is_admin:
            return redirect("first_run", "office")
        return render(request, "setup/not_yet.html", status=409)
