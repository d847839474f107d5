"""0.1.0 wrote "reading" over a case's state, and kept a stopped clock only as a note."""

import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path


def test_a_case_that_was_being_read_gets_its_own_state_back(installation):
    with tarfile.open(Path(__file__).with_name("0.1.0") / "data-folder.tar.xz") as archive:
        archive.extractall(installation.folder, filter="data")
    undecided = "state IN ('proposed', 'with_requester')"
    before = installation.query(f"SELECT number, state FROM cases_case WHERE {undecided} ORDER BY number")
    assert {state for _, state in before} == {"proposed", "with_requester"}
    (database,) = installation.folder.rglob("*.sqlite3")
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            f"UPDATE cases_case SET state = 'reading', clock_note = 'paused' WHERE {undecided}"
        )
    installation.run("init")
    moved = "is_being_read AND clock_is_stopped AND clock_is_waiting"
    assert installation.query(f"SELECT number, state FROM cases_case WHERE {moved} ORDER BY number") == before
