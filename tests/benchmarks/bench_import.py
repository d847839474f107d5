"""`foia import-log` with 12,000 rows of real text, against a tenth of that; then accepting its names."""

import csv
import random
from itertools import cycle, islice
from pathlib import Path

import pytest

from directive.in_force import in_force
from intake.office.imports.actions.following_up import Accepted, accept_as_matters
from intake.office.imports.models import LogRow
from intake.office.imports.offers import offers
from priors.logs import write_csv
from tests.benchmarks.harness import Figure, usage_of
from tests.benchmarks.inside import admin, open_office
from tests.support.imports import work_through

REAL_LOGS = Path(__file__).resolve().parents[3] / "shared" / "real" / "repeats"
COLUMNS = ("reference", "received", "description", "outcome", "closed")
NAMES_ACCEPTED = 300


def rows(count):
    """The real logs, shuffled together and repeated under new references."""
    real = []
    for path in sorted(REAL_LOGS.glob("*.csv")):
        with path.open(newline="", encoding="utf-8") as file:
            real += csv.DictReader(file)
    if not real:
        pytest.skip("../shared is not beside the checkout")
    random.Random(0).shuffle(real)
    yield COLUMNS
    for number, row in enumerate(islice(cycle(real), count)):
        yield f"L-{number:06}", *(row[column] for column in COLUMNS[1:])


def measure(bench):
    count = bench.size(12_000, 500)
    (tenth, _), (whole, desk) = usage_of_import(bench, count // 10), usage_of_import(bench, count)
    note = f"{tenth.processor_seconds:.0f} s -> {whole.processor_seconds:.0f} s"
    yield Figure(
        "importing the log", whole.processor_seconds / tenth.processor_seconds, ("at most", 12), note
    )
    yield Figure("  for each row", 1000 * whole.processor_seconds / count, unit="ms")
    yield Figure("  its peak memory", whole.megabytes, ("under", 500), unit="MB")
    cost = desk.cost(accept_names)
    yield Figure(
        "accepting its names", cost.seconds, note=f"{desk.call(rows_read_again):,} priors changed", unit="s"
    )
    yield Figure("a dry run of the longest log: peak memory", usage_of_longest(bench).megabytes, unit="MB")


def usage_of_longest(bench):
    """Its descriptions are cut short, so that the most rows allowed fit in the largest file allowed."""
    log = bench.folder() / "log.csv"
    with log.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            (*row[:2], row[2][:50], row[3][:12], row[4]) for row in rows(bench.size(500_000, 5000))
        )
    return usage_of(bench.installation(), "import-log", log, "--dry-run")


def usage_of_import(bench, count):
    desk, log = bench.desk(), bench.folder() / "log.csv"
    with log.open("w", newline="", encoding="utf-8") as file:
        write_csv(file, rows(count))
    desk.call(open_office)
    return usage_of(desk.installation, "import-log", log), desk


def accept_names():
    accepted = [Accepted(offer, offer.name) for offer in offers(in_force().policy)[:NAMES_ACCEPTED]]
    for job in accept_as_matters(accepted, actor=admin()):
        work_through(job)


def rows_read_again():
    return LogRow.objects.filter(read_version__gt=1).count()
