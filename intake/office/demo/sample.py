"""The sample office and its script, moved by whole years so that they stay recent."""

import re
import tomllib
from dataclasses import replace
from datetime import date
from typing import Any

from pydantic import BaseModel

from directive.folder import OfficeFolder, read_office
from directive.policy_json import POLICY
from directive.priors_json import PriorEntry
from foia.locations import asset_dir

# The sample's dates are right for the twelve months from this day.
WRITTEN_FOR = date(2026, 4, 1)
# These priors' files are left unplaced, to show the caution.
UNPLACED = ("P-024", "P-037")


class Scene(BaseModel):
    """A request arrives, if there is a text, and then each step is taken on the case of that name."""

    case: str = ""
    text: str = ""
    days_ago: int = 0
    requester: str = ""
    organisation: str = ""
    steps: list[list[Any]] = []
    # Scenes of one day start in the order of their places in their files.
    place: int = 0


def sample_office(today: date) -> OfficeFolder:
    folder = read_office(asset_dir("fixtures") / "offices" / "cascadia")
    policy = POLICY.validate_json(_moved(POLICY.dump_json(folder.policy).decode(), today))
    priors = [PriorEntry.model_validate_json(_moved(one.model_dump_json(), today)) for one in folder.priors]
    for prior in priors:
        if prior.id not in UNPLACED:
            prior.location = f"Records drive, Releases/{prior.produced_on.year}/{prior.id}"
    return replace(folder, policy=policy, priors=priors)


def all_subjects() -> list[str]:
    return ["office", *sorted({path.stem for path in asset_dir("fixtures").glob("demo/*.toml")} - {"office"})]


def script(today: date, *subjects: str) -> list[Scene]:
    """The scenes of the files in fixtures/demo, after one that takes all their `set_up` steps."""
    paths = [asset_dir("fixtures") / "demo" / f"{subject}.toml" for subject in subjects or all_subjects()]
    files = [tomllib.loads(_moved(path.read_text("utf-8"), today)) for path in paths]
    scenes = [Scene(**one, place=place) for file in files for place, one in enumerate(file.get("scene", []))]
    set_up = [one for file in files for one in file.get("set_up", [])]
    return [Scene(days_ago=max((one.days_ago for one in scenes), default=0) + 1, steps=set_up), *scenes]


def _moved(text: str, today: date) -> str:
    years = today.year - WRITTEN_FOR.year - (today < WRITTEN_FOR.replace(year=today.year))
    return re.sub(r"(?<![\d-])20[12]\d\b", lambda year: str(int(year[0]) + years), text)
