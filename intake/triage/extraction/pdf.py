"""The text of a PDF, by OCR for the pages that are only pictures."""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from intake.triage.extraction import ocr
from intake.triage.extraction.arrival import Words
from intake.triage.extraction.limits import MAX_OCR_PAGES, MAX_PAGES, OCR_SECONDS, check_count, check_length
from intake.triage.extraction.plain import is_text
from intake.triage.extraction.wrapping import Line, unwrap

LOCKED = "It is locked with a password."
_OCR_DOTS_PER_POINT = 300 / 72
_OCR_LONGEST_SIDE = 4000
# A scanner or fax machine may stamp a line of real text on a picture of a page.
_STAMP_CHARACTERS = 100
# PDFium's two codes for a hyphen that ends a line.
_HYPHENS = (0x02, 0xFFFE)


def pdf_words(data: bytes) -> Words:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return Words(problem=LOCKED)
        raise
    with closing(document):
        check_count(len(document), MAX_PAGES, "pages")
        _flatten_forms(document)
        return _read(document)


def page_texts(path: Path, ocr_until: float) -> Iterator[str]:
    """Each page's text in no particular layout. Pictures are recognised until that `time.monotonic()`."""
    with closing(pdfium.PdfDocument(path)) as document:
        _flatten_forms(document)
        for number in range(len(document)):
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                words = text.get_text_bounded()
                if _is_picture(page, words.strip()) and (seconds := ocr_until - time.monotonic()) > 0:
                    found = ocr.recognise(_picture(page), seconds) or []
                    words = "\n".join([words, *(line.text for lines in found for line in lines)])
                yield words


def _flatten_forms(document: pdfium.PdfDocument) -> None:
    """What was typed into a form's fields is not page text until it is flattened."""
    if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
        for number in range(len(document)):
            with closing(document[number]) as page:
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)


def _read(document: pdfium.PdfDocument) -> Words:
    pages, scans, unread, characters = [], 0, [], 0
    deadline = time.monotonic() + OCR_SECONDS
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            check_length(characters := characters + text.count_chars())
            lines = _lines(text)
            if _is_picture(page, "".join(line.text for line in lines)):
                scans += 1
                seconds = deadline - time.monotonic() if scans <= MAX_OCR_PAGES else 0
                found = ocr.recognise(_picture(page), seconds) if seconds > 0 else []
                lines = found[0] if found else []
                unread += [] if found else [str(number + 1)]
            pages.append(lines)
    words = unwrap(pages)
    if not words:
        return Words(problem=ocr.SCAN if scans else "")
    notes = [ocr.READ_BY_OCR] if scans > len(unread) else []
    if unread:
        notes.append(f"These pages are pictures that could not be read: {', '.join(unread)}.")
    return Words(words, notes=tuple(notes))


def _lines(text: pdfium.PdfTextPage) -> list[Line]:
    codes = (raw.FPDFText_GetUnicode(text.raw, at) for at in range(text.count_chars()))
    letters = "".join(
        "\x02" if code in _HYPHENS else chr(code) if code <= 0x10FFFF else " " for code in codes
    )
    lines: list[Line] = []
    for match in re.finditer(r"[^\s\x02](?:[^\r\n\x02]*[^\s\x02])?\x02?", letters):
        left = text.get_charbox(match.start(), loose=True)[0]
        _, bottom, right, top = text.get_charbox(match.end() - 1, loose=True)
        # Word prints its bullets from a symbol font, in the private-use range.
        words = re.sub("^[\uf000-\uf0ff]", "-", " ".join(match[0].replace("\x02", "-").split()))
        lines.append(Line(words, left, right, -bottom, max(top - bottom, 1)))
    return lines


def _is_picture(page: pdfium.PdfPage, text: str) -> bool:
    if not is_text(text):
        return True
    if not text:
        return bool(raw.FPDFPage_CountObjects(page))
    if len(text) > _STAMP_CHARACTERS:
        return False
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 2)


def _picture(page: pdfium.PdfPage) -> bytes:
    """The page as a greyscale PGM, which needs no imaging library."""
    scale = min(_OCR_DOTS_PER_POINT, _OCR_LONGEST_SIDE / max(*page.get_size(), 1))
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        pixels = bytes(bitmap.buffer)
        rows = (pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride))
        return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + b"".join(rows)
