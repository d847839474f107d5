"""The words of any file that is not mail."""

import re
from dataclasses import replace
from email import message_from_bytes
from functools import partial

from directive.decoding import decode
from directive.validation import InputError
from intake.triage.extraction.arrival import LOCKED, NO_TEXT, Words
from intake.triage.extraction.documents import ocr
from intake.triage.extraction.documents.html import html_text
from intake.triage.extraction.documents.opendocument import opendocument_words
from intake.triage.extraction.documents.pdf import pdf_words
from intake.triage.extraction.documents.rtf import rtf_words
from intake.triage.extraction.documents.tick_boxes import ticked_only
from intake.triage.extraction.documents.word import word_words
from intake.triage.extraction.kinds import Kind, kind_of
from intake.triage.extraction.limits import check_length, damage_refused
from intake.triage.extraction.plain import decode_labelled, tidy


def read_document(kind: Kind, data: bytes) -> Words:
    with damage_refused(kind):
        words = _read(kind, data)
    check_length(len(words.text) // 2)  # far too long to be worth tidying first
    words = ticked_only(replace(words, text=tidy(words.text)))
    text = tidy(words.text)
    check_length(len(text))
    if re.search(r"\w", text):
        return replace(words, text=text)
    return Words(problem=" ".join((words.problem or NO_TEXT, *words.unread)))


def _read(kind: Kind, data: bytes, *, is_inserted: bool = False) -> Words:
    match kind:
        case "text":
            return Words(decode(data))
        case "html":
            label = re.search(rb"""(?i)<meta[^>]{0,200}charset=["']?([\w-]+)""", data[:4096])
            return Words(html_text(decode_labelled(data, label[1].decode() if label else None)))
        case "rtf":
            return rtf_words(data)
        case "docx":
            return word_words(data, partial(_inserted_part, is_nested=is_inserted))
        case "odt":
            return opendocument_words(data)
        case "pdf":
            return pdf_words(data)
        case "image":
            return ocr.image_words(data)
        case "locked":
            return Words(problem=LOCKED)
        case "other document":
            return Words(problem="It is in a format that cannot be read here, such as .doc, .xlsx or .pages.")
    raise InputError("this kind of file cannot be read; save the request as .txt, .eml, .pdf or .docx")


def _inserted_part(name: str, data: bytes, *, is_nested: bool) -> Words:
    """Of a Word file. One inserted inside another is left unread, which bounds the work."""
    if is_nested:
        return Words()
    if name.endswith((".mht", ".mhtml")):
        pages = (part for part in message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        payloads = (page.get_payload(decode=True) for page in pages)
        name, data = "page.html", b"".join(one for one in payloads if isinstance(one, bytes))
    kind = kind_of(name, data)
    return _read(kind, data, is_inserted=True) if kind in ("text", "html", "rtf", "docx") else Words()
