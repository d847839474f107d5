"""The cost of the precedents page at 100,000 cases against 1,000, and the desk's memory at that size.

python -m tests.benchmarks.bench_precedents [CASES]

Requests are generated from the corpus: a few hot sites and a long tail. Embedding them all would take most of
an hour, so a request's vector is the sum of its wording's and its site's, with noise. Queries are embedded
for real, each time. With DATABASE_URL it works in a database of its own beside the one named.
"""

import os
import random
import re
import sys
import tempfile
import urllib.request
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from time import perf_counter
from urllib.parse import urlencode, urlsplit

FOLDER = tempfile.TemporaryDirectory(prefix="foia-bench-")
os.environ |= {"FOIA_DATA_DIR": FOLDER.name, "DJANGO_SETTINGS_MODULE": "foia.settings"}

import django  # noqa: E402

django.setup()

import numpy as np  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from directive.folder import read_office  # noqa: E402
from foia.accounts.actions import create_user  # noqa: E402
from foia.accounts.models import Role  # noqa: E402
from foia.locations import asset_dir  # noqa: E402
from intake.cases.models import Case, Decision, Kind, State  # noqa: E402
from intake.precedents import nearest, vectors  # noqa: E402
from intake.precedents.actions import rebuild_case_entries  # noqa: E402
from intake.precedents.filters import Filters  # noqa: E402
from intake.precedents.models import Entry, Progress  # noqa: E402
from intake.reading.meaning import load_embedder, why_no_embedder  # noqa: E402
from intake.setup.loading import load_office  # noqa: E402
from tests.support.cases import PASSWORD  # noqa: E402
from tests.support.precedents import index_everything, lines_of  # noqa: E402
from tests.support.services import Installation  # noqa: E402

SMALL = 1000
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
    progress, rows = Progress.current(), []
    for pk, case, source, gist in Entry.objects.filter(serial=None).values_list(
        "pk", "case", "source", "gist"
    ):
        wording, site = parts[case]
        vector = embedder.embed(gist[0] if source == "reason" else wording) + 0.5 * embedder.embed(site)
        progress.serial += 1
        rows.append((progress.serial, vectors.packed(vector + noise.normal(0, 0.015, len(vector))), pk))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany("UPDATE precedents_entry SET serial = %s, vector = %s WHERE id = %s", rows)
        progress.save()


def milliseconds(client, searches):
    def once(search):
        # The model remembers what it has embedded, so each round's text differs by a space.
        started = perf_counter()
        spaced = search["q"] + " " * next(_spaces) + "?"
        assert client.get("/precedents/", search | {"q": spaced}).status_code == 200
        return perf_counter() - started

    # The best of several rounds, as other work on the machine can only add to the time.
    return 1000 * sum(min(once(search) for _ in range(9)) for search in searches) / len(searches)


def costs(client):
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    started = perf_counter()
    client.get("/precedents/", {"q": "warm up"})
    first = perf_counter() - started
    return {name: milliseconds(client, searches) for name, searches in SEARCHES.items()}, first


def shortlist_recall(embedder):
    """The share of the truly nearest five that the shortlist by signs holds."""
    ids, stored = zip(*Entry.objects.values_list("pk", "vector"), strict=True)
    found = 0
    for query in PARAPHRASES:
        vector = embedder.embed(query)
        nearest_five = {ids[place] for place in np.argsort(vectors.cosines(stored, vector))[-5:]}
        found += len(nearest_five & nearest.candidates(vector, Filters(), Progress.current()))
    return found / (5 * len(PARAPHRASES))


def peak_megabytes(client):
    """Of a real `foia serve` on this data, once it has answered every search. Needs Linux."""
    url, name = os.environ.get("DATABASE_URL"), connection.settings_dict["NAME"]
    database = {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()} if url else {}
    desk = Installation(Path(FOLDER.name), **database)
    try:
        server, cookie = desk.serve(), {"Cookie": f"sessionid={client.session.session_key}"}
        for search in (search for searches in SEARCHES.values() for search in searches):
            address = f"{desk.url}/precedents/?{urlencode(search)}"
            with urllib.request.urlopen(urllib.request.Request(address, headers=cookie)) as response:
                assert response.url == address
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
    finally:
        desk.close()


def measure(large, embedder):
    load_office(read_office(asset_dir("fixtures") / "offices" / "cascadia"))
    officer, client = (
        create_user("officer", PASSWORD, Role.OFFICER, actor=None),
        Client(SERVER_NAME="localhost"),
    )
    client.force_login(officer)
    index_everything()
    add_cases(1, SMALL, large, officer, embedder)
    before, _ = costs(client)
    for first in range(SMALL + 1, large + 1, 5000):
        add_cases(first, min(first + 4999, large), large, officer, embedder)
    after, loading = costs(client)
    print(
        f"Precedent search on {connection.display_name}, {large:,} cases against {SMALL:,} (target: 5 times)"
    )
    for name in SEARCHES:
        print(
            f"  {name}: {after[name] / before[name]:.1f} times ({before[name]:.0f} to {after[name]:.0f} ms)"
        )
    print(f"  a process's first search: {loading:.1f} s")
    print(f"  the shortlist holds {shortlist_recall(embedder):.0%} of the nearest five")
    if sys.platform == "linux":
        print(f"  the desk's peak resident memory: {peak_megabytes(client):.0f} MB (target: under 400)")


def main(large=100_000):
    embedder = load_embedder() or sys.exit(why_no_embedder())
    name = connection.settings_dict["NAME"]
    connection.settings_dict["TEST"]["NAME"] = str(name) if connection.vendor == "sqlite" else f"{name}_bench"
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        measure(large, embedder)
    finally:
        connection.creation.destroy_test_db(name, verbosity=0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
