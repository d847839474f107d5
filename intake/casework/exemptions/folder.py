"""An office folder's optional exemptions.json: each citation with its description."""

import json
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, TypeAdapter

from directive.text_files import read_json
from directive.validation import parse
from intake.casework.exemptions.actions import add_exemptions
from intake.casework.exemptions.models import LONGEST_CITATION, LONGEST_DESCRIPTION, Exemption

NAME = "exemptions.json"
_ONE_LINE = BeforeValidator(
    lambda text: " ".join(text.replace("\0", "").split()) if isinstance(text, str) else text
)
_Citation = Annotated[str, Field(min_length=1, max_length=LONGEST_CITATION), _ONE_LINE]
_Description = Annotated[str, Field(max_length=LONGEST_DESCRIPTION), _ONE_LINE]


def load_exemptions(folder: Path) -> None:
    if (path := folder / NAME).is_file():
        described = parse(TypeAdapter(dict[_Citation, _Description]), read_json(path), str(path))
        add_exemptions(described, actor=None)


def export_exemptions(folder: Path) -> None:
    if described := dict(Exemption.objects.values_list("citation", "description")):
        (folder / NAME).write_text(f"{json.dumps(described, ensure_ascii=False, indent=2)}\n", "utf-8")
