"""Staff and outsiders have threads of their own, so that no flood or slow download can take an officer's."""

from collections.abc import Iterable
from threading import Semaphore
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from waitress.task import ThreadedTaskDispatcher

from foia.ui.errors import OUTSIDE_PATHS

# A download keeps its thread until its last few megabytes.
THREADS = {"staff": 8, "outsiders": 24, "static": 2}
# Python runs one thread at a time, so each page being worked out slows all the others.
OUTSIDERS_AT_ONCE = 3
# Storing an upload this large is mostly waiting for the disk, and would keep a turn for too long.
LARGE_UPLOAD = 16 << 20


class ThreadPools:
    """Stands in for waitress's one dispatcher."""

    def __init__(self) -> None:
        self.pools = {name: ThreadedTaskDispatcher() for name in THREADS}
        for name, pool in self.pools.items():
            pool.set_thread_count(THREADS[name])

    def add_task(self, channel: Any) -> None:
        # A request that could not be parsed has no path.
        self.pools[_pool_for(getattr(channel.requests[0], "path", ""))].add_task(channel)

    def shutdown(self, cancel_pending: bool = True, timeout: int = 5) -> None:
        for pool in self.pools.values():
            pool.shutdown(cancel_pending, timeout)


def outsiders_in_turn(application: WSGIApplication) -> WSGIApplication:
    """Only working out a response takes a turn. Streaming it does not."""
    turns = Semaphore(OUTSIDERS_AT_ONCE)

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (
            _pool_for(environ["PATH_INFO"]) != "outsiders"
            or int(environ.get("CONTENT_LENGTH") or 0) > LARGE_UPLOAD
        ):
            return application(environ, start_response)
        with turns:
            return application(environ, start_response)

    return respond


def _pool_for(path: str) -> str:
    path = f"/{path.lstrip('/')}"
    if path.startswith(OUTSIDE_PATHS):
        return "outsiders"
    return "static" if path.startswith(str(settings.STATIC_URL)) else "staff"
