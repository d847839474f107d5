"""A flood of public requests at a real server, while an officer works."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from statistics import median
from threading import Event
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

import psycopg

from tests.benchmarks.bench_files import open_cases
from tests.benchmarks.harness import Figure

BY_WALL_CLOCK = True
CONNECTIONS = 120


def turn_the_form_on():
    from tests.support.portal import turn_on

    turn_on()


def flood(port, statuses, stop):
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        while not stop.is_set():
            body = urlencode({"text": f"All the records about {uuid4().hex}", "email": "flood@example.org"})
            connection.request(
                "POST", "/public/request/", body, {"Content-Type": "application/x-www-form-urlencoded"}
            )
            response = connection.getresponse()
            response.read()
            statuses.append(response.status)


def work(visitor, reference, rounds):
    """The seconds of each round: open the queue, then add a note, which shows the case."""
    times = []
    for _ in range(rounds):
        started, note = perf_counter(), uuid4().hex
        assert visitor.get("/").status == 200
        assert note.encode() in visitor.post(f"/requests/{reference}/notes/", **{"note-text": note}).content
        times.append(perf_counter() - started)
    return times


@contextmanager
def write_lock_held(installation):
    from foia.audit.actions import _WRITERS_LOCK

    if url := installation.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITERS_LOCK])
            yield
    else:
        with closing(sqlite3.connect(installation.folder / "desk.sqlite3", timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


def measure(bench):
    from tests.support.services import wait_until
    from tests.support.visitor import Visitor

    desk, rounds = bench.desk(FOIA_EMBEDDING_MODEL="off"), bench.size(12, 2)
    (reference,), installation = desk.call(open_cases, 1), desk.installation
    desk.call(turn_the_form_on)
    installation.serve()
    officer, statuses, stop = Visitor(installation.url, "officer"), [], Event()
    quiet = work(officer, reference, rounds + 1)[1:]

    with ThreadPoolExecutor(CONNECTIONS) as threads:
        started = perf_counter()
        flooders = [threads.submit(flood, installation.port, statuses, stop) for _ in range(CONNECTIONS)]
        try:
            flooded = work(Visitor(installation.url, "officer"), reference, rounds)
            wait_until(lambda: statuses.count(429) > CONNECTIONS, "the limit to be reached")
            with write_lock_held(installation):
                before = len(statuses)
                # More than can have been under way, so these were begun and refused while it was held.
                wait_until(lambda: len(statuses) > before + 2 * CONNECTIONS, "refusals", seconds=50)
                while_locked = statuses[before:].count(429)
        finally:
            stop.set()
    for flooder in flooders:
        flooder.result()

    answers, seconds = Counter(statuses), perf_counter() - started
    assert set(answers) == {302, 429}, answers
    [(cases,)] = installation.query("SELECT count(*) FROM cases_case")
    note = f"{answers[429]:,} refused in {seconds:.0f} s, over {CONNECTIONS} connections"
    yield Figure("Cases that the flood opened", cases - 1, ("at most", 60), note, "cases")
    yield Figure("Refused while the write lock was held", while_locked, ("at least", 1), unit="requests")
    note = f"{median(quiet):.2f} s -> {median(flooded):.2f} s, slowest {max(flooded):.2f} s; none failed"
    yield Figure(
        "An officer's queue, note and case page, in the flood", median(flooded) / median(quiet), note=note
    )
