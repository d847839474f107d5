import json
from zipfile import ZipFile

import pytest

from foia import storage
from foia.cli import main
from foia.ops.backup.archive import MANIFEST
from tests.support.cases import partial_case
from tests.support.closing import closed

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(office, officer, tmp_path):
    closed(partial_case(), officer)
    assert main(["backup", str(tmp_path / "backup.zip")]) == 0
    return tmp_path / "backup.zip"


def altered(backup, member, change):
    copy = backup.with_name("altered.zip")
    with ZipFile(backup) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name.startswith(member) else source.read(name))
    return copy


def test_a_desk_in_use_is_never_overwritten(backup, capsys):
    assert main(["restore", str(backup)]) == 1
    assert "never overwrites" in capsys.readouterr().err


def test_a_backup_is_private_and_says_when_a_file_is_left_out(backup, capsys):
    assert backup.stat().st_mode & 0o077 == 0
    (checksum,) = storage.checksums_in_use()
    storage.path_of(checksum).unlink()
    assert main(["backup", str(backup)]) == 1
    assert f"{checksum} is gone" in capsys.readouterr().err


def test_a_backup_that_cannot_be_written_says_so(office, tmp_path, capsys):
    assert main(["backup", str(tmp_path / "nowhere" / "backup.zip")]) == 1
    assert "could not be written: No such file or directory" in capsys.readouterr().err


@pytest.mark.slow
def test_a_bad_backup_restores_nothing_and_a_good_one_can_follow(backup, installation):
    def from_later_version(manifest):
        return json.dumps(json.loads(manifest) | {"migrations": [["cases", "9999_future"]]})

    for member, change, cause in [
        (MANIFEST, from_later_version, "later version"),
        ("files/", lambda content: content + b"!", "damaged"),
        ("tables/priors_prior.", lambda rows: rows.partition(b"\n")[2], "damaged"),
    ]:
        done = installation.run("restore", altered(backup, member, change), check=False)
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert installation.query("SELECT * FROM cases_case") == []
    installation.run("restore", backup)
    assert installation.query("SELECT state FROM cases_case") == [("closed",)]


def test_a_backup_says_when_it_replaces_a_file(capsys, backup):
    assert "replaced" not in capsys.readouterr().err
    assert main(["backup", str(backup)]) == 0
    assert "It replaced the file of that name" in capsys.readouterr().err
