"""`foia import-log` with 20,000 rows, against a tenth of that."""

import random
from datetime import date, timedelta

from priors.logs import write_csv
from tests.benchmarks.harness import Figure, usage_of
from tests.benchmarks.made_up import SAMPLE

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


def measure(bench):
    count = bench.size(20_000, 1000)
    tenth, whole = usage_of_import(bench, count // 10), usage_of_import(bench, count)
    note = f"{tenth.seconds:.0f} s -> {whole.seconds:.0f} s"
    yield Figure("importing the log", whole.seconds / tenth.seconds, ("at most", 12), note)
    yield Figure("  its peak memory", whole.megabytes, ("under", 500), unit="MB")


def usage_of_import(bench, count):
    installation, log = bench.installation(), bench.folder() / "log.csv"
    installation.run("init", "--office", SAMPLE)
    with log.open("w", newline="") as file:
        write_csv(file, rows(count))
    return usage_of(installation, "import-log", log)
