"""An office folder's optional letters.json."""

from pathlib import Path

from pydantic import TypeAdapter

from directive.text_files import read_json
from directive.validation import parse
from intake.casework.letters.actions.stationery import change
from intake.casework.letters.models import OfficeStationery
from intake.casework.letters.stationery import Stationery

NAME = "letters.json"


def load_stationery(folder: Path) -> None:
    if (path := folder / NAME).is_file():
        stationery = parse(TypeAdapter(Stationery), read_json(path), str(path))
        change("Loaded the office's letters and fees", actor=None, **dict(stationery))


def export_stationery(folder: Path) -> None:
    if (stationery := OfficeStationery.current()) != Stationery():
        (folder / NAME).write_text(
            f"{stationery.model_dump_json(exclude_defaults=True, indent=2)}\n", "utf-8"
        )
