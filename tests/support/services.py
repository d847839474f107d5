"""Real servers on loopback, and the desk as real processes."""

import fcntl
import itertools
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.support.cases import PASSWORD

CHECKOUT = Path(__file__).resolve().parents[2]

# Below the range that the system lends to outgoing connections, which could take a port as its server starts.
_PORTS = itertools.cycle(range(20_000, 32_000, 4))
_CLAIMS = os.open(Path(tempfile.gettempdir(), f"foia-test-ports-{os.getuid()}"), os.O_RDWR | os.O_CREAT)


def free_port():
    """A free port, with three after it. A lock on its byte of a shared file keeps other processes off it."""
    while True:
        port = next(_PORTS)
        with suppress(OSError):
            fcntl.lockf(_CLAIMS, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
            for step in range(4):
                socket.create_server(("127.0.0.1", port + step)).close()
            return port


def wait_until(condition, what, seconds=600):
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

    def query(self, sql):
        if url := self.environment.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                return database.execute(sql).fetchall()
        with closing(sqlite3.connect(self.folder / "desk.sqlite3", timeout=60)) as database:
            return database.execute(sql).fetchall()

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
    def __init__(self, folder, certificate=None):
        """`certificate` is a file that holds the key too. With one, the server speaks only TLS."""
        self.folder, self.certificate, self.port = folder, certificate, free_port()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", str(self.folder)]
        if self.certificate:
            options += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            options += ["--tls-cert-file", self.certificate, "--tls-key-file", self.certificate]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres:
    """A cluster of its own, which a test may crash."""

    def __init__(self):
        found = [
            *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")),
            *filter(None, [shutil.which("initdb")]),
        ]
        if not found:
            pytest.skip("PostgreSQL is not installed")
        self.programs, self.port = Path(found[-1]).resolve().parent, free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root, and its own user cannot enter pytest's folders.
        self.owner = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="foia-postgres-"))
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "--auth=trust", "--encoding=UTF8", "--username=postgres", "--no-sync")

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_postgres():
    server = Postgres()
    server.start()
    try:
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.folder)


@contextmanager
def running_redis(certificate=None):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = Redis(folder, certificate)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture
def installation(tmp_path):
    desk = Installation(tmp_path / "desk")
    yield desk
    desk.close()


@pytest.fixture
def redis_server():
    with running_redis() as server:
        yield server
