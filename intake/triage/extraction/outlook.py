"""Outlook's .msg: a compound file with a stream for each property (MS-OXMSG)."""

import struct
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from email.parser import HeaderParser
from io import BytesIO

from olefile import OleFileIO

from intake.triage.extraction import rtf
from intake.triage.extraction.arrival import Attachment, Mail, Person
from intake.triage.extraction.headers import mail_from_headers, person
from intake.triage.extraction.html_text import html_text
from intake.triage.extraction.limits import (
    MAX_NESTED_MESSAGES,
    MAX_PARTS,
    check_count,
    check_length,
    check_size,
)
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.plain import decode_labelled, one_line, tidy

SUBJECT, HEADERS, BODY, COMPRESSED_RTF, HTML, MESSAGE_CLASS = 0x0037, 0x007D, 0x1000, 0x1009, 0x1013, 0x001A
SENDER_NAME, SENDER_ADDRESS, SENDER_SMTP, RECIPIENT_ADDRESS, RECIPIENT_SMTP = (
    0x0C1A,
    0x0C1F,
    0x5D01,
    0x3003,
    0x39FE,
)
SUBMITTED, DELIVERED, INTERNET_CODE_PAGE, MESSAGE_CODE_PAGE = 0x0039, 0x0E06, 0x3FDE, 0x3FFD
ATTACHED_DATA, SHORT_NAME, LONG_NAME = 0x3701, 0x3704, 0x3707
_ENCLOSED_MESSAGE = "__substg1.0_3701000D"


def read_outlook(data: bytes, zone: tzinfo) -> Mail:
    with OleFileIO(BytesIO(data)) as file:
        # Streams can be made to share sectors, and so to add up to more than the file.
        check_size(sum(entry.size for entry in file.direntries[1:] if entry))
        return _mail(_Storage(file, []), zone)


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, file: OleFileIO, path: list[str]) -> None:
        self._file, self.path = file, path

    def inside(self, prefix: str) -> list["_Storage"]:
        entry = self._file.root
        for step in self.path:
            entry = entry.kids_dict[step.lower()]
        names = sorted(kid.name for kid in entry.kids if kid.name.lower().startswith(prefix.lower()))
        check_count(len(names), MAX_PARTS, "parts in the message")
        return [_Storage(self._file, [*self.path, name]) for name in names]

    def _stream(self, name: str) -> bytes:
        path = [*self.path, name]
        return bytes(self._file.openstream(path).read()) if self._file.exists(path) else b""

    def binary(self, key: int) -> bytes:
        return self._stream(f"__substg1.0_{key:04X}0102")

    def text(self, key: int) -> str:
        if wide := self._stream(f"__substg1.0_{key:04X}001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self._stream(f"__substg1.0_{key:04X}001E").rstrip(b"\0")
        return decode_labelled(narrow, f"cp{self.number(MESSAGE_CODE_PAGE)}")

    def number(self, key: int) -> int:
        # Entries of 16 bytes follow a header of 32 at the root, and of 24 or 8 further in.
        table = self._stream("__properties_version1.0")[8 if self.path else 32 :]
        for kind, found, value in struct.iter_unpack("<HH4xQ", table[: len(table) // 16 * 16]):
            if found == key:
                return int(value & 0xFFFFFFFF if kind == 3 else value)
        return 0

    def time(self, key: int, zone: tzinfo) -> datetime | None:
        since_1601 = timedelta(seconds=self.number(key) // 10**7)
        if not 370 < since_1601.days / 365 < 499:  # Outlook writes 1601 or 4501 for "never"
            return None
        return (datetime(1601, 1, 1, tzinfo=UTC) + since_1601).astimezone(zone)


def _mail(message: _Storage, zone: tzinfo) -> Mail:
    check_count(len(message.path) // 2, MAX_NESTED_MESSAGES, "messages inside one another")
    raw_headers = message.text(HEADERS).removeprefix("Microsoft Mail Internet Headers Version 2.0").lstrip()
    headers = HeaderParser().parsestr(raw_headers)
    mail = mail_from_headers(headers, zone)
    stamped = mail.received if "received" in headers else None
    files, enclosed = [], []
    for number, part in enumerate(message.inside("__attach_version1.0_"), 1):
        enclosed += [_mail(inner, zone) for inner in part.inside(_ENCLOSED_MESSAGE)]
        if data := part.binary(ATTACHED_DATA):
            name = safe_name(part.text(LONG_NAME) or part.text(SHORT_NAME), f"attachment-{number}")
            files.append(Attachment(name, data))
    sender = person(message.text(SENDER_SMTP) or message.text(SENDER_ADDRESS)).address
    recipients = [
        person(one.text(RECIPIENT_SMTP) or one.text(RECIPIENT_ADDRESS))
        for one in message.inside("__recip_version")
    ]
    return replace(
        mail,
        subject=one_line(message.text(SUBJECT)) or mail.subject,
        sender=mail.sender if mail.sender.address else Person(one_line(message.text(SENDER_NAME)), sender),
        recipient=recipients[0] if recipients and not mail.recipient.address else mail.recipient,
        received=stamped or message.time(DELIVERED, zone) or mail.received or message.time(SUBMITTED, zone),
        body=_body(message),
        attachments=tuple(files),
        enclosed=tuple(enclosed),
        encrypted=message.text(MESSAGE_CLASS).upper() == "IPM.NOTE.SMIME",
    )


def _body(message: _Storage) -> str:
    check_length(len(plain := message.text(BODY)) // 2)
    if text := tidy(plain):
        return text
    markup = decode_labelled(message.binary(HTML), f"cp{message.number(INTERNET_CODE_PAGE)}") or message.text(
        HTML
    )
    if markup:
        return tidy(html_text(markup))
    compressed = message.binary(COMPRESSED_RTF)
    return tidy(rtf.rtf_text(rtf.decompress(compressed))) if compressed else ""
