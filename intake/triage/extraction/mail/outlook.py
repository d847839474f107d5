"""Outlook's own formats: a saved .msg, and the winmail.dat (TNEF) that it sends in place of attachments."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, tzinfo
from email.parser import HeaderParser
from io import BytesIO

import compressed_rtf
from olefile import OleFileIO
from oxmsg.domain import constants as ids
from oxmsg.properties import Properties
from oxmsg.storage import Storage
from tnefparse import TNEF

from intake.triage.extraction.arrival import Attachment, Mail, Person, Words
from intake.triage.extraction.documents.html import html_text
from intake.triage.extraction.documents.rtf import rtf_words
from intake.triage.extraction.limits import (
    MAX_NESTED_MESSAGES,
    MAX_PARTS,
    check_count,
    check_length,
    check_markup,
    check_size,
)
from intake.triage.extraction.mail.automatic import automatic_by_class, automatic_by_subject
from intake.triage.extraction.mail.bodies import one_version
from intake.triage.extraction.mail.headers import mail_from_headers, person, thread_of
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.plain import charset_of_code_page, decode_labelled, one_line, tidy

# The properties of MS-OXPROPS that python-oxmsg has no name for.
COMPRESSED_RTF, DELIVERED, SHORT_NAME, RECIPIENT_ADDRESS, RECIPIENT_SMTP = (
    0x1009,
    0x0E06,
    0x3704,
    0x3003,
    0x39FE,
)
MESSAGE_ID, IN_REPLY_TO, REFERENCES = 0x1035, 0x1042, 0x1039
_ENCLOSED_MESSAGE = "__substg1.0_3701000D"
# The length of the header of a table of properties: a file's, an enclosed message's, any other.
_OF_FILE, _OF_ENCLOSED, _OF_PART = 32, 24, 8


def read_outlook(data: bytes, zone: tzinfo) -> Mail:
    with OleFileIO(BytesIO(data)) as file:
        # Streams can be made to share sectors, and so to add up to more than the file.
        check_size(sum(entry.size for entry in file.direntries[1:] if entry))
        return _mail(_Item(Storage.from_ole(file), _OF_FILE, 0), zone, 0)


class _Item:
    """A message, recipient or attachment. Its strings are decoded here, as their labels are often wrong."""

    def __init__(self, storage: Storage, header: int, code_page: int) -> None:
        self.storage, self._properties = storage, Properties(storage, header)
        self._streams = {stream.name.upper()[-8:]: stream.bytes_ for stream in storage.streams}
        self.code_page = self.number(ids.PID_MESSAGE_CODEPAGE) or code_page

    def part(self, storage: Storage, header: int = _OF_PART) -> "_Item":
        return _Item(storage, header, self.code_page)

    def binary(self, key: int) -> bytes:
        return self._streams.get(f"{key:04X}0102", b"")

    def text(self, key: int) -> str:
        if wide := self._streams.get(f"{key:04X}001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        narrow = self._streams.get(f"{key:04X}001E", b"").rstrip(b"\0")
        page = self.code_page or self.number(ids.PID_INTERNET_CODEPAGE)
        return decode_labelled(narrow, charset_of_code_page(page))

    def number(self, key: int) -> int:
        with suppress(Exception):  # no table of properties, or a code page that Python lacks
            return self._properties.int_prop_value(key) or 0
        return 0

    def time(self, key: int, zone: tzinfo) -> datetime | None:
        with suppress(Exception):
            found = self._properties.date_prop_value(key)
            # Outlook writes 1601 or 4501 for "never".
            return found.astimezone(zone) if found and 1971 <= found.year < 2100 else None
        return None


def _mail(message: _Item, zone: tzinfo, depth: int) -> Mail:
    check_count(depth, MAX_NESTED_MESSAGES, "messages inside one another")
    check_count(len(message.storage.storages), MAX_PARTS, "parts in the message")
    raw_headers = message.text(ids.PID_TRANSPORT_MESSAGE_HEADERS)
    headers = HeaderParser().parsestr(
        raw_headers.removeprefix("Microsoft Mail Internet Headers Version 2.0").lstrip()
    )
    mail = mail_from_headers(headers, zone)
    stamped = mail.received if "received" in headers or "resent-from" in headers else None
    subject = one_line(message.text(ids.PID_SUBJECT)) or mail.subject
    sender = mail.sender if mail.sender.address else _sender(message)
    recipients = (message.part(storage) for storage in message.storage.iter_recipient_storages())
    recipient = next((one.text(RECIPIENT_SMTP) or one.text(RECIPIENT_ADDRESS) for one in recipients), "")
    markup = decode_labelled(
        message.binary(ids.PID_HTML), charset_of_code_page(message.number(ids.PID_INTERNET_CODEPAGE))
    )
    body = _body(
        message.text(ids.PID_BODY), markup or message.text(ids.PID_HTML), message.binary(COMPRESSED_RTF)
    )
    mail = replace(
        mail,
        subject=subject,
        sender=sender,
        recipient=mail.recipient if mail.recipient.address else person(recipient),
        received=stamped
        or message.time(DELIVERED, zone)
        or mail.received
        or message.time(ids.PID_CLIENT_SUBMIT_TIME, zone),
        thread=mail.thread
        if mail.thread.message_id
        else thread_of(*map(message.text, (MESSAGE_ID, IN_REPLY_TO, REFERENCES))),
        automatic=automatic_by_class(message.text(ids.PID_MESSAGE_CLASS))
        or mail.automatic
        or automatic_by_subject(subject, sender.address),
        body=body.text,
        unread=body.unread,
    )
    return _with_attachments(mail, message, zone, depth)


def _sender(message: _Item) -> Person:
    address = message.text(ids.PID_SENDER_SMTP_ADDRESS) or message.text(ids.PID_SENDER_EMAIL_ADDRESS)
    return Person(one_line(message.text(ids.PID_SENDER_NAME)), person(address).address)


def _with_attachments(mail: Mail, message: _Item, zone: tzinfo, depth: int) -> Mail:
    files, enclosed, unread = [], [], list(mail.unread)
    for number, storage in enumerate(message.storage.iter_attachment_storages(), 1):
        part = message.part(storage)
        name = safe_name(
            part.text(ids.PID_ATTACH_LONG_FILENAME) or part.text(SHORT_NAME), f"attachment-{number}"
        )
        inside = [one for one in storage.storages if one.name == _ENCLOSED_MESSAGE]
        if data := part.binary(ids.PID_ATTACH_DATA_BINARY):
            files.append(Attachment(name, data))
        elif inside and any(stream.name.startswith("__substg") for stream in inside[0].streams):
            enclosed.append(_mail(message.part(inside[0], _OF_ENCLOSED), zone, depth + 1))
        else:
            unread.append(f"The attachment {name} is a link or an embedded object, and was not read.")
    return replace(mail, attachments=tuple(files), enclosed=tuple(enclosed), unread=tuple(unread))


def read_tnef(data: bytes) -> Mail:
    """Only a body and attachments: the headers are the carrying message's."""
    packet = TNEF(data, do_checksum=False)
    check_count(len(packet.attachments), MAX_PARTS, "parts in the message")

    def text(value: str | bytes | None) -> str:
        return (decode_labelled(value, packet.codepage) if isinstance(value, bytes) else value or "").rstrip(
            "\0"
        )

    files = []
    for number, one in enumerate(packet.attachments, 1):
        try:
            name = text(one.long_filename())
        except UnicodeDecodeError as error:  # it takes a short name for UTF-8
            name = text(error.object)
        files.append(Attachment(safe_name(name, f"attachment-{number}"), one.data))
    body = _body(text(packet.body), text(packet.htmlbody), b"")
    if not body.text and (rtf := packet.rtfbody):
        body = rtf_words(rtf)
    return Mail(body=tidy(body.text), attachments=tuple(files), unread=body.unread)


def _body(plain: str, markup: str, compressed: bytes) -> Words:
    check_length(len(plain) // 2)
    formatted = Words(html_text(markup)) if markup else _from_rtf(compressed, is_needed=not plain.strip())
    words = one_version(tidy(plain), tidy(formatted.text))
    return replace(words, unread=formatted.unread + words.unread)


def _from_rtf(compressed: bytes, *, is_needed: bool) -> Words:
    check_markup(len(compressed) * 9)  # the most that it can swell
    try:
        return rtf_words(compressed_rtf.decompress(compressed)) if compressed else Words()
    except Exception:  # compressed-rtf raises nothing narrower
        if is_needed:
            raise
        return Words()
