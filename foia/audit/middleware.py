from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from foia.audit.actions import writing
from foia.ui.editing import AS_SHOWN


def edits_in_turn(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Nobody else writes between an EditingForm's look at the stored values and its saving."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # An upload is too slow to hold the lock for.
        is_plain_form = request.content_type == "application/x-www-form-urlencoded"
        if is_plain_form and request.user.is_authenticated and AS_SHOWN in request.POST:
            with writing():
                return respond(request)
        return respond(request)

    return middleware
