"""A case's earlier requests among 100,000 imported rows of real text, against 1,000.

A copy's vector is its original's with noise, as embedding them all would take most of an hour.
"""

from datetime import date
from itertools import islice

import numpy as np
import pytest
from django.db import connection, transaction

from intake.casework.cases.models import Case
from intake.office.imports.models import LogImport, LogRow, Result, Stage
from intake.oversight.precedents import actions
from intake.oversight.precedents.earlier import earlier_requests
from intake.oversight.precedents.models import Backlog, Entry, IndexState
from intake.triage.reading.meaning import load_embedder, why_no_embedder
from intake.triage.repeats import vectors
from tests.benchmarks import real_text
from tests.benchmarks.harness import Figure, growth
from tests.benchmarks.inside import open_office, settle
from tests.support.cases import proposed_case
from tests.support.precedents import index_everything

SMALL, ASKED = 1000, 30


def measure(bench):
    real_text.originals()
    desks = small, large = bench.desk(), bench.desk()
    if reason := small.call(why_no_embedder):
        pytest.skip(reason)
    small.call(fill, SMALL)
    large.call(fill, bench.size(100_000, 3000))
    yield growth(f"the earlier requests of {ASKED} cases", desks, look_up, target=("at most", 3), rounds=5)
    yield Figure("  the row that each repeats is listed", 100 * large.call(look_up) / ASKED, unit="%")


def fill(total):
    open_office()
    index_everything()
    job = LogImport.objects.create(name="old.csv", stage=Stage.DONE, preview={})
    requests, originals = enumerate(real_text.requests(total), 1), {}
    while some := list(islice(requests, 10_000)):
        originals |= {number: one.original for number, one in some}
        LogRow.objects.bulk_create(
            LogRow(
                log_import=job,
                number=number,
                last_number=number,
                fingerprint=one.reference,
                result=Result.NO_SEARCH,
                reference=one.reference,
                received=one.received,
                text=one.text,
            )
            for number, one in some
        )
    settle()
    Backlog.objects.create(subject=job.audit_subject)
    while Backlog.objects.exists():
        actions.work_off_backlog()
    add_vectors(originals)
    for text in real_text.originals()[:ASKED]:
        proposed_case(text=text, received_on=date(2025, 6, 1))
    actions.follow_trail()
    while Entry.objects.filter(serial=None).exists():
        actions.embed_newest(load_embedder())
    settle()


def add_vectors(originals):
    state, noise, rows = IndexState.current(), np.random.default_rng(0), []
    for pk, number in Entry.objects.filter(serial=None).values_list("pk", "row__number"):
        vector = load_embedder().embed(originals[number][: vectors.EMBEDDED_CHARACTERS])
        stored = vectors.packed(vector + noise.normal(0, 0.015, len(vector)))
        state.serial += 1
        rows.append((state.serial, stored, stored, pk))
    with transaction.atomic(), connection.cursor() as cursor:
        update = "UPDATE precedents_entry SET serial = %s, vector = %s, request_vector = %s WHERE id = %s"
        cursor.executemany(update, rows)
        state.save()


def look_up():
    """How many cases find a row with their own text."""
    cases = Case.objects.select_related("proposal__reading")
    return sum(any(one.text == case.text for one in earlier_requests(case)) for case in cases)
