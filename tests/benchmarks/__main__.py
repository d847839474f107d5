"""Run every benchmark, or those named, and print each figure beside its target. See docs/performance.md."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import django

from tests.benchmarks.running import module_of, run

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
DATABASES = ("sqlite", "postgresql")


def parse_options():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that the benchmarks work")
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    parser.add_argument("--jobs", type=int, default=1, help="how many to run at once; at most one a core")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(NAMES)}")
    return options


def run_side_by_side(benchmarks, jobs, is_quick):
    """Prints each report as its benchmark ends, and yields what went wrong."""
    with ProcessPoolExecutor(jobs, get_context("spawn"), django.setup, max_tasks_per_child=1) as pool:
        for done in as_completed([pool.submit(run, *benchmark, is_quick) for benchmark in benchmarks]):
            report = done.result()
            print(f"\n{report.title}", *report.lines, sep="\n  ", flush=True)
            yield from (f"{report.title} {fault}" for fault in report.faults)


def main():
    options, started = parse_options(), perf_counter()
    with tempfile.TemporaryDirectory(prefix="foia-bench-") as folder:
        # A benchmark never touches a real desk, whatever the shell has set.
        for name in ("DATABASE_URL", "REDIS_URL", "FOIA_URL"):
            os.environ.pop(name, None)
        os.environ |= {"FOIA_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "foia.settings"}
        django.setup()
        databases, together, alone = [options.database] if options.database else DATABASES, [], []
        for name in options.names or NAMES:
            module = module_of(name)
            group = alone if getattr(module, "BY_WALL_CLOCK", False) else together
            group += [
                (name, one) for one in (databases if getattr(module, "USES_DATABASE", True) else [None])
            ]
        faults = [
            *run_side_by_side(alone, 1, options.quick),
            *run_side_by_side(together, options.jobs, options.quick),
        ]
    print(f"\nIt took {(perf_counter() - started) / 60:.0f} min.", *faults, sep="\n")
    if options.quick:
        print("The targets are set for the full sizes, so these figures neither meet nor miss them.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
