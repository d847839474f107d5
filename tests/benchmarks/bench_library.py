"""Suggestions from 100,000 published files, against 1,000. Each is a publication of its own, the worst case.

The words are made up from short lists, so most terms are in thousands of publications. A vector is the sum of
those of its site and its kind of record, with noise, as embedding them all would take many minutes.
"""

from datetime import date
from hashlib import sha256
from itertools import islice, pairwise, product
from random import Random

import numpy as np
import pytest
from django.db import connection, transaction
from django.utils import timezone

from foia.accounts.models import User
from intake.api.public.library import indexing
from intake.api.public.library.models import LibraryIndex, Publication, PublicationTerm, PublishedFile
from intake.api.public.library.suggestions import suggestions_for
from intake.casework.searches.models import ProductionFile
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats import vectors
from intake.triage.repeats.terms import terms_in
from priors.models import Production
from tests.benchmarks.harness import Figure, growth
from tests.benchmarks.inside import open_office, settle
from tests.support.library import open_library

SMALL, ASKED = 1000, 20
STARTS = (
    "Ash Birch Cedar Deer Elm Fox Glen Hazel Iron Kings Lark Maple North Oak Pine Red Stone West Wolf York"
)
ENDS = "brook dale field ford gate haven hill land mont port ridge side ton view wood"
WORKS = "Quarry Landfill Foundry Dairy Marina Sawmill Refinery Airport Tannery Cannery Reservoir Brewery"
KINDS = [
    f"{about} {kind}"
    for about in ("noise", "dust", "groundwater", "safety", "wastewater", "asbestos", "traffic")
    for kind in ("inspection reports", "complaints", "permits", "emails")
]


def measure(bench):
    desks = small, large = bench.desk(), bench.desk()
    if reason := small.call(why_no_embedder):
        pytest.skip(reason)
    small.call(fill, SMALL)
    large.call(fill, bench.size(100_000, 3000))
    yield growth(f"suggestions for {ASKED} descriptions", desks, suggest, target=("at most", 3), rounds=5)
    yield Figure("  the record described is suggested", 100 * large.call(suggest) / ASKED, unit="%")


def records(total):
    every = list(product(STARTS.split(), ENDS.split(), WORKS.split(), KINDS))
    Random(0).shuffle(every)
    return [(f"{start}{end} {works}", kind) for start, end, works, kind in every[:total]]


# The oldest, which a search that visits only the newest would miss.
DESCRIBED = records(ASKED)


def suggest():
    return sum(
        f"{site} {kind}"
        in [
            one.title for one in suggestions_for(f"I would like any {kind} for the {site}, from 2023 to 2025")
        ]
        for site, kind in DESCRIBED
    )


def fill(total):
    open_office()
    open_library()
    indexing.follow_code_and_model()
    author, rest = User.objects.create(username="publisher"), enumerate(records(total), 1)
    while some := dict(islice(rest, 10_000)):
        with transaction.atomic():
            add_publications(some, author)
    LibraryIndex.objects.update(serial=total)
    settle()


def add_publications(some, author):
    embed, noise, now = load_embedder().embed, np.random.default_rng(min(some)), timezone.now()
    productions = Production.objects.bulk_create(
        Production(status="released_in_full", produced_on=date(2025, 1, 1)) for _ in some
    )
    held = ProductionFile.objects.bulk_create(
        ProductionFile(
            production=one, name="records.pdf", checksum=sha256(b"%d" % one.pk).hexdigest(), size=1
        )
        for one in productions
    )
    publications = Publication.objects.bulk_create(
        Publication(
            production=production,
            author=author,
            published_at=now,
            updated_at=now,
            title=f"{site} {kind}",
            description=f"The {kind} that the department holds about {site}.",
            is_indexed=True,
            serial=serial,
            vector=vectors.packed(embed(site) + embed(kind) + noise.normal(0, 0.01, 384)),
        )
        for production, (serial, (site, kind)) in zip(productions, some.items(), strict=True)
    )
    PublishedFile.objects.bulk_create(
        PublishedFile(
            publication=one, source=file, name=file.name, checksum=file.checksum, size=1, is_read=True
        )
        for one, file in zip(publications, held, strict=True)
    )
    rows = []
    for one in publications:
        terms = list(terms_in(one.compared_text))
        rows += [(term, one.pk) for term in (*terms, *map(" ".join, pairwise(terms)))]
    with connection.cursor() as cursor:
        table = f"{PublicationTerm._meta.db_table} (term, publication_id)"
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES (%s, %s)", rows)
