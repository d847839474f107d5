"""What the offline reader costs, and how that grows with the text and with the number of matters.

python -m tests.benchmarks.bench_reader
"""

import random
import sys
from dataclasses import replace
from datetime import date
from itertools import product
from statistics import median
from time import process_time

from directive.engine.policy import Term
from directive.folder import read_office
from foia.locations import asset_dir
from intake.triage.assessment import assess
from intake.triage.reading.meaning import why_no_embedder
from intake.triage.reading.offline import OfflineReader
from tests.support.background import background

RECEIVED = date(2026, 3, 4)
SUBJECTS = ("fines", "what the work cost", "dust and fumes", "renewing the licence", "muddy runoff", "hiring")
HOLDERS = ("your lawyers", "the Permitting Office", "whoever buys supplies", "the people who test rivers")
PERIODS = ("in 2024", "since March 2023", "for the last two fiscal years")
PLANTED = Term("planted", "Harlow Forge")
MOST_FOR_TEN_TIMES_THE_TEXT = 12
MOST_FOR_MANY_MATTERS = 2


def requests(policy):
    """No two alike, so that none is served whole from the embedding model's cache."""
    sites = [term.label for term in policy.matters[:9]]
    for number, (subject, holder, period) in enumerate(product(SUBJECTS, HOLDERS, PERIODS)):
        site = sites[number % len(sites)]
        yield (
            f"Hello. Please send the emails and memos about {subject} at {site}, held by {holder}, "
            f"{period}. PDF is fine.\n\nThank you,\nRobin Hale"
        )


def with_matters(policy, count):
    """Invented names, which share kinds of place and whole words with the real ones."""
    chance = random.Random(count)
    syllables = [a + b + c for a in "bcdfgklmnprstvw" for b in "aeiou" for c in "lnrst"]
    kinds = ("quarry", "foundry", "landfill", "dairy", "marina", "transfer station", "mill", "farm")
    shared = ("Creek", "Ridge", "Hollow", "Flats", "Park", "Works")

    def name():
        word = "".join(chance.choices(syllables, k=3)).title()
        return f"{word} {chance.choice(shared)} {chance.choice(kinds)}"

    invented = (Term(f"m{number}", name()) for number in range(count - len(policy.matters) - 1))
    return replace(policy, matters=(*policy.matters, PLANTED, *invented))


def main():
    office = read_office(asset_dir("fixtures") / "offices" / "cascadia")
    priors = [entry.search() for entry in office.priors]
    reader = OfflineReader()

    def seconds(text, policy):
        started = process_time()
        assess(reader.read(text, RECEIVED, policy), policy, RECEIVED, lambda _: priors)
        return process_time() - started

    def matters_of(name, policy):
        reading = reader.read(f"Please send the emails about {name} for 2024.", RECEIVED, policy)
        return [key for item in reading.items for key in item.stated.matters]

    if why := why_no_embedder():
        sys.exit(why)
    texts = list(requests(office.policy))
    seconds("Send the write-ups on odd smells from the people who sniff them.", office.policy)  # Indexes.
    times = sorted(seconds(text, office.policy) for text in texts)
    print(f"read-and-reconcile: median {median(times) * 1000:.1f} ms, slowest {times[-1] * 1000:.0f} ms")

    costs = []
    for length in (10_000, 100_000, 1_000_000):
        halves = [background(office.policy, length // 2, seed) for seed in (1, 2)]
        costs.append(min(seconds(f"\n\n{texts[0]}\n\n".join(halves), office.policy) for _ in range(3)))
        print(f"{length:,} characters: {costs[-1] * 1000:,.0f} ms")
    growth = max(costs[1] / costs[0], costs[2] / costs[1])
    print(f"ten times the text: at most {growth:.1f}x the time")

    costs = []
    for count in (100, 100_000):
        policy = with_matters(office.policy, count)
        indexing = seconds("Send the write-ups on odd smells from the people who sniff them.", policy)
        costs.append(median(seconds(text, policy) for text in texts))
        print(f"{count:,} matters: median {costs[-1] * 1000:.1f} ms, after {indexing:.1f} s to index once")
    told_apart = [matters_of(name, policy) for name in ("Harlow Foundry", "Harlow Forge", "Harlow Mill")]
    print(f"100,000 matters: {costs[1] / costs[0]:.2f}x the time with 100; lookalikes read as {told_apart}")

    if told_apart != [["harlow-foundry"], ["planted"], []]:
        sys.exit("A lookalike was not told apart.")
    if growth > MOST_FOR_TEN_TIMES_THE_TEXT or costs[1] / costs[0] > MOST_FOR_MANY_MATTERS:
        sys.exit("The cost grew faster than it may.")


if __name__ == "__main__":
    main()
