"""Internet mail: one message (.eml) or a mailbox of them (.mbox)."""

import mimetypes
import re
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from email.message import Message
from email.parser import BytesFeedParser
from email.utils import collapse_rfc2231_value
from itertools import count

from directive.decoding import decode
from intake.triage.extraction.arrival import Attachment, Mail
from intake.triage.extraction.documents.html import html_text
from intake.triage.extraction.documents.rtf import rtf_words
from intake.triage.extraction.kinds import ENVELOPE, kind_of, looks_like_html
from intake.triage.extraction.limits import (
    MAX_MESSAGES,
    MAX_NESTED_PARTS,
    MAX_PARTS,
    check_count,
    check_length,
)
from intake.triage.extraction.mail.bodies import one_version
from intake.triage.extraction.mail.headers import header_text, mail_from_headers, thread_of
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.plain import decode_labelled, tidy, unflow

_HEADER = re.compile(rb"[!-9;-~]+[ \t]*:")
_CHUNK = 65536
_BODY_TYPES = ("text/plain", "text/html", "text/enriched", "text/rtf", "application/octet-stream")
_PGP_SIGNATURE = re.compile(
    r"(?ms)^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash:[^\n]*\n)*|^-----BEGIN PGP SIGNATURE-----$.*"
)


def split_mailbox(data: bytes) -> list[bytes]:
    """Not by `mailbox`, which needs a path, and also splits at a sentence that begins "From January"."""
    data = _eight_bit(data)
    # The first line is known to be an envelope, so the others may be written as oddly as it is.
    envelope = ENVELOPE if re.match(ENVELOPE, data) else rb"From [^\r\n]*\r?\n(?=[!-9;-~]+:)"
    _, *messages = re.split(rb"(?m)^" + envelope, data, maxsplit=MAX_MESSAGES + 1)
    check_count(len(messages), MAX_MESSAGES, "messages in the mailbox")
    unescaped = (re.sub(rb"(?m)^>(>*From )", rb"\1", message) for message in messages)
    return [re.sub(rb"(?<=\n)\r?\n\Z", b"", message) for message in unescaped]


def read_mime(data: bytes, zone: tzinfo) -> Mail:
    message = _parse(_with_sound_headers(re.sub(b"^" + ENVELOPE, b"", _eight_bit(data), count=1)))
    parts = _Parts()
    body = tidy(parts.text_of(message))
    mail = mail_from_headers(message, zone)
    if mail.automatic == "bounce" and not mail.thread.in_reply_to:
        returned = b"\n".join([body.encode(), *(file.data[:_CHUNK] for file in parts.files)])
        if found := re.search(rb"(?im)^message-id:\s*(<[!-~]+>)", returned):
            parent = thread_of("", found[1].decode(), "").in_reply_to
            mail = replace(mail, thread=replace(mail.thread, in_reply_to=parent))
    return replace(
        mail,
        body=_PGP_SIGNATURE.sub("", body).strip(),
        attachments=tuple(parts.files),
        encrypted=message.get_content_type() == "multipart/encrypted" or "-----BEGIN PGP MESSAGE" in body,
        unread=tuple(parts.unread),
    )


def _eight_bit(data: bytes) -> bytes:
    """Undo what a text editor may have done to a saved message."""
    if b"\0" in data[:8] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = decode(data).encode()
    if b"\r\r\n" in data[:1000]:
        data = data.replace(b"\r\r\n", b"\r\n")
    return (data if b"\n" in data else data.replace(b"\r", b"\n")).removeprefix(b"\xef\xbb\xbf").lstrip()


def _with_sound_headers(data: bytes) -> bytes:
    """`email` takes a badly folded line for the start of the body, and loses the headers below it."""
    blank = re.search(rb"\n[ \t]*\r?\n", data)
    if blank is None:
        return data
    lines = data[: blank.start()].split(b"\n", 10_000)
    check_count(len(lines), 10_000, "lines of headers")
    last = max((at for at, line in enumerate(lines) if _HEADER.match(line)), default=-1)
    for at, line in enumerate(lines[: last + 1]):
        lines[at] = re.sub(rb"[ \t]*:", b":", line, count=1) if _HEADER.match(line) else b" " + line
    return b"\n".join([*lines, b"", data[blank.end() :]])


class _MailPart(Message):
    depth = 0

    def get_content_maintype(self) -> str:
        """An enclosed message is left unparsed, so that it is kept byte for byte."""
        maintype = super().get_content_maintype()
        return "application" if maintype == "message" else maintype

    def get_content_type(self) -> str:
        media = super().get_content_type()
        return "text/x-delivery-status" if media == "message/delivery-status" else media

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _MailPart)
        payload.depth = self.depth + 1
        check_count(payload.depth, MAX_NESTED_PARTS, "levels of nested parts")
        super().attach(payload)


def _parse(data: bytes) -> Message:
    made = count()

    def new_part(**_: object) -> Message:
        check_count(next(made), MAX_PARTS, "parts in the message")
        return _MailPart()

    parser = BytesFeedParser(new_part)
    for at in range(0, len(data), _CHUNK):
        parser.feed(data[at : at + _CHUNK])
    return parser.close()


@dataclass
class _Parts:
    files: list[Attachment] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def text_of(self, part: Message, *, may_mend: bool = True) -> str:
        """The part's share of the body. Whatever else it holds is added to `files`."""
        if not part.is_multipart():
            mended = may_mend and _with_its_own_boundary(part)
            return self.text_of(mended, may_mend=False) if mended else self._leaf(part)
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        texts = [text for child in children if (text := self.text_of(child, may_mend=may_mend)).strip()]
        if part.get_content_subtype() != "alternative" or len(texts) < 2:
            return "\n\n".join(texts)
        words = one_version(texts[0], max(texts[1:], key=len))
        self.unread += words.unread
        return words.text

    def _leaf(self, part: Message) -> str:
        media, name, data = part.get_content_type(), _file_name(part), _decoded(part)
        attached = name or part.get_content_disposition() == "attachment"
        may_be_body = media in _BODY_TYPES or media.startswith("multipart")
        if attached or not may_be_body or (kind := kind_of("", data)) not in ("text", "html", "eml", "rtf"):
            fallback = f"attachment-{len(self.files) + 1}{mimetypes.guess_extension(media) or ''}"
            self.files.append(Attachment(safe_name(name, fallback), data))
            return ""
        if kind == "rtf":
            words = rtf_words(data)
            self.unread += words.unread
            return words.text
        text = decode_labelled(data, part.get_content_charset())
        if looks_like_html(text) or (media == "text/html" and re.search(r"<\w+[\s/>]|&#?\w+;", text)):
            return html_text(text)
        check_length(len(text) // 2)
        if str(part.get_param("format", "")).lower() == "flowed":
            return unflow(text, delete_space=str(part.get_param("delsp", "")).lower() == "yes")
        return text


def _with_its_own_boundary(part: Message) -> Message | None:
    """A multipart whose header gives no boundary, or the wrong one."""
    content = _decoded(part) if part.get_content_maintype() == "multipart" else b""
    if own := re.search(rb'(?im)^--([^\s"]{1,70})\r?\ncontent-', content):
        media = part.get_content_type().encode("ascii", "replace")
        return _parse(b'Content-Type: %s; boundary="%s"\n\n%s' % (media, own[1], content))
    return None


def _decoded(part: Message) -> bytes:
    if encoding := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", str(encoding).strip(' ";\r\n\t'))
    data = part.get_payload(decode=True)
    return data if isinstance(data, bytes) else b""


def _file_name(part: Message) -> str:
    # Raw bytes in a name would be lost by `email`, so the two headers are decoded first.
    readable = Message()
    for key, value in part.raw_items():
        if key.lower() in ("content-disposition", "content-type"):
            readable[key] = decode(value[:4000].encode("utf-8", "surrogateescape"))
    try:
        name = readable.get_param("filename", header="content-disposition") or readable.get_param("name")
        return header_text(collapse_rfc2231_value(name or ""))
    except (TypeError, ValueError):
        return ""
