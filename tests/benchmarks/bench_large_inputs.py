"""The memory that the largest files allowed take to read."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from foia.locations import asset_dir
from tests.benchmarks.harness import Figure
from tests.support.request_files import pdf

USES_DATABASE = False
ASK = "Please send the permit file for the Riverside Aggregate quarry."
# In a process of its own, so that the peak is the command's alone, or that of a process that it starts.
PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run([sys.executable, '-m', 'foia', *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def long_log(count):
    chance = random.Random(1)
    rows = (
        f"24-{n:06},2024-{chance.randint(1, 6):02}-{chance.randint(1, 28):02},"
        f"2024-08-{chance.randint(1, 28):02},"
        f"Reports on site {n} for 2023 and 2024,Requester {n % 90_000},Full grant\n"
        for n in range(count)
    )
    return f"Id,Received,Closed,Description,Requester,Disposition\n{''.join(rows)}".encode()


def peak_of(path, data, *command):
    path.write_bytes(data)
    done = subprocess.run([sys.executable, "-c", PEAK, *command, path], capture_output=True, check=True)
    return int(done.stdout)


def measure(bench):
    check = ("check", "--office", asset_dir("fixtures") / "offices" / "cascadia")
    padding = b"%" + b"x" * bench.size(52_000_000, 1000)
    inputs = {
        "a.pdf": ("a PDF of 50 MB", pdf(ASK).replace(b"startxref", padding + b"\nstartxref"), check),
        "a.txt": (
            "1,000,000 characters of quoted lines",
            (ASK + "\n> " * bench.size(333_000, 9)).encode(),
            check,
        ),
        "a.csv": ("a log of 500,000 rows", long_log(bench.size(500_000, 100)), ("import-log", "--dry-run")),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, (what, data, command) in inputs.items():
            yield Figure(f"reading {what}", peak_of(Path(folder, name), data, *command), unit="MB")
