from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from foia.audit.actions import writing
from foia.ui.editing import AS_SHOWN

View = TypeVar("View", bound=Callable[..., Any])


def edits_in_turn(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Nobody else writes between an EditingForm's look at the stored values and its saving."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # An upload is too slow to hold the lock for.
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        is_edit = is_plain_form and request.user.is_authenticated and AS_SHOWN in request.POST
        if is_edit and not _locks_for_itself(request):
            with writing():
                return respond(request)
        return respond(request)

    return middleware


def locks_for_itself(view: View) -> View:
    """For a view with slow work besides its saving. It must catch a stale form under its own lock."""
    vars(view)["locks_for_itself"] = True
    return view


def _locks_for_itself(request: HttpRequest) -> bool:
    with suppress(Resolver404):
        return hasattr(resolve(request.path_info).func, "locks_for_itself")
    return False
