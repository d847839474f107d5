"""Run one benchmark on one database. It stands apart from `__main__`, which a new process cannot import."""

import traceback
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib import import_module
from time import perf_counter

import pytest

from tests.benchmarks.harness import Bench


@dataclass
class Report:
    title: str
    lines: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def module_of(name):
    return import_module(f"tests.benchmarks.bench_{name}")


def run(name, database, is_quick):
    from tests.support.services import running_postgres  # Needs Django, which `__main__` has yet to set up.

    report, started = Report(f"{name} ({database})" if database else name), perf_counter()
    try:
        with ExitStack() as stack:
            postgres = stack.enter_context(running_postgres()) if database == "postgresql" else None
            for figure in module_of(name).measure(Bench(stack, postgres, is_quick)):
                report.lines.append(str(figure))
                if figure.is_missed and not is_quick:
                    report.faults.append(f"missed: {figure.name}")
        report.lines.append(f"(took {perf_counter() - started:.0f} s)")
    except pytest.skip.Exception as reason:
        report.lines.append(f"skipped: {reason}")
    except Exception:
        report.lines += traceback.format_exc().splitlines()
        report.faults.append("failed")
    return report
