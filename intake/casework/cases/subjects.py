"""A title for a case that was given none, made from what identifies its records."""

from collections.abc import Iterable
from textwrap import shorten

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import Axis, NameList
from intake.triage.reading.result import Reading
from intake.triage.submission import without_turns

WIDTH = 90


def subject_of(text: str, reading: Reading | None, policy: Policy) -> str:
    """Record types and topics tell no case from another: with only those, it is the requester's words."""
    if reading is None:
        return _shortened(text) or "Request"
    is_sound = not any(question.stops_search for question in reading.questions)
    asks = [span for item in reading.items for span in item.words] or reading.passages
    in_own_words = _shortened(asks[0].of(text) if asks else text)
    who = wording.listed(_labels(reading, "custodians", policy), most=2)
    return (
        (is_sound and _shortened(_identified(reading, policy)))
        or in_own_words
        or _shortened(_joined(": ", who, _kinds(reading, policy)))
        or "Request"
    )


def _identified(reading: Reading, policy: Policy) -> str:
    """Empty if it has no number, site, person or search term."""
    no_site = policy.label("matters", policy.default_matter)
    matters = [label for label in _labels(reading, "matters", policy) if label != no_site]
    sites = wording.listed([*matters, *_names(reading, "subjects")], most=2)
    types = [_in_running_text(label) for label in _labels(reading, "record_types", policy)]
    if numbers := wording.listed(_names(reading, "documents"), most=2):
        return _joined(", ", _joined(" ", types[0] if len(types) == 1 else "record", numbers), sites)
    people = wording.listed(_names(reading, "people"), most=2)
    terms = wording.listed((f"“{term}”" for term in _names(reading, "keywords")), most=2)
    if not (sites or people or terms):
        return ""
    lead, *rest = filter(None, (people, sites, terms))
    return _joined(": ", lead, _joined("; ", *rest, _kinds(reading, policy)))


def _kinds(reading: Reading, policy: Policy) -> str:
    axes: tuple[Axis, ...] = ("record_types", "topics")
    lists = (map(_in_running_text, _labels(reading, axis, policy)) for axis in axes)
    return _joined("; ", *(wording.listed(labels, most=2) for labels in lists))


def _labels(reading: Reading, axis: Axis, policy: Policy) -> list[str]:
    return [policy.label(axis, key) for key in _names(reading, axis)]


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
