"""`foia init --office` with 20,000 priors and 4,000 matters, against a tenth of that. Target: 12 times.

python -m tests.benchmarks.bench_init

Each load is a process of its own on an empty database. With DATABASE_URL set, that is a scratch database
on the same PostgreSQL server.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

import psycopg

from foia.locations import asset_dir

SIZES = ((0, 0), (2_000, 400), (20_000, 4_000))


def write_office(folder, priors, matters):
    """A few hot matters, a long tail, and one prior in fifty across the whole agency."""
    chance = random.Random(7)
    policy = json.loads((asset_dir("fixtures") / "starters" / "agency.json").read_text())
    policy["matters"] += [
        {"key": f"site-{n}", "label": f"Site {n}", "aliases": [f"S-{n}"]} for n in range(matters)
    ]

    def prior(number):
        is_wide, first = number % 50 == 0, date(2015, 1, 1) + timedelta(chance.randrange(3000))
        last = first + timedelta(chance.randrange(30, 700))
        scope = {
            axis: [
                term["key"] for term in chance.sample(policy[axis], 10 if is_wide else chance.randint(1, 2))
            ]
            for axis in ("topics", "custodians", "record_types")
        }
        return scope | {
            "id": f"P-{number}",
            "matters": [
                policy["default_matter"] if is_wide else f"site-{int(matters * chance.random() ** 3)}"
            ],
            "window_from": str(first),
            "window_to": str(last),
            "search_cutoff": str(last),
            "status": chance.choice(policy["release_status"]),
            "produced_on": str(last + timedelta(30)),
        }

    folder.mkdir()
    (folder / "policy.json").write_text(json.dumps(policy))
    (folder / "priors.json").write_text(json.dumps([prior(number) for number in range(priors)]))


@contextmanager
def empty_database():
    """Yields the environment that selects it."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield {}
        return
    name = f"bench_init_{os.getpid()}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            server.execute(f"DROP DATABASE {name}")


def clocks():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return perf_counter(), children.ru_utime + children.ru_stime


def cost(priors, matters):
    with tempfile.TemporaryDirectory() as scratch, empty_database() as environment:
        write_office(Path(scratch, "office"), priors, matters)
        started = clocks()
        subprocess.run(
            [sys.executable, "-m", "foia", "init", "--office", Path(scratch, "office")],
            env=os.environ | environment | {"FOIA_DATA_DIR": str(Path(scratch, "desk"))},
            capture_output=True,
            check=True,
        )
        elapsed, processor = (now - then for now, then in zip(clocks(), started, strict=True))
    print(
        f"{priors:>6,} priors, {matters:>5,} matters: {elapsed:.1f} s elapsed, {processor:.1f} s of processor"
    )
    return elapsed, processor


def main():
    costs = [cost(*size) for size in SIZES]
    for clock, (empty, tenth, whole) in zip(("elapsed", "processor"), zip(*costs, strict=True), strict=True):
        print(f"{clock}: {whole / tenth:.1f}x (target: at most 12x); ", end="")
        net = f"{(whole - empty) / (tenth - empty):.1f}x" if tenth > empty else "lost in the noise"
        print(f"less the start-up and migration that an empty office also costs: {net}")


if __name__ == "__main__":
    main()
