from datetime import timedelta

import pytest
from django.utils import timezone

from foia.refusal import RefusedError
from intake.office.imports import chores, running
from intake.office.imports.actions import drafting, leasing
from intake.office.imports.models import LogImport, LogRow, Stage
from intake.office.imports.tasks import work_on_import
from priors.models import Coverage, Prior, Production
from tests.support.imports import HEADER, imported, line, started

LOG = HEADER + "".join(line(f"L-{number}") for number in range(5))


@pytest.fixture(autouse=True)
def small_chunks(office, monkeypatch):
    monkeypatch.setattr(running, "ROWS_AT_ONCE", 2)


def interrupt(rows):
    raise KeyboardInterrupt


def killed():
    """An import whose worker died after one chunk, with no chance to tidy up."""
    job = leasing.claim(started(LOG).pk)
    with pytest.raises(KeyboardInterrupt):
        running.import_rows(job, running.contents_of(job), interrupt)
    return job


def lapse():
    LogImport.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))


def written():
    return [
        rows.count()
        for rows in (Prior.with_unpublished, Production.objects, Coverage.objects, LogRow.objects)
    ]


def ours(priors=Prior.objects):
    return sorted(priors.filter(reference__startswith="L-").values_list("reference", flat=True))


def test_an_interrupted_command_leaves_nothing():
    before = written()
    with pytest.raises(KeyboardInterrupt):
        imported(LOG, advance=interrupt)
    assert written() == before
    assert LogImport.objects.get().stage == Stage.STOPPED


def test_a_killed_workers_rows_are_hidden_until_another_finishes_them():
    job = killed()
    assert (ours(Prior.with_unpublished), ours()) == (["L-0", "L-1"], [])
    work_on_import(job.pk)
    assert ours() == [], "the lease still holds"
    lapse()
    work_on_import(job.pk)
    assert ours() == [f"L-{number}" for number in range(5)]
    assert sorted(job.rows.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]


def test_a_worker_that_was_taken_for_dead_cannot_write():
    job = killed()
    contents = running.contents_of(job)
    lapse()
    leasing.claim(job.pk)
    with pytest.raises(leasing.SupersededError):
        running.import_rows(job, contents)
    assert job.rows.count() == 2


def test_the_same_file_can_be_imported_at_once_after_a_kill():
    killed()
    imported(LOG)
    assert ours() == ours(Prior.with_unpublished) == [f"L-{number}" for number in range(5)]


def test_another_file_must_wait_its_turn():
    killed()
    with pytest.raises(RefusedError, match=r"old\.csv is being imported"):
        imported(HEADER + line("M-1"))


def test_after_the_last_attempt_the_sweeper_clears_it_away():
    before, job = written(), killed()
    job.update(attempts_left=0)
    lapse()
    work_on_import(job.pk)
    chores.sweep()
    assert written() == before
    assert LogImport.objects.get().problem == "It was interrupted before it could finish."


def test_a_finished_import_cannot_be_stopped(admin):
    with pytest.raises(RefusedError, match="already been imported"):
        drafting.stop(imported(LOG), "Too late.", actor=admin)
