"""`foia repeats` with 10,000 rows of real text, against a tenth of that."""

from priors.logs import write_csv
from tests.benchmarks import real_text
from tests.benchmarks.harness import Figure, usage_of

USES_DATABASE = False


def measure(bench):
    count = bench.size(10_000, 500)
    tenth, whole = usage_of_repeats(bench, count // 10), usage_of_repeats(bench, count)
    note = f"{tenth.processor_seconds:.0f} s -> {whole.processor_seconds:.0f} s"
    yield Figure(
        "finding the repeats", whole.processor_seconds / tenth.processor_seconds, ("at most", 12), note
    )
    yield Figure("  its peak memory", whole.megabytes, ("under", 500), unit="MB")


def usage_of_repeats(bench, count):
    log = bench.folder() / "log.csv"
    with log.open("w", encoding="utf-8", newline="") as file:
        write_csv(
            file, [("Reference", "Received", "Description"), *(one[:3] for one in real_text.requests(count))]
        )
    return usage_of(bench.installation(), "repeats", log, "--json")
