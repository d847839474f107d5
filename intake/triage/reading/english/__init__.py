"""What the reader knows of English, whatever the office. The lists are the text files beside this one."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from intake.triage.reading.words import forms_of

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Family:
    """Words for one thing. A term belongs to the family if its own wording uses one of the `signs`."""

    signs: tuple[Phrase, ...]
    members: tuple[Phrase, ...]


@cache
def listed(*sections: str) -> frozenset[str]:
    """The forms in these sections of words.txt."""
    _, *parts = re.split(r"(?m)^\[(\w+)\]$", _text("words"))
    bodies = dict(zip(parts[::2], parts[1::2], strict=True))
    return frozenset(form for section in sections for form in forms_of(bodies[section]))


@cache
def families(name: str) -> tuple[Family, ...]:
    """The entries of a list other than words.txt: signs, a bar, then further members."""

    def phrases(written: str) -> tuple[Phrase, ...]:
        return tuple(forms for phrase in written.split(",") if (forms := forms_of(phrase)))

    entries = (entry.partition("|") for entry in re.split(r"\n(?=\S)", _text(name).strip()))
    return tuple(Family(phrases(signs), phrases(signs) + phrases(more)) for signs, _, more in entries)


@cache
def every_word() -> frozenset[str]:
    names = ("words", "records", "subjects", "places", "events")
    return frozenset(form for name in names for form in forms_of(_text(name)))


def _text(name: str) -> str:
    return re.sub(r"(?m)^#.*\n", "", files(__name__).joinpath(f"{name}.txt").read_text("utf-8"))
