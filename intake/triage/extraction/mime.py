"""Internet mail: one message (.eml) or a mailbox of them (.mbox)."""

import mimetypes
import re
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from email.message import Message
from email.parser import BytesHeaderParser
from email.utils import collapse_rfc2231_value

from directive.decoding import decode
from intake.triage.extraction.arrival import Attachment, Mail
from intake.triage.extraction.headers import header_text, mail_from_headers
from intake.triage.extraction.html_text import html_text
from intake.triage.extraction.kinds import ENVELOPE, kind_of, looks_like_html
from intake.triage.extraction.limits import (
    MAX_MESSAGES,
    MAX_NESTED_PARTS,
    MAX_PARTS,
    check_count,
    check_length,
)
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.plain import decode_labelled, tidy, unflow

_HEADER = re.compile(rb"[!-9;-~]+[ \t]*:")
_ENCRYPTED = ("application/pkcs7-mime", "application/x-pkcs7-mime", "application/pgp-encrypted")


def split_mailbox(data: bytes) -> list[bytes]:
    data = _eight_bit(data)
    # The first line is known to be an envelope, so the others may be written as oddly as it is.
    envelope = ENVELOPE if re.match(ENVELOPE, data) else rb"From [^\r\n]*\r?\n(?=[!-9;-~]+:)"
    _, *messages = re.split(rb"(?:^|(?<=[\r\n]))" + envelope, data, maxsplit=MAX_MESSAGES + 1)
    check_count(len(messages), MAX_MESSAGES, "messages in the mailbox")
    unescaped = (re.sub(rb"(?m)^>(>*From )", rb"\1", message) for message in messages)
    return [re.sub(rb"(?<=\n)\r?\n\Z", b"", message) for message in unescaped]


def read_mime(data: bytes, zone: tzinfo) -> Mail:
    data = re.sub(b"^" + ENVELOPE, b"", _eight_bit(data))
    message, content = _split(data)
    parts = _Parts()
    body = tidy(parts.text_of(message, content, 0))
    return replace(
        mail_from_headers(message, zone), body=body, attachments=tuple(parts.files), encrypted=parts.encrypted
    )


def _eight_bit(data: bytes) -> bytes:
    """Undo what a text editor may have done to a saved message."""
    if b"\0" in data[:8] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = decode(data).encode()
    return (data if b"\n" in data else data.replace(b"\r", b"\n")).removeprefix(b"\xef\xbb\xbf").lstrip()


def _split(data: bytes) -> tuple[Message, bytes]:
    """Headers and content. Parts are cut out here, not by `email`, so that their bytes stay exact."""
    blank = re.search(rb"(?:^|\n)[ \t]?\r*\n", data)
    lines = (data[: blank.start()] if blank else data).split(b"\n")
    check_count(len(lines), 10_000, "lines of headers")
    last = max((at for at, line in enumerate(lines) if _HEADER.match(line)), default=-1)
    while 0 <= last < len(lines) - 1 and lines[last + 1].startswith((b" ", b"\t")):
        last += 1
    # A stray line among the headers is one that was folded badly; after them, it begins the content.
    headers = [
        re.sub(rb"[ \t]*:", b":", line, count=1) if _HEADER.match(line) else b" " + line
        for line in lines[: last + 1]
    ]
    ends_well = blank and (last == len(lines) - 1 or lines == [b""])
    start = blank.end() if blank and ends_well else sum(len(line) + 1 for line in lines[: last + 1])
    return BytesHeaderParser().parsebytes(b"\n".join(line.rstrip(b"\r") for line in headers)), data[start:]


def _sections(message: Message, content: bytes) -> list[bytes]:
    """The parts of a multipart. If its boundary is missing or wrong, the content's own is used."""
    boundary = (message.get_boundary() or "").encode("utf-8", "replace")
    if not boundary or b"--" + boundary not in content:
        own = re.search(rb"(?im)^--(\S{1,70})\r?\ncontent-", content)
        if own is None:
            return []
        boundary = own[1]
    divider = b"\n--" + re.escape(boundary)
    content = re.split(divider + rb"--[ \t]*(?:\r?\n|$)", b"\n" + content, maxsplit=1)[0]
    _, *sections = re.split(divider + rb"[ \t]*\r?\n", content, maxsplit=MAX_PARTS + 1)
    return [section.removesuffix(b"\r") for section in sections]


@dataclass
class _Parts:
    files: list[Attachment] = field(default_factory=list)
    encrypted: bool = False
    _seen: int = 0

    def text_of(self, part: Message, content: bytes, depth: int) -> str:
        """The part's share of the body. Whatever else it holds is added to `files`."""
        self._seen += 1
        check_count(self._seen, MAX_PARTS, "parts in the message")
        check_count(depth, MAX_NESTED_PARTS, "levels of nested parts")
        if part.get_content_maintype() != "multipart" or not (sections := _sections(part, content)):
            return self._leaf(part, content)
        children = [_split(section) for section in sections]
        texts = [self.text_of(child, inside, depth + 1) for child, inside in children]
        if part.get_content_subtype() != "alternative":
            return "\n\n".join(text for text in texts if text.strip())
        # The plain version is the sender's own, unless it only points to the other.
        fullest = max(texts, key=len)
        is_stub = len(texts[0]) < min(200, len(fullest)) and re.search(r"(?i)\bhtml\b|browser", texts[0])
        return texts[0] if texts[0].strip() and not is_stub else fullest

    def _leaf(self, part: Message, content: bytes) -> str:
        media, name, data = part.get_content_type(), _file_name(part), _decoded(part, content)
        self.encrypted = self.encrypted or media in _ENCRYPTED
        attached = name or part.get_content_disposition() == "attachment"
        may_be_body = media in ("text/plain", "text/html", "application/octet-stream") or "multipart" in media
        if attached or not may_be_body or kind_of("", data) not in ("text", "html", "eml"):
            fallback = f"attachment-{len(self.files) + 1}{mimetypes.guess_extension(media) or ''}"
            self.files.append(Attachment(safe_name(name, fallback), data))
            return ""
        text = decode_labelled(data, part.get_content_charset())
        if looks_like_html(text) or (media == "text/html" and re.search(r"<\w+[\s/>]|&#?\w+;", text)):
            return html_text(text)
        check_length(len(text) // 2)
        if str(part.get_param("format", "")).lower() == "flowed":
            return unflow(text, delete_space=str(part.get_param("delsp", "")).lower() == "yes")
        return text


def _decoded(part: Message, content: bytes) -> bytes:
    carrier = Message()
    carrier["Content-Transfer-Encoding"] = str(part.get("Content-Transfer-Encoding", "")).strip(' ";')
    carrier.set_payload(content.decode("ascii", "surrogateescape"))
    data = carrier.get_payload(decode=True)
    return data if isinstance(data, bytes) else content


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
