"""An office folder with odd values in it is loaded whole, or refused with the name of the file."""

import json
import re
import shutil

import pytest
from django.db import transaction

from directive.folder import read_office
from directive.in_force import in_force
from directive.models import Office
from directive.validation import InputError
from foia.locations import asset_dir
from intake.office.setup.loading import load_office
from tests.support.fuzzing import ODD_PIECES, chances, mangled, no_runaway

SAMPLE = asset_dir("fixtures") / "offices" / "cascadia"
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    2**31,
    2**70,
    1.5,
    float("nan"),
    "",
    "\ud800",
    "x" * 400,
    [],
    [[]],
    [None],
    {},
]


def sample_files():
    files = {path.name: path.read_text("utf-8") for path in SAMPLE.iterdir()}
    files["priors.json"] = json.dumps(json.loads(files["priors.json"])[:3])
    files["requests.json"] = json.dumps(
        [{"id": "R", "received": "2025-01-02", "requester": "Ann", "fee_waiver": True}]
    )
    return files | {"corpus/R.txt": "Please send emails."}


def with_an_odd_value(value, chance):
    """Somewhere within it: a value replaced, dropped, doubled, or swapped for its neighbour."""
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key, other, roll = chance.choice(keys), chance.choice(keys), chance.random()
        if roll < 0.08:
            del value[key]
        else:
            value[key] = value[other] if roll < 0.16 else with_an_odd_value(value[key], chance)
        return value
    near = [mangled(value, chance)] if isinstance(value, str) else []
    return chance.choice([chance.choice(ODD_VALUES), chance.choice(ODD_PIECES), *near])


@pytest.mark.parametrize("name", ["policy.json", "policy.md", "priors.json", "requests.json", "letters.json"])
def test_it_is_loaded_or_refused(db, tmp_path, name):
    files = sample_files()
    (tmp_path / "corpus").mkdir()
    for path, text in files.items():
        (tmp_path / path).write_text(text, "utf-8")
    for chance in chances(name, 12):
        if name.endswith(".json") and chance.random() < 0.9:
            text = json.dumps(with_an_odd_value(json.loads(files[name]), chance))
        else:
            text = mangled(files[name], chance, files[name].split())
        (tmp_path / name).write_text(text, "utf-8")
        with transaction.atomic(), no_runaway(text):
            if refusal := refusal_of(tmp_path):
                assert str(tmp_path) in refusal
                assert not Office.objects.exists()
            else:
                assert in_force().policy.office
            transaction.set_rollback(True)


@pytest.mark.parametrize(
    "letters", [{"appeal": " "}, {"templates": {"acknowledgment": {"subject": "\x1a", "body": "Thank you."}}}]
)
def test_words_that_tidy_away_to_nothing_are_refused(db, tmp_path, letters):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "letters.json").write_text(json.dumps(letters))
    assert re.search(r"letters\.json: .*at least 1", refusal_of(tmp_path))


def refusal_of(folder):
    try:
        load_office(read_office(folder))
    except InputError as error:
        return str(error)
    return ""
