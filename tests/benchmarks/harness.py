"""What benchmarks share: empty desks to fill, a fair way to time them, and figures to report.

A benchmark is a module with `measure(bench)`, which yields Figures. It calls `pytest.skip` if it cannot run.
With `USES_DATABASE = False` it runs once, not on each database. With `BY_WALL_CLOCK = True` it runs alone.
"""

import operator
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple
from uuid import uuid4

import django
import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

ROUNDS = 9
_BOUNDS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    # Such as ("at most", 2).
    target: tuple[str, float] | None = None
    note: str = ""
    unit: str = "times"

    @property
    def is_missed(self):
        return bool(self.target) and not _BOUNDS[self.target[0]](self.value, self.target[1])

    def __str__(self):
        value = f"{self.value:,.{2 if self.value < 10 else 0}f} {self.unit}"
        target = (
            f"{'MISSED' if self.is_missed else 'met'}: {self.target[0]} {self.target[1]}"
            if self.target
            else ""
        )
        return f"{self.name:<54}{value:>15}  {target:<20}{self.note}".rstrip()


class Cost(NamedTuple):
    seconds: float
    queries: int

    def __str__(self):
        return f"{1000 * self.seconds:,.1f} ms in {self.queries} queries"


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


class Bench:
    """One benchmark on one database. All that it makes is removed when it ends."""

    def __init__(self, stack, postgres, is_quick):
        self.stack, self.postgres, self.is_quick = stack, postgres, is_quick

    def size(self, full, quick):
        return quick if self.is_quick else full

    def folder(self):
        return Path(self.stack.enter_context(tempfile.TemporaryDirectory(prefix="foia-bench-")))

    def installation(self, **environment):
        """An empty data folder and database, for real `foia` commands."""
        from tests.support.services import (
            Installation,
        )  # Needs Django, which a desk's process has yet to set up.

        if self.postgres:
            name = f"bench_{uuid4().hex}"
            with psycopg.connect(self.postgres.url, autocommit=True) as server:
                server.execute(f"CREATE DATABASE {name}")
            environment["DATABASE_URL"] = f"{self.postgres.url.rpartition('/')[0]}/{name}"
        installation = Installation(self.folder(), **{"FOIA_READER": "offline"} | environment)
        self.stack.callback(installation.close)
        return installation

    def desk(self, **environment):
        desk = Desk(self.installation(**environment))
        self.stack.callback(desk.close)
        return desk


class Desk:
    """A migrated installation, with a process of its own, so that two desks share no cache."""

    def __init__(self, installation):
        self.installation = installation
        self._process = ProcessPoolExecutor(1, get_context("spawn"), _enter, (installation.environment,))
        self._process.submit(int)  # Starts it now, so that several desks get ready side by side.

    def call(self, function, *arguments):
        return self._process.submit(function, *arguments).result()

    def cost(self, function, *arguments):
        return self.call(_cost, function, arguments)

    def close(self):
        self._process.shutdown()


def _enter(environment):
    os.environ.update(environment)
    django.setup()
    call_command("migrate", verbosity=0)


def _cost(function, arguments):
    queries, clock = [], _processor_clock()

    def count(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        started = clock()
        function(*arguments)
        return Cost(clock() - started, len(queries))


@cache
def _processor_clock():
    """The processor time of this process and of PostgreSQL on its behalf, which other load barely moves."""
    if connection.vendor != "postgresql":
        return process_time
    with connection.cursor() as cursor:
        # The time of parallel workers would go uncounted.
        cursor.execute("SET max_parallel_workers_per_gather = 0")
    backend = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    if not backend.exists():
        return perf_counter
    return lambda: process_time() + int(backend.read_text().split()[0]) / 1e9


def best_costs(*jobs, rounds=ROUNDS):
    """A job is (desk, function, *arguments). They take turns, so that other load falls on all alike.

    Each keeps its best round, as that load can only add to the time.
    """
    turns = [[desk.cost(*job) for desk, *job in jobs] for _ in range(rounds)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*turns, strict=True)]


def ratio(name, base, other, target=None):
    return Figure(name, other.seconds / base.seconds, target, f"{base} -> {other}")


def growth(name, desks, *job, target=None, rounds=ROUNDS):
    """What a job costs on the second desk, against the first."""
    return ratio(name, *best_costs(*((desk, *job) for desk in desks), rounds=rounds), target)


def usage_of(installation, *arguments):
    """What a real `foia` command takes."""
    command, started = [sys.executable, "-m", "foia", *map(str, arguments)], perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(command, env=installation.environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        output.seek(0)
        assert status == 0, output.read()
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status")
    if not status.exists():
        pytest.skip("a running process's memory is read from /proc, which only Linux has")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024
