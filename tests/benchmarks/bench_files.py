"""A long video in and out of a real server, and a case with thousands of files."""

import hashlib
import os
import re
from io import BytesIO
from pathlib import Path
from time import perf_counter
from zipfile import ZipFile

import pytest
from django.test import Client

from directive.folder import read_office
from foia.locations import asset_dir
from tests.benchmarks.harness import Figure, best_costs, peak_megabytes, ratio

BY_WALL_CLOCK = True
MEGABYTE = 1 << 20


def officer():
    from foia.accounts.models import User

    return User.objects.get(username="officer")


def open_cases(count):
    from foia.accounts.actions import create_user
    from foia.accounts.models import Role
    from intake.office.setup.loading import load_office
    from tests.support.cases import PASSWORD
    from tests.support.closing import confirmed, marina_case

    load_office(read_office(asset_dir("fixtures") / "offices" / "cascadia"))
    user = create_user("officer", PASSWORD, Role.OFFICER, actor=None)
    return [confirmed(marina_case(), user).reference for _ in range(count)]


def release(reference):
    from intake.casework.cases.models import Case
    from tests.support.closing import released

    return released(Case.objects.get(reference=reference), officer()).files.count()


def draw(address):
    client = Client(SERVER_NAME="localhost")
    client.force_login(officer())
    assert client.get(address).status_code == 200


def upload(visitor, reference, name, pieces):
    fields = {"search": "none", "status": "whole", "unpack": "on"}
    started = perf_counter()
    assert visitor.upload(f"/requests/{reference}/files/", "uploads", name, pieces, **fields).status == 200
    return perf_counter() - started


def download(visitor, reference):
    """The seconds to its first byte, its size, and its last bytes."""
    started, size = perf_counter(), 0
    with visitor.open(f"/requests/{reference}/files/released.zip") as response:
        piece, first = response.read(1), perf_counter() - started
        while piece:
            size, last, piece = size + len(piece), piece, response.read(MEGABYTE)
        assert size == int(response.headers["Content-Length"])
    return first, size, last


def megabytes_written(process):
    """To files. What it sends to a socket is not counted."""
    if not (counts := Path(f"/proc/{process.pid}/io")).exists():
        pytest.skip("a running process's writes are read from /proc, which only Linux has")
    return int(re.search(r"wchar: (\d+)", counts.read_text())[1]) / MEGABYTE


def measure(bench):
    from tests.support.visitor import Visitor

    desk = bench.desk(FOIA_EMBEDDING_MODEL="off")
    small, large, many = desk.call(open_cases, 3)
    server = desk.installation.serve()
    visitor, megabytes = Visitor(desk.installation.url, "officer"), bench.size(2048, 64)
    piece = os.urandom(MEGABYTE)
    upload(visitor, small, "note.txt", [b"A short note"])
    upload(visitor, large, "hearing.mp4", (piece for _ in range(megabytes)))
    assert [desk.call(release, reference) for reference in (small, large)] == [1, 1]

    before, usual = megabytes_written(server), min(download(visitor, small)[0] for _ in range(3))
    first, size, last = min(download(visitor, large) for _ in range(bench.size(3, 1)))
    assert size > megabytes * MEGABYTE
    assert b"hearing.mp4" in last
    note = f"{1000 * usual:,.0f} ms -> {1000 * first:,.0f} ms"
    yield Figure(
        f"first byte of a {megabytes:,} MB zip, against a tiny one", first / usual, ("at most", 2), note
    )
    yield Figure(
        "written to disk while sending them", megabytes_written(server) - before, ("under", 1), unit="MB"
    )
    yield Figure("the server's peak memory", peak_megabytes(server), ("under", 400), unit="MB")

    count = bench.size(5_000, 200)
    with ZipFile(packed := BytesIO(), "w") as archive:
        for number in range(count):
            archive.writestr(f"mail/{number}.txt", hashlib.sha256(b"%d" % number).hexdigest() * 100)
    yield Figure(
        f"uploading a zip of {count:,} files", upload(visitor, many, "all.zip", [packed.getvalue()]), unit="s"
    )
    assert desk.call(release, many) == count
    for name, tab in (("case page", ""), ("Files tab", "files/")):
        jobs = ((desk, draw, f"/requests/{reference}/{tab}") for reference in (small, many))
        yield ratio(f"the {name} with {count:,} files, against one", *best_costs(*jobs, rounds=5))
