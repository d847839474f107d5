"""One id that follows a request through the web, the task, the model call and the logs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from uuid import uuid4

from django.http import HttpRequest, HttpResponse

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
        with traced() as trace_id:
            response = respond(request)
        response["X-Trace-Id"] = trace_id
        return response

    return middleware
