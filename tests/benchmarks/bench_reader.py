"""What the offline reader costs, and how that grows with the text and with the number of matters."""

import random
from dataclasses import replace
from datetime import date
from itertools import pairwise, product
from statistics import median
from time import process_time

import pytest

from directive.engine.policy import Term
from directive.folder import read_office
from intake.triage.assessment import assess
from intake.triage.reading.meaning import why_no_embedder
from intake.triage.reading.offline import OfflineReader
from tests.benchmarks.harness import Figure
from tests.benchmarks.made_up import SAMPLE
from tests.support.background import background

USES_DATABASE = False
RECEIVED = date(2026, 3, 4)
SUBJECTS = ("fines", "what the work cost", "dust and fumes", "renewing the licence", "muddy runoff", "hiring")
HOLDERS = ("your lawyers", "the Permitting Office", "whoever buys supplies", "the people who test rivers")
PERIODS = ("in 2024", "since March 2023", "for the last two fiscal years")
PLANTED = Term("planted", "Harlow Forge")
# Matches nothing by its words, so that every index is built.
WARM_UP = "Send the write-ups on odd smells from the people who sniff them."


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


def measure(bench):
    if reason := why_no_embedder():
        pytest.skip(reason)
    office = read_office(SAMPLE)
    priors = [entry.search() for entry in office.priors]
    reader, texts = OfflineReader(), list(requests(office.policy))

    def seconds(text, policy=office.policy):
        started = process_time()
        assess(reader.read(text, RECEIVED, policy), policy, RECEIVED, lambda _: priors)
        return process_time() - started

    def matters_of(name, policy):
        reading = reader.read(f"Please send the emails about {name} for 2024.", RECEIVED, policy)
        return [key for item in reading.items for key in item.stated.matters]

    seconds(WARM_UP)
    times = [1000 * seconds(text) for text in texts]
    yield Figure("reading and reconciling", median(times), note=f"slowest {max(times):.0f} ms", unit="ms")

    def inside(length):
        halves = [background(office.policy, length // 2, seed) for seed in (1, 2)]
        return min(seconds(f"\n\n{texts[0]}\n\n".join(halves)) for _ in range(3))

    costs = {length: inside(length) for length in bench.size((10**4, 10**5, 10**6), (10**4, 10**5))}
    for (_, short), (length, long) in pairwise(costs.items()):
        note = f"{1000 * short:,.0f} ms -> {1000 * long:,.0f} ms"
        yield Figure(f"inside {length:,} characters, against a tenth", long / short, ("at most", 12), note)

    few, many = (with_matters(office.policy, count) for count in (100, bench.size(100_000, 5000)))
    _, indexing = seconds(WARM_UP, few), seconds(WARM_UP, many)
    # The first round only fills the embedding model's cache again, which the long texts have emptied.
    _, before, after = (median(seconds(text, policy) for text in texts) for policy in (few, few, many))
    note = f"{1000 * before:.1f} ms -> {1000 * after:.1f} ms, after {indexing:.1f} s to index once"
    yield Figure(f"with {len(many.matters):,} matters, against 100", after / before, ("at most", 2), note)
    lookalikes = [matters_of(name, many) for name in ("Harlow Foundry", "Harlow Forge", "Harlow Mill")]
    assert lookalikes == [["harlow-foundry"], ["planted"], []]
