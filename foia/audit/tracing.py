"""One id that follows a request through the web, the task, the model call and the logs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter
from uuid import uuid4

from django.http import HttpRequest, HttpResponse

log = logging.getLogger(__name__)

_trace_id = ContextVar("trace_id", default="")


def current_trace() -> str:
    return _trace_id.get()


@contextmanager
def traced(trace_id: str = "") -> Iterator[str]:
    token = _trace_id.set(trace_id or uuid4().hex)
    try:
        yield _trace_id.get()
    finally:
        _trace_id.reset(token)


def trace_requests(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = perf_counter()
        with traced() as trace_id:
            response = respond(request)
            # The route and not the address, which may hold a secret link or a search.
            route = f"/{request.resolver_match.route}" if request.resolver_match else None
            fields = {
                "route": route,
                "status": response.status_code,
                "seconds": round(perf_counter() - started, 3),
            }
            log.info("%s %s", request.method, route or "(no route)", extra={"fields": fields})
        response["X-Trace-Id"] = trace_id
        return response

    return middleware
