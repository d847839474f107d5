"""`make stack`: PostgreSQL, Redis, three workers and a TLS proxy."""

import json
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import pytest

from foia.locations import asset_dir
from tests.support.services import CHECKOUT, free_port, is_listening, wait_until


@pytest.fixture
def stack(installation):
    if not shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin"):
        pytest.skip("nginx is not installed")
    # Not pytest's folder, which PostgreSQL's own user cannot enter.
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o711)
        folder, port = Path(parent, "stack"), free_port()
        settings = {
            "FOIA": f"{Path(sys.executable).parent}/foia",
            "STACK_DIR": str(folder),
            "STACK_PORT": str(port),
        }
        command = [
            CHECKOUT / "docs/deployment/stack.sh",
            "--office",
            asset_dir("fixtures") / "offices/marlowe",
        ]
        with subprocess.Popen(command, env=installation.environment | settings) as script:
            try:
                wait_until(lambda: script.poll() is not None or is_listening(port + 1), "the stack")
                assert script.poll() is None
                yield port, ssl.create_default_context(cafile=folder / "certificate.pem")
            finally:
                script.terminate()
        assert not any(map(is_listening, range(port, port + 3)))


def test_the_stack_serves_over_tls_with_safe_cookies(stack):
    port, trust = stack

    def is_healthy():
        with suppress(OSError), urlopen(f"https://localhost:{port}/healthz", context=trust) as response:
            return json.load(response)["status"] == "ok"

    wait_until(is_healthy, "the workers")
    # Straight at the web process, a visitor is sent to the proxy.
    with urlopen(f"http://127.0.0.1:{port + 1}/accounts/login/", context=trust) as response:
        assert response.url.startswith(f"https://localhost:{port}/")
        assert "max-age" in response.headers["Strict-Transport-Security"]
        assert {"Secure", "HttpOnly"} <= set(response.headers["Set-Cookie"].split("; "))
