"""The words of any file that is not mail."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from directive.decoding import decode
from directive.validation import InputError
from intake.triage.extraction import ocr
from intake.triage.extraction.arrival import Words
from intake.triage.extraction.html_text import html_text
from intake.triage.extraction.kinds import Kind
from intake.triage.extraction.limits import check_length
from intake.triage.extraction.pdf import LOCKED, pdf_words
from intake.triage.extraction.plain import decode_labelled, tidy
from intake.triage.extraction.rtf import rtf_text
from intake.triage.extraction.word import word_text

NO_TEXT = "It has no text."


@contextmanager
def damage_refused(kind: Kind) -> Iterator[None]:
    """The parsers raise a dozen kinds of error on a damaged file, and may quote its text in them."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except RecursionError:
        raise InputError(f"this {kind} file is nested too deeply to read") from None
    except Exception as error:
        raise InputError(f"this {kind} file is damaged or incomplete; ask for another copy") from error


def read_document(kind: Kind, data: bytes) -> Words:
    with damage_refused(kind):
        words = _read(kind, data)
    check_length(len(words.text) // 2)  # far too long to be worth tidying first
    text = tidy(words.text)
    check_length(len(text))
    return replace(words, text=text) if re.search(r"\w", text) else Words(problem=words.problem or NO_TEXT)


def _read(kind: Kind, data: bytes) -> Words:
    match kind:
        case "text":
            return Words(decode(data))
        case "html":
            label = re.search(rb"""(?i)<meta[^>]{0,200}charset=["']?([\w-]+)""", data[:4096])
            return Words(html_text(decode_labelled(data, label[1].decode() if label else None)))
        case "rtf":
            return Words(rtf_text(data))
        case "docx":
            return Words(word_text(data))
        case "pdf":
            return pdf_words(data)
        case "image":
            return ocr.image_words(data)
        case "locked":
            return Words(problem=LOCKED)
    raise InputError("this kind of file cannot be read; save the request as .txt, .eml, .pdf or .docx")
