"""Real servers on loopback, and the desk as real processes."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.cases import PASSWORD

CHECKOUT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=120):
    """The limit is only there to end a hang; it is no measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Installation:
    """A data folder, and the `foia` processes that run on it."""

    def __init__(self, folder, **environment):
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {
            "FOIA_DATA_DIR": str(folder),
            "FOIA_DEMO_PASSWORD": PASSWORD,
            "PYTHONPATH": str(CHECKOUT),
            **environment,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []

    def run(self, *arguments, check=True):
        done = subprocess.run(
            self._command(arguments),
            env=self.environment,
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def start(self, *arguments):
        process = subprocess.Popen(self._command(arguments), env=self.environment, start_new_session=True)
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        """`foia serve`, or with arguments such as ("demo", "--no-browser") another command that serves."""
        process = self.start(*(arguments or ["serve"]), "--port", self.port)
        wait_until(lambda: process.poll() is not None or is_listening(self.port), "the server")
        assert process.poll() is None, "the server stopped"
        urllib.request.urlopen(f"{self.url}/accounts/login/").close()
        return process

    def kill(self, process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)

    def close(self):
        for process in list(self.processes):
            self.kill(process)

    def _command(self, arguments):
        return [sys.executable, "-m", "foia", *map(str, arguments)]


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", str(self.folder)]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def installation(tmp_path):
    desk = Installation(tmp_path / "desk")
    yield desk
    desk.close()


@pytest.fixture
def redis_server(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()
