"""How many times faster an offline read-and-reconcile is than one call to a language model.

FOIA_MODEL=NAME OPENAI_BASE_URL=http://127.0.0.1:8080/v1 python -m tests.benchmarks.bench_model [CALLS]
"""

import os
import sys
from datetime import date
from statistics import median
from time import perf_counter

from directive.folder import read_office
from directive.validation import InputError
from foia.locations import asset_dir
from intake.ladder import Ladder
from intake.reading.model.ledger import MemoryLedger

RECEIVED = date(2026, 3, 4)
REQUESTS = (
    "Hello. Please send your lawyers' memos about fines at Harlow Foundry during 2024. Thank you.",
    "I live next to Pine Hollow Dairy and would like the inspection reports for the past two years.",
    "Under the records act, I ask for the Director's emails about the budget for fiscal year 2025.",
    "Could I have any complaints about dust from the Riverside quarry since January 2025? PDF is fine.",
    "Send the contract with Aquifer Analytics, and your buyers' emails about the bids, from 2023 to 2024.",
)


def main(count=3):
    office = read_office(asset_dir("fixtures") / "offices" / "cascadia")
    priors = [entry.search() for entry in office.priors]
    requests, ledger = REQUESTS[:count], MemoryLedger()
    offline = Ladder.from_environment(environment={})
    model = Ladder.from_environment(
        ledger, {"FOIA_MODEL_TIMEOUT": "900", **os.environ, "FOIA_READER": "model"}
    )

    def seconds(ladder, text):
        started = perf_counter()
        ladder.climb(text, RECEIVED, office.policy, lambda _: priors)
        return perf_counter() - started

    seconds(offline, "Whatever the people upstairs wrote down.")  # Loads the embedding model.
    # Each request is read once, as at the desk: a second reading would be served from caches.
    offline_median = median(seconds(offline, text) for text in REQUESTS)
    for text in requests:
        seconds(model, text)
        call = ledger.calls[-1]
        print(
            f"{call.seconds:.1f} s, {call.prompt_tokens} + {call.completion_tokens} tokens {call.error}",
            file=sys.stderr,
        )
    # A call that failed or timed out says nothing of how long a reading takes.
    answered = [call.seconds for call in ledger.calls if not call.error]
    if not answered:
        sys.exit("The model answered no call.")
    print(f"offline read-and-reconcile: median {offline_median * 1000:.1f} ms of {len(REQUESTS)} requests")
    print(f"model call: median {median(answered):.1f} s of {len(answered)} answered, {len(requests)} made")
    print(f"model / offline: {median(answered) / offline_median:,.0f}x")


if __name__ == "__main__":
    try:
        main(*map(int, sys.argv[1:2]))
    except InputError as error:
        sys.exit(str(error))
