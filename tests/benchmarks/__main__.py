"""Run every benchmark, or those named, and print each figure beside its target. See docs/performance.md."""

import os
import subprocess
import sys
import tempfile
import traceback
from argparse import ArgumentParser
from contextlib import ExitStack, nullcontext
from importlib import import_module
from pathlib import Path
from time import perf_counter

import django
import pytest

from tests.benchmarks.harness import Bench

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
DATABASES = ("sqlite", "postgresql")


def parse_options():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that the benchmarks work")
    parser.add_argument("--database", choices=DATABASES, help="default: both")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(NAMES)}")
    return options


def run(name, database, quick):
    """Prints the figures as they come, and returns what went wrong."""
    from tests.support.services import running_postgres

    print(f"\n{name} ({database})" if database else f"\n{name}", flush=True)
    started, faults = perf_counter(), []
    try:
        with ExitStack() as stack:
            postgres = stack.enter_context(running_postgres() if database == "postgresql" else nullcontext())
            for figure in figures_of(module_of(name), Bench(stack, postgres, quick)):
                print(f"  {figure}", flush=True)
                if figure.is_missed and not quick:
                    faults.append(f"missed: {figure.name}")
        print(f"  (took {perf_counter() - started:.0f} s)")
    except pytest.skip.Exception as reason:
        print(f"  skipped: {reason}")
    except Exception:
        traceback.print_exc()
        faults.append("failed")
    return [f"{name} ({database or 'no database'}) {fault}" for fault in faults]


def module_of(name):
    return import_module(f"tests.benchmarks.bench_{name}")


def figures_of(module, bench):
    """A benchmark that needs no desk may be a plain script, which prints its own and fails on a miss."""
    if hasattr(module, "measure"):
        return module.measure(bench)
    subprocess.run([sys.executable, "-m", module.__name__], check=True)
    return []


def uses_database(module):
    return getattr(module, "USES_DATABASE", hasattr(module, "measure"))


def main():
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="foia-bench-") as folder:
        # A benchmark never touches a real desk, whatever the shell has set.
        for name in ("DATABASE_URL", "REDIS_URL", "FOIA_URL"):
            os.environ.pop(name, None)
        os.environ |= {"FOIA_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "foia.settings"}
        django.setup()
        chosen = [options.database] if options.database else DATABASES
        faults = [
            fault
            for name in options.names or NAMES
            for database in (chosen if uses_database(module_of(name)) else [None])
            for fault in run(name, database, options.quick)
        ]
    print("", *faults, sep="\n")
    if options.quick:
        print("The targets are set for the full sizes, so these figures neither meet nor miss them.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
