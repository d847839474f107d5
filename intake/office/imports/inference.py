"""What was probably searched, from a log's description of a request. No database, no language model.

A row keeps its subjects and selectors, so it needs no listed matter. The default matter would put a vague
row on every general request, so a row that says nothing to go by gets UNKNOWN_MATTER, which touches none.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from directive import wording
from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.fill import FilledItem, fill
from directive.engine.policy import Policy
from directive.engine.scope import AXES, NAME_LISTS, SELECTORS, Box, Cells, Item
from directive.priors_json import UNKNOWN_MATTER
from intake.office.imports.term_names import MAX_NAME_LENGTH, name_key, term_named
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reading, ReadItem
from priors.logs.cells import is_placeholder

log = logging.getLogger(__name__)

MOST_CHARACTERS_READ = 10_000
MOST_NAMES = 10
SEVERAL_THINGS = "several things were asked for, and not each of them in the whole of this scope"
# Many offices begin each description with the code of a site: "ABCD: copies of ...".
_SITE_CODE = re.compile(r"(?!FOI|NOTE)([A-Z]{3,6}) ?:")
_SERIAL_NUMBER = re.compile(r"\d{4}|\d[-/.]\d")


@dataclass(frozen=True)
class Inference:
    box: Box
    narrowed_to: str
    # Names that could become matters.
    names: tuple[str, ...]
    doubts: tuple[str, ...]

    def entry_fields(self) -> dict[str, Any]:
        return {
            **{kind: [] for kind in NAME_LISTS},
            **self.box.cells.as_json(),
            "window_from": self.box.window.first,
            "window_to": self.box.window.last,
            "narrowed_to": self.narrowed_to,
            "restricted": ["unverified", "narrowed"] if self.narrowed_to else ["unverified"],
        }


def infer(text: str, department: str, asked_on: date, policy: Policy) -> Inference:
    reading = _read(text, asked_on, policy)
    stated = [_completed(item, text, department, policy) for item in reading.items or [ReadItem(Item())]]
    # An item with nothing to go by is kept only if the row has no other.
    stated = [item for item in stated if item.matters or item.subjects] or stated
    filled = [one for item in stated for one in fill(item, policy, asked_on) if not one.problem]
    doubts = [question.text for question in reading.questions if question.kind == "bad_dates"]
    if not (reading.items and filled):
        doubts.append("No scope could be read from the description.")
    filled = filled or fill(Item(stated[0].matters, subjects=stated[0].subjects), policy, asked_on)
    box, limits = _enclosing([one.box for one in filled]), list(_limits(reading, text))
    if boxes.difference([box], [one.box for one in filled]):
        limits.append(SEVERAL_THINGS)
    if not (stated[0].matters or stated[0].subjects):
        box = Box(box.cells.with_keys("matters", [UNKNOWN_MATTER]), box.window)
    narrowed_to = "; ".join(dict.fromkeys(" ".join(limit.split()) for limit in limits))
    return Inference(box, narrowed_to, _names(text, reading, policy), (*doubts, *_assumptions(filled)))


def unknown_names(text: str, asked_on: date, policy: Policy) -> tuple[str, ...]:
    """For a row that makes no prior: its names still show what people ask this office about."""
    return _names(text, _read(text, asked_on, policy), policy)


def _read(text: str, asked_on: date, policy: Policy) -> Reading:
    if is_placeholder(text):
        return Reading("offline")
    try:
        return OfflineReader().read(text[:MOST_CHARACTERS_READ], asked_on, policy)
    except Exception:
        # One description must not cost the office its other rows. It comes in with no scope, and says so.
        log.exception("The reader failed on a row of a log")
        return Reading("offline")


def _completed(item: ReadItem, text: str, department: str, policy: Policy) -> Item:
    """With what the log adds: its department column, and a site's code."""
    stated, code = item.stated, _site_code(text)
    if not (stated.matters or stated.subjects):
        if code and (matter := term_named(policy, "matters", code)):
            stated = replace(stated, matters=(matter,))
        elif code and not stated.documents:
            stated = replace(stated, subjects=(code,))
        elif not item.unknown_matter and (
            stated.topics or stated.custodians or any(map(stated.stated, SELECTORS))
        ):
            stated = replace(stated, matters=(policy.default_matter,))
    if not stated.custodians and (custodian := term_named(policy, "custodians", department)):
        stated = replace(stated, custodians=(custodian,))
    return stated


def _enclosing(parts: Sequence[Box]) -> Box:
    """One box with every value and name of the parts."""
    values = (
        frozenset().union(*(getattr(part.cells, name) for part in parts)) for name in (*AXES, *NAME_LISTS)
    )
    first, last = min(part.window.first for part in parts), max(part.window.last for part in parts)
    return Box(Cells(*values), Window(first, last))


def _limits(reading: Reading, text: str) -> Iterator[str]:
    """Each reason to think that less was searched than the scope says."""
    yield from (limit for item in reading.items for limit in item.limits)
    if doubtful := dict.fromkeys(name for item in reading.items for name in item.doubtful_subjects):
        yield f"perhaps only the part about {wording.listed(doubtful)}"
    for question in reading.questions:
        if question.kind in ("not_understood", "unknown_name"):
            yield question.phrase or "words that were not understood"
    if len(text) > MOST_CHARACTERS_READ:
        yield "whatever the rest of its long description says"


def _assumptions(filled: Sequence[FilledItem]) -> Iterator[str]:
    unsaid = {name for one in filled for name in one.assumed}
    if assumed := [name.replace("_", " ") for name in AXES[1:] if name in unsaid]:
        yield f"Not stated, so assumed: {', '.join(assumed)}."
    if "window_from" in unsaid:
        yield "No start date was stated, so one was assumed."


def _site_code(text: str) -> str:
    found = _SITE_CODE.match(text)
    return found[1] if found else ""


def _names(text: str, reading: Reading, policy: Policy) -> tuple[str, ...]:
    named = [*(name for item in reading.items for name in item.stated.subjects), _site_code(text)]
    plausible = (
        " ".join(name.split())
        for name in named
        if len(name) <= MAX_NAME_LENGTH
        and not (_SERIAL_NUMBER.search(name) or term_named(policy, "matters", name))
    )
    return tuple({key: name for name in plausible if (key := name_key(name))}.values())[:MOST_NAMES]
