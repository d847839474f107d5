"""Does importing grow in step with the log? `python -m tests.benchmarks.bench_import [SMALL LARGE]`

Each log is imported by the real command, into an installation of its own. With DATABASE_URL set, give an
empty database: both logs go into it, the smaller first.
"""

import os
import random
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from time import perf_counter

from foia.locations import asset_dir
from priors.logs import write_csv

MOST_GROWTH = 1.2
MOST_MEGABYTES = 500

RECORDS = ["Emails", "Inspection reports", "All records", "Permits", "Memos and letters", "Lab results"]
TOPICS = ["permitting", "enforcement", "air quality", "water testing", "complaints", "the budget"]
PLACES = ["Alder", "Birch", "Copper", "Dove", "Elk", "Fern", "Granite", "Heron", "Iron", "Juniper"]
FEATURES = ["Creek", "Ridge", "Valley", "Point", "Hollow", "Bend"]
KINDS = ["Landfill", "Quarry", "Dairy", "Mill", "Marina"]
CLOSINGS = ["Full Grant", "Full Grant", "Partial Grant/Partial Denial", "No Records", "Completed"]


def rows(count):
    """No two descriptions are alike, and every row becomes a prior."""
    chance = random.Random(count)
    yield "Tracking Number", "Received Date", "Description", "Final Disposition", "Closed Date"
    for number in range(count):
        received = date(2020, 1, 1) + timedelta(chance.randrange(1800))
        since = received - timedelta(chance.randrange(30, 1500))
        site = " ".join(map(chance.choice, (PLACES, FEATURES, KINDS)))
        text = f"{chance.choice(RECORDS)} about {chance.choice(TOPICS)} at {site} since {since:%B %d, %Y}."
        yield f"L{count}-{number:06}", received, text, chance.choice(CLOSINGS), received + timedelta(20)


def foia(folder, *arguments):
    """Wall seconds, processor seconds and peak megabytes."""
    started = perf_counter()
    with Path(folder, "output").open("w+") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "foia", *map(str, arguments)],
            env=os.environ | {"FOIA_DATA_DIR": str(folder)},
            stdout=output,
            stderr=output,
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            output.seek(0)
            sys.exit(output.read())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def measure(count, needs_office):
    with tempfile.TemporaryDirectory() as folder:
        if needs_office:
            foia(folder, "init", "--office", asset_dir("fixtures") / "offices" / "cascadia")
        log = Path(folder, "log.csv")
        with log.open("w", newline="") as file:
            write_csv(file, rows(count))
        wall, processor, megabytes = foia(folder, "import-log", log)
    print(
        f"{count:>7,} rows: {wall:6.1f} s, {processor:6.1f} s of processor, {megabytes:4.0f} MB", flush=True
    )
    return wall, processor, megabytes


def main(small=2_000, large=20_000):
    first, second = measure(small, True), measure(large, "DATABASE_URL" not in os.environ)
    most = MOST_GROWTH * large / small
    wall, processor = second[0] / first[0], second[1] / first[1]
    print(f"{wall:.1f} times as long, {processor:.1f} times the processor (at most {most:.0f})")
    print(f"{second[2]:.0f} MB at the peak (under {MOST_MEGABYTES})")
    return int(wall > most or second[2] >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
