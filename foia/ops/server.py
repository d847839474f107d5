"""The web server."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn
from wsgiref.types import WSGIApplication

from django.conf import settings
from waitress.server import create_server

from directive.validation import InputError
from foia.ops import workers
from foia.ops.proxies import behind_proxies
from foia.ops.thread_pools import ThreadPools, outsiders_in_turn
from foia.wsgi import application


def serve(host: str, port: int, when_listening: Callable[[str], None] = lambda address: None) -> NoReturn:
    try:
        server = web_server(application, host, port)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}:{port}: {error}. Choose another with --port.") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if not settings.REDIS_URL:
        workers.start_embedded()
    address = f"http://{host}:{getattr(server, 'effective_port', port)}/"
    settings.OUTSIDE_URL = settings.OUTSIDE_URL or address.rstrip("/")
    when_listening(address)
    shown = settings.PUBLIC_URL.geturl() or address
    print(f"The desk is at {shown} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
    # Python's own shutdown aborts if a background thread is inside the embedding model.
    # Nothing is lost by skipping it: every task is safe to kill.
    os._exit(0)


def web_server(site: WSGIApplication, host: str, port: int) -> Any:
    site = behind_proxies(outsiders_in_turn(site), settings.TRUSTED_PROXY)
    pools: Any = ThreadPools()
    return create_server(
        site,
        host=host,
        port=port,
        ident="",
        clear_untrusted_proxy_headers=False,
        _dispatcher=pools,
        **_sizes(),
    )


def _sizes() -> dict[str, Any]:
    return {
        # With room for the form around the files, so that the form can say when they are too large.
        "max_request_body_size": settings.MAX_UPLOAD_BYTES + (64 << 20),
        "connection_limit": 500,
        # select() cannot watch a descriptor numbered above 1023.
        "asyncore_use_poll": True,
        "recv_bytes": 1 << 18,
        # A download waits for a slow reader in memory, and never spills into a temporary file.
        "outbuf_high_watermark": 4 << 20,
        "outbuf_overflow": 32 << 20,
    }
