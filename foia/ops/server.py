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
from foia.ops.proxies import behind_proxies
from foia.wsgi import application


def serve(host: str, port: int, when_listening: Callable[[str], None] = lambda address: None) -> NoReturn:
    site = behind_proxies(application, settings.TRUSTED_PROXY)
    try:
        server = create_server(
            site, host=host, port=port, threads=8, ident="", clear_untrusted_proxy_headers=False, **_sizes()
        )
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


def _sizes() -> dict[str, Any]:
    return {
        # With room for the form around the files, so that the form can say when they are too large.
        "max_request_body_size": settings.MAX_UPLOAD_BYTES + (64 << 20),
        "recv_bytes": 1 << 18,
        # A download waits for a slow reader in memory, and never spills into a temporary file.
        "outbuf_high_watermark": 4 << 20,
        "outbuf_overflow": 32 << 20,
    }
