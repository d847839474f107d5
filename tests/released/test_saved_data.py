"""Each release leaves its demo here, as a data folder and as a backup. Both must open whole for ever."""

import json
import tarfile
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.pages import words
from tests.support.services import running_postgres
from tests.support.visitor import Visitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=[release.name for release in RELEASES])

RENAMED_TABLES = {"cases_reliance": "cases_matchedprior"}
# The search index is made anew from the rest.
DERIVED_TABLES = "precedents_"


def rows_of(archive, table, manifest):
    lines = archive.read(f"tables/{table}.jsonl").splitlines()
    return [dict(zip(manifest["tables"][table]["columns"], json.loads(line), strict=True)) for line in lines]


def contents(backup, like):
    """The rows and files of a backup, in the tables and columns that the backup `like` has."""
    with ZipFile(backup) as archive, ZipFile(like) as earlier:
        now, then = (json.loads(one.read("manifest.json")) for one in (archive, earlier))
        found = {checksum: {archive.read(f"files/{checksum}")} for checksum in now["files"]}
        for name, table in then["tables"].items():
            if name.startswith(DERIVED_TABLES):
                continue
            called = name if name in now["tables"] else RENAMED_TABLES[name]
            rows = rows_of(archive, called, now)
            if called == "django_content_type":
                rows += [row | {"model": "reliance"} for row in rows if row["model"] == "matchedprior"]
            if (name, called) == ("cases_reliance", "cases_matchedprior"):
                shared = {row["id"]: row["content"] for row in rows_of(archive, "cases_priorsnapshot", now)}
                rows = [row | {"snapshot": shared[row["prior_snapshot_id"]]} for row in rows]
            found[name] = {
                json.dumps([row[column] for column in table["columns"]], sort_keys=True) for row in rows
            }
    return found


def assert_holds_all_of(release, desk):
    saved, copy = release / "backup.zip", desk.folder / "copy.zip"
    desk.run("backup", copy)
    then, now = contents(saved, like=saved), contents(copy, like=saved)
    assert len(then["cases_case"]) >= 40
    assert [name for name in then if not then[name] <= now[name]] == []


def test_a_data_folder_opens_whole(release, installation):
    with tarfile.open(release / "data-folder.tar.xz") as archive:
        archive.extractall(installation.folder, filter="data")
    installation.run("init")
    installation.run("audit", "verify")
    assert_holds_all_of(release, installation)
    installation.serve()
    officer = Visitor(installation.url, "officer")
    for (reference,) in installation.query("SELECT reference FROM cases_case"):
        assert reference in words(officer.get(f"/requests/{reference}/record/"), "//h1")
    cited = installation.query(
        "SELECT reference, exemptions FROM searches_closing JOIN cases_case ON number = case_id"
    )
    free_text = [(reference, one) for reference, exemptions in cited for one in json.loads(exemptions)]
    assert free_text
    for reference, exemption in free_text:
        assert exemption in words(officer.get(f"/requests/{reference}/record/"))


def test_its_decisions_replay_and_its_open_cases_go_on(release, installation):
    with tarfile.open(release / "data-folder.tar.xz") as archive:
        archive.extractall(installation.folder, filter="data")
    installation.run("init")
    assert "matches the priors" in installation.run("doctor", check=False).stdout
    installation.run("shell", "-c", "from tests.released.going_on import main; main()")


def test_a_backup_moves_whole_onto_postgresql_and_work_goes_on(release, installation):
    with running_postgres() as postgres:
        installation.environment["DATABASE_URL"] = postgres.url
        installation.run("restore", release / "backup.zip")
        assert_holds_all_of(release, installation)
        ((last,),) = installation.query("SELECT max(number) FROM cases_case")
        installation.serve()
        assert Visitor(installation.url, "officer").paste().path == f"/requests/RQ-{last + 1:04}/"
