"""A subject line for a case that was given none."""

from textwrap import shorten

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import Axis
from intake.triage.reading.result import Reading
from intake.triage.submission import without_turns

WIDTH = 90


def subject_of(text: str, reading: Reading | None, policy: Policy) -> str:
    """What was asked for, in the office's terms if it could be read, or else in the requester's words."""
    if reading and not reading.questions:
        matters, *kinds = (_named(reading, axis, policy) for axis in ("matters", "record_types", "topics"))
        what = "; ".join(filter(None, kinds))
        if subject := ": ".join(filter(None, (matters, what))):
            return _shortened(subject)
    return _shortened(reading.passages[0].of(text) if reading and reading.passages else text) or "Request"


def _named(reading: Reading, axis: Axis, policy: Policy) -> str:
    labels = dict.fromkeys(
        policy.label(axis, key) for item in reading.items for key in item.stated.stated(axis)
    )
    return wording.listed(labels if axis == "matters" else map(_in_running_text, labels), most=2)


def _in_running_text(label: str) -> str:
    """Lower case, unless it is a name or an abbreviation."""
    return label.lower() if label[1:].islower() else label


def _shortened(words: str) -> str:
    line = shorten(without_turns(words[: WIDTH * 5]), WIDTH, placeholder="…").lstrip("…")
    return line[:1].upper() + line[1:]
