"""The text of a PDF, by OCR for the pages that are only pictures."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from intake.triage.extraction.arrival import LOCKED, Words
from intake.triage.extraction.documents import ocr, parts, pdf_forms
from intake.triage.extraction.documents.paragraphs import PrintedLine, unwrap
from intake.triage.extraction.documents.pdf_layout import Piece, lines_of, printed_words, turn_of
from intake.triage.extraction.documents.tick_boxes import EMPTY
from intake.triage.extraction.limits import MAX_OCR_PAGES, MAX_PAGES, OCR_SECONDS, check_count, check_length
from intake.triage.extraction.names import safe_name
from intake.triage.extraction.plain import is_text

_XFA = "It is a dynamic (XFA) form, whose pages could not be read."
_OCR_DOTS_PER_POINT = 300 / 72
_OCR_LONGEST_SIDE = 4000
# A scanner or fax machine may stamp a line of real text on a picture of a page.
_STAMP_CHARACTERS = 100


def pdf_words(data: bytes) -> Words:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return Words(problem=LOCKED)
        raise
    with closing(document):
        check_count(len(document), MAX_PAGES, "pages")
        form = document.get_formtype()
        if form == raw.FORMTYPE_XFA_FULL:
            return _xfa_words(pdf_forms.xfa_answers(document))
        pdf_forms.open_fields(document)
        pages = _Pages()
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.add(page, number + 1)
        if form == raw.FORMTYPE_XFA_FOREGROUND and not pages.has_answers:
            if answers := pdf_forms.xfa_answers(document):
                return _xfa_words(answers)
            pages.unread.append(_XFA)
        for at in range(document.count_attachments()):
            name = safe_name(document.get_attachment(at).get_name())
            pages.unread.append(f"The file {name}, attached inside the PDF, was not read.")
        return pages.words()


def page_texts(path: Path, ocr_until: float) -> Iterator[str]:
    """Each page's text in no particular layout. Pictures are recognised until that `time.monotonic()`."""
    with closing(pdfium.PdfDocument(path)) as document:
        pdf_forms.open_fields(document)
        for number in range(len(document)):
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                words = text.get_text_bounded()
                more = [answer.text for answer in pdf_forms.annotations(page, number + 1)[0]]
                pictures = pdf_forms.drawn(page)[0] if len(words) <= _STAMP_CHARACTERS else []
                if _is_scan(page, words.strip(), pictures) and (seconds := ocr_until - time.monotonic()) > 0:
                    more += [
                        line.text for lines in ocr.recognise(_picture(page), seconds).pages for line in lines
                    ]
                yield "\n".join([words, *more])


def _xfa_words(answers: str) -> Words:
    """Its pages hold only a notice for other viewers, and what its answers mean is in the unseen form."""
    return Words(answers, unread=(f"{_XFA} Only its answers were.",)) if answers else Words(problem=_XFA)


@dataclass
class _Pages:
    lines: list[list[PrintedLine]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    has_answers: bool = False
    _scans: int = 0
    _unread_scans: list[str] = field(default_factory=list)
    _characters: int = 0
    _deadline: float = field(default_factory=lambda: time.monotonic() + OCR_SECONDS)

    def add(self, page: pdfium.PdfPage, number: int) -> None:
        with closing(page.get_textpage()) as text:
            self._characters += text.count_chars()
            check_length(self._characters)
            words, turn = list(printed_words(text)), turn_of(text)
        answers, unread = pdf_forms.annotations(page, number)
        pictures, shapes = pdf_forms.drawn(page)
        self.unread += unread
        self.has_answers = self.has_answers or any(one.text != EMPTY for one in answers)
        if _is_scan(page, " ".join(word.text for word in words), pictures):
            self.lines.append(self._recognised(page, number) + lines_of([], answers, turn))
            return
        # A picture with text over it is a background, or a scan that has already been through OCR.
        large = (one for one in pictures if parts.could_hold_text(one.right - one.left, one.height))
        if any(not any(map(one.holds, words)) and not _is_letterhead(one, words) for one in large):
            self.unread.append(f"A picture on page {number} was not read.")
        shapes = [shape for shape in shapes if not any(one.holds(shape) for one in answers)]
        words, boxes = pdf_forms.with_drawn_boxes(words, shapes)
        self.lines.append(lines_of(words, answers + boxes, turn))

    def _recognised(self, page: pdfium.PdfPage, number: int) -> list[PrintedLine]:
        self._scans += 1
        seconds = self._deadline - time.monotonic() if self._scans <= MAX_OCR_PAGES else 0
        found = ocr.recognise(_picture(page), seconds) if seconds > 0 else ocr.Scan()
        self.unread += found.unread
        if not found.pages:
            self._unread_scans.append(str(number))
        return found.pages[0] if found.pages else []

    def words(self) -> Words:
        if not (text := unwrap(self.lines)):
            return Words(problem=ocr.SCAN if self._scans else "", unread=tuple(self.unread))
        unread = list(dict.fromkeys(self.unread))
        if self._unread_scans:
            unread.append(
                f"These pages are pictures that could not be read: {', '.join(self._unread_scans)}."
            )
        notes = (ocr.READ_BY_OCR,) if self._scans > len(self._unread_scans) else ()
        return Words(text, notes=notes, unread=tuple(unread))


def _is_letterhead(picture: Piece, words: list[Piece]) -> bool:
    is_above_all = all(word.top < picture.top for word in words)
    return bool(words) and is_above_all and picture.height <= parts.TALLEST_ORNAMENT


def _is_scan(page: pdfium.PdfPage, text: str, pictures: list[Piece]) -> bool:
    if not is_text(text):
        return True
    if not text:
        return bool(raw.FPDFPage_CountObjects(page))
    area = sum((one.right - one.left) * one.height for one in pictures)
    return len(text) <= _STAMP_CHARACTERS and bool(area > page.get_width() * page.get_height() / 2)


def _picture(page: pdfium.PdfPage) -> bytes:
    """The page as a greyscale PGM. Its fields and annotations are read apart, so they are not drawn."""
    scale = min(_OCR_DOTS_PER_POINT, _OCR_LONGEST_SIDE / max(*page.get_size(), 1))
    with closing(page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)) as bitmap:
        pixels = bytes(bitmap.buffer)
        rows = (pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride))
        return b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + b"".join(rows)
