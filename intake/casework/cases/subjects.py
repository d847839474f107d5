"""A title for a case that was given none, made from what identifies its records."""

import re
from collections.abc import Iterable
from textwrap import shorten

from directive import wording
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import Axis, NameList
from intake.casework.cases.quoting import guessed
from intake.triage.reading.result import Reading
from intake.triage.submission import without_turns

WIDTH = 90
_LEAD_IN = re.compile(
    r"(?:(?:now|please|kindly|i|we|am|are|hereby|would|could|can|may|you)\s+)*"
    r"(?:request(?:s|ing)?|send|provide|like|want|need|have|seek(?:s|ing)?)\s+"
    r"(?:(?:me|us|that|to (?:know|see|obtain|request)|an?|the|cop(?:y|ies) of)\s+)*",
    re.IGNORECASE,
)


def subject_of(text: str, reading: Reading | None, policy: Policy) -> str:
    """Record types and topics tell no case from another: with only those, it is the requester's words."""
    if reading is None:
        return _shortened(text) or "Request"
    asks = [span for item in reading.items for span in item.words] or reading.passages
    words = _without_lead_in(asks[0].of(text) if asks else text)
    is_sound = not any(question.stops_search for question in reading.questions)
    who = wording.listed(_labels(reading, "custodians", policy), most=2)
    titles = (
        _identified(reading, words, policy) if is_sound else "",
        words,
        _joined(": ", who, _kinds(reading, policy)),
    )
    return next(filter(None, map(_shortened, titles)), "Request")


def _identified(reading: Reading, words: str, policy: Policy) -> str:
    """Empty if it has no number, site, person or search term."""
    no_site = policy.label("matters", policy.default_matter)
    matters = [policy.label("matters", key) for key in _names(reading, "matters")]
    sites = [label for label in (*matters, *_names(reading, "subjects")) if label != no_site]
    if numbers := wording.listed(_names(reading, "documents"), most=2):
        return _joined(", ", f"{_record_noun(reading, policy)} {numbers}", *sites[:1])
    terms = (f"“{term}”" for term in _names(reading, "keywords"))
    names = [wording.listed(some, most=1) for some in (_names(reading, "people"), sites, terms)]
    if not any(names):
        return ""
    lead, *rest = filter(None, names)
    if what := _joined("; ", *rest, _kinds(reading, policy)):
        return f"{lead}: {what}"
    return words if fold(lead) in fold(_shortened(words)) else _joined(": ", lead, words)


def _record_noun(reading: Reading, policy: Policy) -> str:
    """Of a label that gives alternatives, "Report or study", the first."""
    labels = _labels(reading, "record_types", policy)
    return labels[0].partition(" or ")[0] if len(labels) == 1 else "Record"


def _kinds(reading: Reading, policy: Policy) -> str:
    axes: tuple[Axis, ...] = ("record_types", "topics")
    lists = (map(_in_running_text, _labels(reading, axis, policy)) for axis in axes)
    return _joined("; ", *(wording.listed(labels, most=2) for labels in lists))


def _labels(reading: Reading, axis: Axis, policy: Policy) -> list[str]:
    """A wrong guess would mislead at every glance, so only the terms that are named."""
    keys = (
        key for item in reading.items for key in item.stated.stated(axis) if key not in guessed(item, axis)
    )
    return [policy.label(axis, key) for key in dict.fromkeys(keys)]


def _without_lead_in(words: str) -> str:
    words = words[: WIDTH * 5].strip()
    found = _LEAD_IN.match(words)
    return words[found.end() :] if found else words


def _names(reading: Reading, field: Axis | NameList) -> Iterable[str]:
    return dict.fromkeys(name for item in reading.items for name in item.stated.stated(field))


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))


def _in_running_text(label: str) -> str:
    """Lower case, unless it is a name or an abbreviation."""
    return label.lower() if label[1:].islower() else label


def _shortened(words: str) -> str:
    line = shorten(without_turns(words[: WIDTH * 5]), WIDTH, placeholder="…").lstrip("…")
    return line[:1].upper() + line[1:]
