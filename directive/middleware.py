from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from directive.in_force import NoOfficeError, in_force


class OfficeMiddleware(MiddlewareMixin):
    """Gives a signed-in user's request the directive in force as `request.office`, and its time zone."""

    def process_view(self, request: Any, view: Callable[..., Any], args: Any, kwargs: Any) -> None:
        request.office = None
        if request.user.is_authenticated:
            try:
                request.office = in_force()
            except NoOfficeError:
                return
            timezone.activate(request.office.time_zone)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response
