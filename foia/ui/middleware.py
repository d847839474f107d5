from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from foia.refusal import RefusedError
from foia.ui.errors import REDRAW_MAIN, is_outside
from foia.ui.navigation import page_above, previous_page

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class BrowserPolicyMiddleware(MiddlewareMixin):
    """Nothing inline runs, nothing loads from elsewhere, and no page outlives a sign-out in a cache."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_POLICY)
        response.setdefault("Cache-Control", "no-store")
        if is_outside(request):
            # The address may hold a secret link.
            response["Referrer-Policy"] = "no-referrer"
        return response


class NoNulMiddleware(MiddlewareMixin):
    """PostgreSQL refuses even to look for a NUL, so none in an address reaches a view."""

    def process_request(self, request: HttpRequest) -> None:
        request.path_info = request.path_info.replace("\0", " ")
        request.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "").replace("%00", "%20")


class SignInMiddleware(LoginRequiredMiddleware):
    """Sign-in everywhere. After a lapse it leads back to the page, not to its fragment or its form."""

    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if request.htmx:
            return HttpResponseClientRedirect(redirect_to_login(request.htmx.current_url_abs_path or "/").url)
        if page := previous_page(request):
            return redirect_to_login(page)
        return super().handle_no_permission(request, view_func)


class PostOnlyMiddleware(MiddlewareMixin):
    """A browser that opens a form's address, as it may after signing in, goes to the page above it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "GET" and isinstance(response, HttpResponseNotAllowed) and not response.content:
            return HttpResponseRedirect(page_above(request.path), headers={"Allow": response["Allow"]})
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Explains a refusal that no form was there to show."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, RefusedError):
            return None
        page = render_to_string("409.html", {"refusal": exception}, request)
        return HttpResponse(page, status=409, headers=REDRAW_MAIN)
