"""An OAuth 2 token endpoint on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

from foia.mail_oauth import forget_token
from tests.support.services import free_port


@contextmanager
def token_server(settings, *replies):
    """Gives the replies in turn, and yields the list of what it was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())))
            reply = replies[len(asked) - 1]
            self.send_response(400 if "error" in reply else 200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", free_port()), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.MAIL_TOKEN_URL = f"http://127.0.0.1:{server.server_port}/token"
        settings.MAIL_CLIENT_ID, settings.MAIL_CLIENT_SECRET = "desk", "its secret"
        try:
            yield asked
        finally:
            server.shutdown()
            forget_token()
