import zipfile
from dataclasses import asdict, replace
from io import BytesIO

import pytest
from django.db import transaction

from directive.clause_text import ClauseText, clauses_of, parse_clauses, write_clauses
from directive.folder import read_office
from directive.validation import InputError
from foia.cli import main
from foia.locations import asset_dir
from intake.office.setup.exporting import export_office
from intake.office.setup.loading import load_office
from priors.models import Prior


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def exported(source, target):
    """Load a folder into the empty desk, export it, and empty the desk again."""
    with transaction.atomic():
        load_office(source)
        export_office(target, actor=None)
        transaction.set_rollback(True)
    return read_office(target)


@pytest.mark.parametrize("name", ["cascadia", "marlowe", "lakeland"])
def test_an_office_comes_back_as_it_was_loaded(db, tmp_path, name):
    source = read_office(asset_dir("fixtures") / "offices" / name)
    copy = exported(source, tmp_path / "first")

    def rules(folder):
        policy = asdict(folder.policy)
        for term in (*policy["matters"], *policy["topics"], *policy["record_types"]):
            term.update({link: set(term[link]) for link in ("default_custodians", "default_topics")})
        return policy, folder.clock, clauses_of(folder.policy, folder.clause_text)

    assert rules(copy) == rules(source)
    assert copy.priors == source.priors
    exported(copy, tmp_path / "second")
    assert contents(tmp_path / "second") == contents(tmp_path / "first")


def test_boxes_of_one_production_stay_together_with_their_restrictions(db, cascadia, tmp_path):
    first = cascadia.priors[0].model_copy(update={"production": "x", "restricted": ["recalled"]})
    second = first.model_copy(update={"id": "Þ-2", "topics": ["enforcement"]})
    load_office(exported(replace(cascadia, priors=[first, cascadia.priors[1], second]), tmp_path / "out"))
    production = Prior.objects.get(reference="Þ-2").production
    assert sorted(production.priors.values_list("reference", flat=True)) == ["P-001", "Þ-2"]
    assert production.restricted == ["recalled"]


@pytest.mark.parametrize("directive", ["AB-4", "Records Policy (2026)"])
def test_any_clause_survives_being_written_and_read(directive):
    clauses = [
        ClauseText("2", "Reuse", "One.\n\n## 4.3 Not a heading\n\\# Nor this"),
        ClauseText("2.1", "Inside", "Two."),
        ClauseText("10a", "Late", "Three."),
    ]
    assert parse_clauses(write_clauses(directive, clauses), directive) == clauses


def test_a_folder_in_use_is_left_alone(office, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="new or empty folder"):
        export_office(tmp_path, actor=None)
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_the_command_needs_an_office(db, tmp_path, capsys):
    assert main(["export", str(tmp_path)]) == 1
    assert "not been set up" in capsys.readouterr().err
    assert not contents(tmp_path)


def test_the_hub_downloads_what_the_command_writes(office, admin, supervisor, signed_in, tmp_path):
    assert main(["export", str(tmp_path)]) == 0
    assert "/office/export/" in signed_in(admin).get("/office/").text
    archive = zipfile.ZipFile(BytesIO(signed_in(admin).post("/office/export/").getvalue()))
    assert {name: archive.read(name) for name in archive.namelist()} == contents(tmp_path)
    assert signed_in(supervisor).post("/office/export/").status_code == 403
