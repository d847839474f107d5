"""What was probably searched, from a log's description of a request. No database, no language model.

A row is given a matter only on evidence. The default matter would put every vague row on every general
request, so it is kept for rows that plainly ask about a topic. Any other row gets UNKNOWN_MATTER, which
touches nothing until the name in it becomes a matter or a person supplies one.
"""

import logging
import re
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce
from typing import Any

from directive.engine.fill import FilledItem, fill
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Item
from directive.priors_json import UNKNOWN_MATTER
from intake.office.imports.term_names import MAX_NAME_LENGTH, name_key, term_named
from intake.triage.assessment import SURE_TO_SEARCH
from intake.triage.reading.offline import OfflineReader
from intake.triage.reading.result import Reading, ReadItem
from priors.logs.cells import is_placeholder

log = logging.getLogger(__name__)

MOST_CHARACTERS_READ = 10_000
MOST_NAMES = 10
_AS_A_REQUEST = "Please send all records about "
# Many offices begin each description with the code of a site: "ABCD: copies of ...".
_SITE_CODE = re.compile(r"([A-Z]{3,6}) ?:")
_SERIAL_NUMBER = re.compile(r"\d{4}|\d[-/.]\d")


@dataclass(frozen=True)
class Inference:
    box: FilledItem
    narrowed_to: str
    # Names that are no matter's yet.
    names: tuple[str, ...]
    doubts: tuple[str, ...]

    def entry_fields(self) -> dict[str, Any]:
        return {
            **self.box.cells.as_json(),
            "window_from": self.box.window_from,
            "window_to": self.box.window_to,
            "narrowed_to": self.narrowed_to,
            "restricted": ["unverified", "narrowed"] if self.narrowed_to else ["unverified"],
        }


def infer(text: str, department: str, asked_on: date, policy: Policy) -> Inference:
    reading = _read(text[:MOST_CHARACTERS_READ], asked_on, policy)
    names = _names(text, reading)
    item, is_whole = _main_item(reading)
    stated = item.stated
    if not stated.matters:
        named = tuple(key for name in names if (key := term_named(policy, "matters", name)))
        is_general = not names and _is_general(item, reading)
        stated = replace(stated, matters=named or ((policy.default_matter,) if is_general else ()))
    if not stated.custodians and (custodian := term_named(policy, "custodians", department)):
        stated = replace(stated, custodians=(custodian,))
    doubts = [question.text for question in reading.questions if question.kind == "bad_dates"]
    boxes = [box for box in fill(stated, policy, asked_on) if not box.problem]
    if not reading.items or not boxes:
        doubts.append("No scope could be read from the description.")
    elif not is_whole or len(boxes) > 1 or len(text) > MOST_CHARACTERS_READ:
        doubts.append("The description asks for several things, and this scope is only one of them.")
    box = boxes[0] if boxes else fill(Item(stated.matters), policy, asked_on)[0]
    if not stated.matters:
        box = replace(box, cells=replace(box.cells, matters=frozenset({UNKNOWN_MATTER})))
    if assumed := [name.replace("_", " ") for name in AXES[1:] if name in box.assumed]:
        doubts.append(f"Not stated, so assumed: {', '.join(assumed)}.")
    if "window_from" in box.assumed:
        doubts.append("No start date was stated, so one was assumed.")
    unknown = tuple(name for name in names if not term_named(policy, "matters", name))
    return Inference(box, "; ".join(" ".join(limit.split()) for limit in item.limits), unknown, tuple(doubts))


def unknown_names(text: str, asked_on: date, policy: Policy) -> list[str]:
    """For a row that makes no prior: its names still show what people ask this office about."""
    names = _names(text, _read(text[:MOST_CHARACTERS_READ], asked_on, policy))
    return [name for name in names if not term_named(policy, "matters", name)]


def _read(text: str, asked_on: date, policy: Policy) -> Reading:
    if is_placeholder(text):
        return Reading("offline")
    try:
        reading = OfflineReader().read(text, asked_on, policy)
        # A log often gives only the subject of a request, in which the reader finds nothing asked for.
        return reading if reading.items else OfflineReader().read(_AS_A_REQUEST + text, asked_on, policy)
    except Exception:
        # One description must not cost the office its other rows. It comes in with no scope, and says so.
        log.exception("The reader failed on a row of a log")
        return Reading("offline")


def _names(text: str, reading: Reading) -> list[str]:
    asked = [
        " ".join(question.phrase.split())
        for question in reading.questions
        if question.kind == "unknown_name" and question.axis in (None, "matters")
    ]
    if code := _SITE_CODE.match(text):
        asked.append(code[1])
    plausible = (name for name in asked if len(name) <= MAX_NAME_LENGTH and not _SERIAL_NUMBER.search(name))
    return list({key: name for name in plausible if (key := name_key(name))}.values())[:MOST_NAMES]


def _main_item(reading: Reading) -> tuple[ReadItem, bool]:
    """The first item that names a matter, joined by those that fit in one box with it; and whether all do."""
    first, *others = sorted(reading.items, key=lambda item: not item.stated.matters) or [ReadItem(Item())]
    main = reduce(lambda so_far, other: _joined(so_far, other) or so_far, others, first)
    return main, all(_joined(main, other) == main for other in others)


def _joined(one: ReadItem, other: ReadItem) -> ReadItem | None:
    """Both as one item, if that claims nothing that neither asked for."""
    if one.limits != other.limits or one.unknown_matter != other.unknown_matter:
        return None
    if one.stated == other.stated:
        return one
    for axis in AXES:
        ours, theirs = one.stated.stated(axis), other.stated.stated(axis)
        both: dict[str, Any] = {axis: tuple(dict.fromkeys(ours + theirs))}
        if ours and theirs and replace(one.stated, **both) == replace(other.stated, **both):
            return replace(one, stated=replace(one.stated, **both))
    return None


def _is_general(item: ReadItem, reading: Reading) -> bool:
    is_sure = reading.confidence >= SURE_TO_SEARCH and not reading.questions
    return is_sure and bool(item.stated.topics) and not item.limits and not item.unknown_matter
