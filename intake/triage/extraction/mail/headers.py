"""Mail headers, read leniently: Python's strict parser fails on ones that people really send."""

import re
from dataclasses import replace
from datetime import datetime, tzinfo
from email import policy
from email.errors import HeaderParseError, ObsoleteHeaderDefect
from email.header import decode_header
from email.message import Message
from itertools import takewhile

from directive import wording
from directive.decoding import decode
from intake.triage.extraction.arrival import Mail, Person, Thread
from intake.triage.extraction.mail.automatic import automatic_by_headers
from intake.triage.extraction.mail.times import moment
from intake.triage.extraction.plain import decode_labelled, one_line
from intake.triage.extraction.requester import ADDRESS

_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]+\?[bBqQ]\?[^?]*\?=(?:\s+(?==\?))?)+")
# Endings that many public bodies share: gov.uk, or.us, ca.gov, govt.nz.
_SHARED_ENDING = re.compile(
    r"\w*|(?:gov|govt|gouv|gc|co|com|org|net|ac|edu|nhs|police)\.\w\w|(?:\w+\.)?\w\w\.\w+"
)
MOST_ID_CHARACTERS = 250
FIRST_REACHED = "It counts as received when it first reached the office, before it was passed on."


def mail_from_headers(message: Message, zone: tzinfo) -> Mail:
    def first(name: str) -> str:
        return next(iter(_values(message, name)), "")

    stamps = (moment(value.rpartition(";")[2], zone) for value in _values(message, "received"))
    times = [time for time in (*stamps, moment(first("date"), zone)) if time]
    mail = Mail(
        subject=first("subject"),
        sender=person(first("from")),
        reply_to=person(first("reply-to")),
        recipient=person(first("to")),
        received=next(iter(times), None),
        thread=thread_of(first("message-id"), first("in-reply-to"), first("references")),
        automatic=automatic_by_headers(first),
    )
    if resender := first("resent-from"):
        office = person(first("resent-to") or resender)
        return _redirected(mail, person(resender), office, times, moment(first("resent-date"), zone))
    return mail


def _redirected(
    mail: Mail, by: Person, office: Person, times: list[datetime], resent: datetime | None
) -> Mail:
    """Redirected mail keeps its sender, and the stamps of both its journeys, the latest first."""
    earlier = [time for time in times if resent and time < resent] or times[-1:]
    note = f"Redirected by {by.name or by.address}."
    if earlier and (same_office(by, office) or same_office(mail.recipient, office)):
        return replace(mail, received=earlier[0], notes=(note, FIRST_REACHED))
    return replace(mail, notes=(note, first_sent_elsewhere(next(iter(earlier), None))))


def first_sent_elsewhere(sent: datetime | None) -> str:
    when = f"It was first sent on {wording.day(sent.date())}" if sent else "The original's date is not clear"
    return f"{when}. If it reached this office before it was passed on, correct the date of receipt."


def same_office(one: Person, other: Person) -> bool:
    """Their domains are the same, or are subdomains of one that is not shared by many bodies."""
    if not (one.domain and other.domain):
        return False
    pairs = zip(one.domain.split(".")[::-1], other.domain.split(".")[::-1], strict=False)
    labels = [label for label, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    return one.domain == other.domain or not _SHARED_ENDING.fullmatch(".".join(labels[::-1]))


def thread_of(message_id: str, in_reply_to: str, references: str) -> Thread:
    def identifiers(header: str) -> list[str]:
        found = re.findall(r"<([^<>\s]+)>", header) or re.findall(r"[^<>\s]+@[^<>\s]+", header)
        return [f"<{one}>"[:MOST_ID_CHARACTERS] for one in found]

    own, parent = ("".join(identifiers(header)[:1]) for header in (message_id, in_reply_to))
    return Thread(own, parent, tuple(identifiers(references)))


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
    if not (address := _standard_address(text)):
        found = re.search(rf"<\s*({ADDRESS.pattern})", text) or re.search(rf"({ADDRESS.pattern})", text)
        if found is None:
            return Person(text.strip("\"'<> *"))
        address = found[1]
    before, _, after = text.partition(f"<{address}" if f"<{address}" in text else address)
    comment = re.match(r"\s*\(([^)]*)\)", after)
    name = re.sub(r"<.*|[\[(]?(mailto:)?$", "", before.strip()) or (comment[1] if comment else "")
    name = name.replace('\\"', '"').strip("\"' *")
    return Person("" if "@" in name else name, address)


def _standard_address(text: str) -> str:
    """The first address of a header that follows RFC 5322, whatever characters it has."""
    try:
        header = policy.default.header_factory("to", text)
    except Exception:  # the parser raises errors of many kinds on what it does not expect
        return ""
    is_sound = all(isinstance(defect, ObsoleteHeaderDefect) for defect in header.defects)
    first = next(iter(header.addresses), None)
    return str(first.addr_spec) if is_sound and first and re.search(r"\.\w+$", first.domain) else ""
