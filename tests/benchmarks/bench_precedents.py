"""The precedents page at 100,000 cases against 1,000, and the desk's memory at that size.

Requests are generated from the corpus: a few hot sites and a long tail. Embedding them all would take most of
an hour, so a request's vector is the sum of its wording's and its site's, with noise. Queries are embedded
for real, each time.
"""

import random
from datetime import date, timedelta
from itertools import count
from urllib.parse import urlencode

import numpy as np
import pytest
from django.db import connection, transaction

from intake.casework.cases.models import Case, Decision, Kind, State
from intake.oversight.precedents import nearest
from intake.oversight.precedents.actions import rebuild_case_entries
from intake.oversight.precedents.filters import Filters
from intake.oversight.precedents.models import Entry, IndexState
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats import vectors
from tests.benchmarks.harness import Figure, growth, peak_megabytes
from tests.benchmarks.inside import admin, get, open_office, settle
from tests.support.precedents import index_everything, lines_of
from tests.support.visitor import Visitor

SMALL, AT_ONCE = 1000, 20_000
CORPUS = lines_of("corpus.jsonl")
REASONS = [line["reason"] for line in CORPUS if "reason" in line]
SITES = [
    f"{first}{second} {kind}"
    for kind in ("mill", "depot", "farm", "clinic", "yard", "works", "estate", "harbour")
    for first in ("Ash", "Elm", "Fox", "Gold", "Hay", "Kings", "Lang", "Marl", "New", "Oak", "Red", "Stan")
    for second in ("bury", "combe", "dale", "field", "ford", "ham", "ley", "mouth", "ton", "wick")
]
PARAPHRASES = [line["query"] for line in lines_of("queries.jsonl") if line["finds"]][::2]
SEARCHES = {
    "paraphrases": [{"q": query} for query in PARAPHRASES],
    "common words": [{"q": query} for query in ("records", "please send", "emails about the permit", "2024")],
    "a name or reference": [{"q": query} for query in ("RQ-0042", "Oakford depot", "Ashbury mill")],
    "filtered": [
        {"q": "inspection reports", "first": "2016-01-01", "last": "2016-06-30"},
        {"q": "search", "source": "reason"},
        {"q": "landfill", "source": "prior"},
        {"q": "please send records", "outcome": "refer"},
    ],
}
_spaces = count(1)


def measure(bench):
    desks = small, large = bench.desk(), bench.desk()
    if reason := small.call(why_no_embedder):
        pytest.skip(reason)
    small.call(fill, SMALL)
    large.call(fill, bench.size(100_000, 5000))
    yield growth("a process's first search", desks, search_for, [{"q": "warm up"}], rounds=1)
    for name, searches in SEARCHES.items():
        yield growth(
            f"{len(searches)} searches: {name}", desks, search_for, searches, target=("at most", 5), rounds=5
        )
    yield Figure("the nearest five that the shortlist holds", 100 * large.call(shortlist_recall), unit="%")
    server = large.installation.serve()
    visitor = Visitor(large.installation.url, "admin")
    for search in (search for searches in SEARCHES.values() for search in searches):
        assert visitor.get(f"/precedents/?{urlencode(search)}").status == 200
    yield Figure("`foia serve`, after every search", peak_megabytes(server), ("under", 400), unit="MB")


def fill(total):
    open_office()
    index_everything()
    for first in range(1, total + 1, AT_ONCE):
        add_cases(first, min(first + AT_ONCE - 1, total), total, admin(), load_embedder())
    settle()


def add_cases(first, last, total, officer, embedder):
    chance, noise = random.Random(first), np.random.default_rng(first)
    cases, decisions, parts = [], [], {}
    for number in range(first, last + 1):
        wording, site = chance.choice(CORPUS)["text"], SITES[int(len(SITES) * chance.random() ** 4)]
        parts[number] = wording, site
        cases.append(
            Case(
                number=number,
                reference=f"RQ-{number:04}",
                submission_key=str(number),
                state=State.CLOSED,
                subject=f"{site}: {wording[:60]}",
                received_on=date(2016, 1, 1) + timedelta(days=3650 * number // total),
                text=f"{wording} This concerns {site}, parcel {chance.randrange(10**6)}.",
            )
        )
        if chance.random() < 0.2:
            asked = {"kind": Kind.CLARIFY} if number % 4 else {"kind": Kind.REFER, "referred_to": "A body"}
            decisions.append(Decision(case_id=number, author=officer, reason=chance.choice(REASONS), **asked))
    Case.objects.bulk_create(cases)
    Decision.objects.bulk_create(decisions)
    rebuild_case_entries(*cases)
    progress, rows = IndexState.current(), []
    for pk, case, source, embedded in Entry.objects.filter(serial=None).values_list(
        "pk", "case", "source", "embedded"
    ):
        wording, site = parts[case]
        vector = embedder.embed(embedded[0] if source == "reason" else wording) + 0.5 * embedder.embed(site)
        progress.serial += 1
        rows.append((progress.serial, vectors.packed(vector + noise.normal(0, 0.015, len(vector))), pk))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany("UPDATE precedents_entry SET serial = %s, vector = %s WHERE id = %s", rows)
        progress.save()
        Entry.objects.update(is_compared=True)


def search_for(searches):
    for search in searches:
        # The model remembers what it has embedded, so each round's text differs by a space.
        get("/precedents/", search | {"q": search["q"] + " " * next(_spaces) + "?"})


def shortlist_recall():
    """The share of the truly nearest five that the shortlist by signs holds."""
    ids, stored = zip(*Entry.objects.values_list("pk", "vector"), strict=True)
    found = 0
    for query in PARAPHRASES:
        vector = load_embedder().embed(query)
        nearest_five = {ids[place] for place in np.argsort(vectors.cosines(stored, vector))[-5:]}
        found += len(nearest_five & nearest.candidates(vector, Filters(), IndexState.current()))
    return found / (5 * len(PARAPHRASES))
