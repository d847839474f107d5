"""The desk behind a real PgBouncer, which gives each transaction another session."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import psycopg
import pytest

from foia.locations import asset_dir
from tests.support.services import free_port, is_listening, running_postgres, wait_until

SETTINGS = """\
[databases]
postgres = host=127.0.0.1 port={postgres} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""


@pytest.fixture
def pooled_url():
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    with running_postgres() as postgres:
        port, settings = free_port(), postgres.folder / "pgbouncer.ini"
        settings.write_text(SETTINGS.format(postgres=postgres.port, port=port))
        url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        with subprocess.Popen([program, "--quiet", settings], user=postgres.owner) as pooler:
            try:
                wait_until(lambda: is_listening(port), "PgBouncer")
                # Two transactions at once open two sessions, which then take turns.
                with ExitStack() as both:
                    for _ in range(2):
                        both.enter_context(psycopg.connect(url)).execute("SELECT 1")
                yield url
            finally:
                pooler.kill()


def test_commands_that_stream_rows_work(installation, pooled_url, tmp_path):
    installation.environment["DATABASE_URL"] = pooled_url
    installation.run("init", "--office", asset_dir("fixtures") / "offices" / "marlowe")
    assert "is whole" in installation.run("audit", "verify").stdout
    installation.run("export", tmp_path / "office")
    assert '"window_from"' in (tmp_path / "office" / "priors.json").read_text()
