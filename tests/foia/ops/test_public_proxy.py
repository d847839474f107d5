"""docs/deployment/nginx-public.conf, in a real nginx before a real desk."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPSConnection
from urllib.parse import urlencode

import pytest
import trustme
from lxml import html

from foia.locations import asset_dir
from foia.ui.errors import OUTSIDE_PATHS
from tests.support.portal import FILLED_IN
from tests.support.routes import routes, sample_address
from tests.support.services import CHECKOUT, free_port, is_listening, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
TURN_ON = "from tests.support.portal import turn_on; turn_on()"


@contextmanager
def running_nginx(folder, port, desk_port, authority):
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "tls.pem")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off;
        master_process off;
        pid {folder}/nginx.pid;
        events {{}}
        http {{
            access_log {folder}/access.log;
            {"".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            include "{CHECKOUT}/docs/deployment/nginx-public-zones.conf";
            upstream desk {{ server 127.0.0.1:{desk_port}; }}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate {folder}/tls.pem;
                ssl_certificate_key {folder}/tls.pem;
                include "{CHECKOUT}/docs/deployment/nginx-public.conf";
            }}
        }}""")
    with subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", folder / "error.log"]) as nginx:
        try:
            wait_until(lambda: nginx.poll() is not None or is_listening(port), "nginx")
            assert nginx.poll() is None
            yield
        finally:
            nginx.terminate()


@pytest.fixture
def ask(installation, tmp_path):
    """ask(path) is the response and its text. The path is sent exactly as it is written."""
    if not NGINX:
        pytest.skip("nginx is not installed")
    port, authority, trust = free_port(), trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    installation.environment |= {
        "FOIA_OUTSIDE_URL": f"https://localhost:{port}",
        "FOIA_EMBEDDING_MODEL": "off",
        "FOIA_PUBLIC_FILINGS": "1",
    }
    installation.run("init", "--office", asset_dir("fixtures") / "offices/marlowe")
    installation.run("shell", "-c", TURN_ON)
    installation.serve()

    def send(path, form=None, headers=()):
        with closing(HTTPSConnection("localhost", port, context=trust)) as connection:
            sent = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
            connection.request("POST" if form else "GET", path, form and urlencode(form), sent)
            response = connection.getresponse()
            return response, response.read().decode()

    with running_nginx(tmp_path, port, installation.port, authority):
        yield send


def files_that_outsiders_pages_load():
    templates = {path: path.read_text() for path in asset_dir("templates").rglob("*.html")}
    theirs = [text for path, text in templates.items() if "outsiders" in path.parts or '"outsiders/' in text]
    return {f"/static/{name}" for text in theirs for name in re.findall(r"{% static ['\"](.+?)['\"]", text)}


def test_strangers_reach_their_pages_and_nothing_else(ask, tmp_path):
    filed, _ = ask("/public/request/", FILLED_IN)
    link = filed.headers["Location"]
    page, text = ask(link)
    assert (page.status, page.headers["Referrer-Policy"]) == (200, "no-referrer")
    needed = {
        *files_that_outsiders_pages_load(),
        *html.fromstring(text).xpath("//@href[starts-with(., '/')]"),
    }
    assert "/static/public/public.css" in needed
    assert dict.fromkeys(needed, 200) == {address: ask(address)[0].status for address in needed}
    assert "X-Trace-Id" in ask("/custodian/nobody/")[0].headers

    # Only the desk gives this header, so without it the desk was not asked.
    staff = [sample_address(pattern) for _, pattern, _ in routes() if not pattern.startswith(OUTSIDE_PATHS)]
    sideways = ["/public/../admin/", "/public/%2e%2e/admin/", "/static/public/../desk.js", "//admin/"]
    for address in [*staff, *sideways, "/healthz", "/static/admin/css/base.css"]:
        response, _ = ask(address)
        assert (response.status, response.headers["X-Trace-Id"]) == (302 if address == "/" else 404, None), (
            address
        )
    assert "Public records" in ask("/admin/../public/")[1]

    refused, text = ask(
        "/public/request/", FILLED_IN | {"text": "And more"}, {"X-Forwarded-For": "192.0.2.1"}
    )
    assert (refused.status, "And more" in text) == (429, True)
    too_large, text = ask("/public/request/", headers={"Content-Length": str(13 << 20)})
    assert (too_large.status, "write to the office" in text) == (413, True)
    assert not [log for log in tmp_path.glob("*.log") if "/public/" in log.read_text()]
