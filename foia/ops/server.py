"""The web server."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from django.conf import settings
from waitress.server import create_server

from directive.validation import InputError
from foia.ops import workers
from foia.wsgi import application


def serve(host: str, port: int, when_listening: Callable[[str], None] = lambda address: None) -> NoReturn:
    try:
        server = create_server(application, host=host, port=port, threads=8, ident="", **_sizes(), **_proxy())
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}:{port}: {error}. Choose another with --port.") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if not settings.REDIS_URL:
        workers.start_embedded()
    address = f"http://{host}:{getattr(server, 'effective_port', port)}/"
    when_listening(address)
    shown = settings.PUBLIC_URL.geturl() or address
    print(f"The desk is at {shown} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server.run()
    # Python's own shutdown aborts if a background thread is inside the embedding model.
    # Nothing is lost by skipping it: every task is safe to kill.
    os._exit(0)


def _sizes() -> dict[str, Any]:
    return {
        # With room for the form around the files, so that the form can say when they are too large.
        "max_request_body_size": settings.MAX_UPLOAD_BYTES + (64 << 20),
        "recv_bytes": 1 << 18,
        # A download waits for a slow reader in memory, and never spills into a temporary file.
        "outbuf_high_watermark": 4 << 20,
        "outbuf_overflow": 32 << 20,
    }


def _proxy() -> dict[str, Any]:
    """Only the named proxy is believed about a visitor's address and scheme."""
    if not settings.TRUSTED_PROXY:
        return {}
    headers = "x-forwarded-for x-forwarded-proto"
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": headers}
