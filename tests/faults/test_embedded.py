"""One process on SQLite, with its worker in a thread."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.faults import assert_recovered, health, new_desk, paste_and_hold, start_demo
from tests.support.model_stub import hang, status
from tests.support.pages import words
from tests.support.services import Installation
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def desk(tmp_path_factory, model):
    desk = new_desk(tmp_path_factory.mktemp("embedded"), model, FOIA_MODEL_TIMEOUT="8")
    start_demo(desk)
    yield desk
    desk.close()


@pytest.fixture(scope="module")
def officer(desk):
    return Visitor(desk.url, "officer")


def test_the_server_is_killed_in_the_middle_of_a_reading(desk, officer, model):
    held = paste_and_hold(officer, model)
    desk.kill(*desk.processes)
    desk.serve()
    assert_recovered(desk, held)
    assert health(officer) == (200, set())


def test_the_server_is_stopped_in_the_middle_of_a_reading(desk, officer, model):
    held = paste_and_hold(officer, model)
    server = desk.processes.pop()
    server.terminate()
    assert server.wait() == 0
    desk.serve()
    assert_recovered(desk, held)


def test_a_model_that_hangs_past_the_lease_is_called_once_and_the_offline_reading_stands(
    desk, officer, model
):
    calls = len(model.requests)
    model.script(hang(), status(400))
    page = officer.paste()
    assert_recovered(desk, page)
    assert len(model.requests) == calls + 1
    assert "did not answer within 8 seconds, so this is the offline reading" in words(officer.get(page.path))


def test_a_file_write_that_fails_saves_nothing_and_can_be_tried_again(desk, officer):
    def upload():
        return officer.upload(
            "/requests/upload/", "uploads", "letter.txt", b"Please send the Director's emails."
        )

    before, store = desk.query("SELECT count(*) FROM cases_case"), desk.folder / "files"
    store.mkdir(exist_ok=True)
    kept = store.rename(desk.folder / "files-kept")
    store.write_text("A file stands where the folder should be.")
    assert "could not be stored" in words(upload())
    assert health(officer) == (503, {"file_storage"})
    assert desk.query("SELECT count(*) FROM cases_case") == before
    store.unlink()
    kept.rename(store)
    assert_recovered(desk, upload())


def test_twenty_officers_work_at_once_while_a_backup_is_taken(desk, tmp_path, officer):
    def work(_):
        page = officer.paste()
        noted = officer.post(f"{page.path}notes/", **{"note-text": "Rang the requester"})
        assert (noted.status, officer.get("/").status) == (200, 200)
        return page

    with ThreadPoolExecutor(20) as officers:
        backup = desk.start("backup", tmp_path / "backup.zip")
        pages = []
        while backup.poll() is None:
            pages += officers.map(work, range(20))
    desk.processes.remove(backup)
    assert backup.returncode == 0
    assert_recovered(desk, *pages)
    assert "Restored" in Installation(tmp_path / "restored").run("restore", tmp_path / "backup.zip").stdout
