"""From a message's bytes to what sorting needs to know of it. Slow, so done outside the write lock."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from email.message import Message
from email.parser import BytesHeaderParser
from zoneinfo import ZoneInfo

from directive.in_force import in_force
from directive.validation import InputError
from intake.casework.mailbox.imap import Download
from intake.triage.extraction import MAX_FILE_BYTES, Arrival, extract_safely
from intake.triage.extraction.arrival import Mail
from intake.triage.extraction.mail.headers import mail_from_headers

FILE_NAME = "message.eml"
MOST_HEADER_BYTES = 200_000
# Mail servers add and reorder the other headers when a mailbox is moved.
_OWN_HEADERS = ("message-id", "from", "date", "subject")
_QUOTE_FOLLOWS = re.compile(
    r"(?im)^(?:On\b.{0,200}(?:\n.{0,200})?\bwrote:|Am .{0,200}\bschrieb\b.{0,200}:|"
    r"Le .{0,200}écrit ?:|El .{0,200}escribió:|[-_ ]{2,20}original message[-_ ]*|"
    r"(?:_{8,200}\n+)?\**From:.*\n+(?:.*\n+)?\**(?:Sent|Date|To|Subject):.*) *$"
)


@dataclass(frozen=True)
class ParsedMail:
    # As it was sent. `arrival` is the request in it, which may be one that it forwards or encloses.
    mail: Mail
    arrival: Arrival | None
    why_unread: str
    arrived_at: datetime
    # Sent to a list, or marked as spam on the way.
    is_bulk: bool
    # A report that a message was delayed or delivered, and not that it failed.
    is_harmless_report: bool

    @property
    def asked(self) -> str:
        """What would be the request, were it one."""
        return own_words(self.arrival.text) if self.arrival else ""

    @property
    def content_digest(self) -> str:
        """The same for a message that a server has encoded afresh. Empty if there is too little to go by."""
        mail = self.mail
        if not (self.arrival and mail.thread.message_id):
            return ""
        files = [hashlib.sha256(file.data).hexdigest() for file in self.arrival.attachments]
        said = [mail.thread.message_id, mail.sender.address, mail.subject, *mail.body.split(), *files]
        return hashlib.sha256("\0".join(said).encode(errors="replace")).hexdigest()


def fingerprint_of(download: Download) -> str:
    data = download.data.replace(b"\r\n", b"\n")
    headers, body = _headers(data), data.partition(b"\n\n")[2]
    named = [" ".join(str(headers.get(name, "")).split()) for name in _OWN_HEADERS]
    return hashlib.sha256("\0".join(named).encode(errors="replace") + (body.strip() or data)).hexdigest()


def parse(download: Download) -> ParsedMail:
    headers = _headers(download.data)
    mail, arrival, why_unread = mail_from_headers(headers, ZoneInfo(in_force().policy.time_zone)), None, ""
    if not download.is_whole:
        why_unread = (
            f"It is over {MAX_FILE_BYTES >> 20} MB, so it was left on the mail server. Read it there."
        )
    else:
        try:
            arrival = extract(download.data)
            mail = arrival.as_sent or mail
        except InputError as error:
            why_unread = f"It could not be read: {str(error).removeprefix(f'{FILE_NAME}: ')}."
    # The date in a message is its sender's claim. A server's stamp outlasts the moving of a mailbox.
    stamped = mail.received if "received" in headers else None
    actions = re.findall(rb"(?im)^action: *(\w+)", download.data) if mail.automatic == "bounce" else []
    return ParsedMail(
        mail,
        arrival,
        why_unread,
        arrived_at=min(stamped or download.delivered_at, download.delivered_at),
        is_bulk=_is_bulk(headers),
        is_harmless_report=bool(actions) and b"failed" not in map(bytes.lower, actions),
    )


def extract(data: bytes) -> Arrival:
    arrival, *others = extract_safely(FILE_NAME, data, in_force().policy.time_zone)
    if others:
        raise InputError("it holds several messages")
    return arrival


def dated(arrival: Arrival, arrived_at: datetime) -> Arrival:
    """Received when it arrived, unless it had reached a colleague before."""
    was_passed_on = arrival.as_sent and arrival.received != arrival.as_sent.received
    earlier = arrival.received if was_passed_on else None
    return replace(arrival, received=min(earlier or arrived_at, arrived_at))


def own_words(body: str) -> str:
    """A reply, less the message that it quotes. Answers between quoted lines stay."""
    if found := _QUOTE_FOLLOWS.search(body):
        rest = body[found.end() :]
        body = body[: found.start()] + (rest if rest.lstrip().startswith(">") else "")
    own = "\n".join(line for line in body.split("\n") if not line.startswith(">"))
    return re.sub(r"\n{3,}", "\n\n", own).strip()


def _headers(data: bytes) -> Message:
    return BytesHeaderParser().parsebytes(data[:MOST_HEADER_BYTES])


def _is_bulk(headers: Message) -> bool:
    """Not by "Precedence: bulk", which web forms send too."""
    verdicts = (str(headers.get(name, "")).lower() for name in ("x-spam-flag", "x-spam-status", "x-spam"))
    return "list-unsubscribe" in headers or any(verdict.startswith("yes") for verdict in verdicts)
