"""Mail headers, read leniently: Python's strict parser fails on ones that people really send."""

import re
from datetime import UTC, datetime, tzinfo
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from dateutil import parser as dates

from directive.decoding import decode
from intake.triage.extraction.arrival import Mail, Person
from intake.triage.extraction.plain import decode_labelled, one_line

ADDRESS = re.compile(r"[\w.+'=%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bBqQ]\?[^?]*\?=(?:\s+(?==\?))?)+")
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1}
_ZONES |= {"CET": 1, "CEST": 2, "UTC": 0, "GMT": 0, "Z": 0}


def mail_from_headers(message: Message, zone: tzinfo) -> Mail:
    stamps = [value.rpartition(";")[2] for value in _values(message, "received")]
    times = (moment(text, zone) for text in stamps + _values(message, "date"))
    sender, reply_to, recipient, subject = (
        next(iter(_values(message, name)), "") for name in ("from", "reply-to", "to", "subject")
    )
    return Mail(subject, person(sender), person(reply_to), person(recipient), next(filter(None, times), None))


def _values(message: Message, name: str) -> list[str]:
    return [header_text(value) for key, value in message.raw_items() if key.lower() == name]


def header_text(raw: str) -> str:
    """A header's value, from encoded words or from raw bytes in any encoding."""
    text = decode(raw[:4000].encode("utf-8", "surrogateescape"))
    return one_line(_ENCODED_WORDS.sub(_decode_words, " ".join(text.split())))


def _decode_words(words: re.Match[str]) -> str:
    try:
        pieces = decode_header(words[0])
    except (HeaderParseError, ValueError):
        return words[0]
    return "".join(
        piece if isinstance(piece, str) else decode_labelled(piece, label) for piece, label in pieces
    )


def person(text: str) -> Person:
    """The first person named: `Quill, M <m@x.org>`, `m@x.org (M Quill)`, `M Quill [mailto:m@x.org]`."""
    text = text[:500]
    address = re.search(rf"<\s*({ADDRESS.pattern})", text) or re.search(rf"({ADDRESS.pattern})", text)
    if address is None:
        return Person(text.strip("\"'<> *"))
    comment = re.match(r"\s*\(([^)]*)\)", text[address.end() :])
    name = re.sub(r"[<\[(]?(mailto:)?$", "", text[: address.start()].strip()) or (
        comment[1] if comment else ""
    )
    name = name.replace('\\"', '"').strip("\"' *")
    return Person("" if "@" in name else name, address[1].strip("'"))


def moment(text: str, zone: tzinfo) -> datetime | None:
    """A time in the office's zone, which is also assumed when none is given. None if it is unclear."""
    try:
        found = _standard_time(text) or _written_time(text)
        if found is None or not 1971 <= found.year < 2100:
            return None
        return (found if found.tzinfo else found.replace(tzinfo=zone)).astimezone(zone)
    except (ValueError, ArithmeticError):
        return None


def _standard_time(text: str) -> datetime | None:
    if not re.match(r"\s*(\w{3}, *)?\d\d? \w{3} \d{2,4} \d\d?:\d\d(:\d\d)? +([+-]\d{4}|GMT|UT)", text):
        return None
    found = parsedate_to_datetime(text)
    return found if found.tzinfo else found.replace(tzinfo=UTC)


def _written_time(text: str) -> datetime | None:
    """As mail programs write it above a forward. 03/04/2026 could be either day, so it is not read."""
    text = re.sub(r"\(.*?\)|\bat\b", " ", text[:100])
    if not re.search(r"(?i)\d{4}-\d\d-\d\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", text):
        return None
    text = re.sub(r"\b(?:GMT|UTC)(?=[+-]\d)", "", text)
    one, other = (
        dates.parse(text, default=default, tzinfos=_offset)
        for default in (datetime(1, 1, 1), datetime(2, 3, 3))
    )
    return one if one == other else None


def _offset(name: str | None, seconds: int | None) -> int | None:
    return _ZONES[name] * 3600 if seconds is None and name in _ZONES else seconds
