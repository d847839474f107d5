"""`foia init --office` with 20,000 priors and 4,000 matters, against a tenth of that."""

from tests.benchmarks.harness import Figure, usage_of
from tests.benchmarks.made_up import write_office

BY_WALL_CLOCK = True


def measure(bench):
    priors, matters = bench.size(20_000, 5000), bench.size(4000, 1000)
    empty, tenth, whole = (
        usage_of(bench.installation(), "init", "--office", write_office(bench.folder(), *size)).seconds
        for size in ((0, 0), (priors // 10, matters // 10), (priors, matters))
    )
    yield Figure("loading the office", whole / tenth, ("at most", 12), f"{tenth:.1f} s -> {whole:.1f} s")
    if tenth > empty:
        yield Figure(f"  less the {empty:.1f} s that an empty one takes", (whole - empty) / (tenth - empty))
