"""One call to a language model, against an offline read-and-reconcile.

FOIA_MODEL=NAME OPENAI_BASE_URL=http://127.0.0.1:8080/v1 python -m tests.benchmarks model
"""

import os
from datetime import date
from statistics import median
from time import perf_counter

import pytest

from directive.folder import read_office
from intake.triage.readers import Readers
from intake.triage.reading.model.ledger import MemoryLedger
from tests.benchmarks.harness import Figure
from tests.benchmarks.made_up import SAMPLE

BY_WALL_CLOCK = True
USES_DATABASE = False
RECEIVED = date(2026, 3, 4)
REQUESTS = (
    "Hello. Please send your lawyers' memos about fines at Harlow Foundry during 2024. Thank you.",
    "I live next to Pine Hollow Dairy and would like the inspection reports for the past two years.",
    "Under the records act, I ask for the Director's emails about the budget for fiscal year 2025.",
    "Could I have any complaints about dust from the Riverside quarry since January 2025? PDF is fine.",
    "Send the contract with Aquifer Analytics, and your buyers' emails about the bids, from 2023 to 2024.",
)


def measure(bench):
    if not os.environ.get("FOIA_MODEL"):
        pytest.skip("it needs a model server: set FOIA_MODEL and OPENAI_BASE_URL")
    offline, calls = bench.desk().call(time_both, bench.size(3, 1))
    # A call that failed or timed out says nothing of how long a reading takes.
    answered = [call.seconds for call in calls if not call.error]
    assert answered, f"the model answered no call: {calls[-1].error}"
    note = f"{1000 * offline:.1f} ms -> {median(answered):.1f} s; {len(answered)} of {len(calls)} answered"
    yield Figure(
        "a model call, against an offline reading",
        median(answered) / offline,
        target=("at least", 300),
        note=note,
    )


def time_both(count):
    """The median seconds of an offline reading, and so many calls to the model."""
    office = read_office(SAMPLE)
    priors = [entry.search() for entry in office.priors]
    requests, ledger = REQUESTS[:count], MemoryLedger()
    offline = Readers.from_environment(environment={})
    model = Readers.from_environment(
        ledger, {"FOIA_MODEL_TIMEOUT": "900", **os.environ, "FOIA_READER": "model"}
    )

    def seconds(readers, text):
        started = perf_counter()
        readers.read(text, RECEIVED, office.policy, lambda _: priors)
        return perf_counter() - started

    seconds(offline, "Whatever the people upstairs wrote down.")  # Loads the embedding model.
    # Each request is read once, as at the desk: a second reading would be served from caches.
    offline_median = median(seconds(offline, text) for text in REQUESTS)
    for text in requests:
        seconds(model, text)
    return offline_median, list(ledger.calls)
