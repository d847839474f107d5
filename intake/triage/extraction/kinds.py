"""What a file is. Its content decides; its name settles only what the content leaves open."""

import re
from io import BytesIO
from typing import Literal
from zipfile import ZipFile

from directive.decoding import decode
from intake.triage.extraction.plain import is_text

Document = Literal["text", "html", "rtf", "pdf", "docx", "odt", "image", "locked", "other document"]
Kind = Document | Literal["eml", "mbox", "msg", "tnef", "signed", "zip", "unknown"]

# The line that starts each message of a mailbox.
ENVELOPE = rb"From \S* +(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? [^\r\n]{0,20}\d:\d\d[^\r\n]{0,40}(?:\r\n|\r|\n)"
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")
_IMAGES = (b"\x89PNG\r\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a")
_TNEF = bytes.fromhex("789f3e22")
# The identifier of PKCS #7 or of S/MIME's own content types, at the head of a sequence.
_CMS = re.compile(rb"(?s)0.{1,5}\x06[\x09\x0b]\x2a\x86\x48\x86\xf7\x0d\x01[\x07\x09]|-----BEGIN (PKCS7|CMS)")
# Documents that cannot be read here. Each is still somebody's request.
_OTHER_DOCUMENT = re.compile(rb"(?s)\xffWPC|.{4}ftyp(heic|heix|mif1|avif)|RIFF.{4}WEBP")
_HTML = re.compile(
    r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|meta|div|p|table)[\s>]"
)
_TRANSPORT_HEADERS = {"received", "message-id", "mime-version", "return-path", "content-type"}
_MAIL_HEADERS = _TRANSPORT_HEADERS | {"from", "to", "subject", "date"}


def kind_of(name: str, data: bytes) -> Kind:
    if data.startswith(_COMPOUND_FILE):
        if "__substg1.0_".encode("utf-16-le") in data:
            return "msg"
        return "locked" if "EncryptedPackage".encode("utf-16-le") in data else "other document"
    if data.startswith(b"PK\3\4"):
        return _kind_of_zip(data)
    if data.startswith(_TNEF):
        return "tnef"
    if _CMS.match(data):
        return "signed"
    if _OTHER_DOCUMENT.match(data):
        return "other document"
    if data.startswith(_IMAGES):
        return "image"
    head = decode(data[:65536]).lstrip("\ufeff \t\r\n")
    kind = _kind_of_text(name.lower().rpartition(".")[2], head)
    if kind not in ("eml", "mbox") and re.search(rb"(?:^|[\r\n\xbf])\s*%PDF-\d", data[:1024]):
        return "pdf"
    return kind


def _kind_of_zip(data: bytes) -> Kind:
    try:
        with ZipFile(BytesIO(data)) as archive:
            names = set(archive.namelist())
    except Exception:  # damaged, which its reader will say
        return "docx" if b"word/" in data else "zip"
    if any(re.fullmatch(r"word/document\d*\.xml", name) for name in names):
        return "docx"
    if "content.xml" in names:
        return (
            "other document" if re.search(rb"opendocument\.(spreadsheet|presentation)", data[:200]) else "odt"
        )
    return "other document" if names & {"[Content_Types].xml", "Index/Document.iwa"} else "zip"


def looks_like_html(text: str) -> bool:
    return bool(_HTML.match(text[:4096].lstrip()))


def _kind_of_text(suffix: str, head: str) -> Kind:
    if envelope := re.match(ENVELOPE.decode(), head):
        return (
            "eml"
            if suffix == "eml" and not re.search("\n" + ENVELOPE.decode(), head[envelope.end() :])
            else "mbox"
        )
    if suffix == "mbox" and head.startswith("From "):
        return "mbox"
    if _is_mail(head, named_so=suffix in ("eml", "msg", "mbox")):
        return "eml"
    if head.startswith("{\\rtf"):
        return "rtf"
    if re.match(r"(<\?xml[^>]*>\s*)?<office:document\b", head):
        return "odt"
    if not is_text(head):
        return "unknown"
    return "html" if looks_like_html(head) or (suffix in ("html", "htm") and "</" in head) else "text"


def _is_mail(head: str, *, named_so: bool) -> bool:
    """A typed request may also begin "From:" or "Subject:", and those lines are part of it."""
    block = re.split(r"\n\n|\r\n\r\n|\r\r", head, maxsplit=1)[0].replace("\r", "\n")
    if not re.match(r"[!-9;-~]+ ?:", block):
        return False
    headers = {name.lower() for name in re.findall(r"(?m)^([!-9;-~]+) ?:", block)}
    if named_so:
        return bool(headers & _MAIL_HEADERS)
    has_sender = re.search(r"(?im)^from:.*@", block) is not None
    if has_sender and {"date", "subject"} <= headers <= _MAIL_HEADERS | {"cc", "reply-to"}:
        return True
    return len(headers & _MAIL_HEADERS) >= 3 and bool(headers & (_TRANSPORT_HEADERS - {"received"}))
