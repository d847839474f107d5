"""What a PDF holds beside its printed text: form fields, annotations, drawn tick boxes and XFA data."""

import ctypes
import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from lxml import etree

from intake.triage.extraction.documents import parts
from intake.triage.extraction.documents.pdf_layout import Bounds, Piece
from intake.triage.extraction.documents.tick_boxes import SQUARE, TICKED, box
from intake.triage.extraction.documents.zipped_xml import Element, attribute, find, tag_of
from intake.triage.extraction.limits import MAX_PARTS, check_count, check_markup

_SAY_NOTHING = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WATERMARK)
_EMPHASIS = (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_LISTS = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_NOT_ANSWERS = (raw.FPDF_FORMFIELD_PUSHBUTTON, raw.FPDF_FORMFIELD_SIGNATURE)
_MOST_OBJECTS = 20_000


def open_fields(document: pdfium.PdfDocument) -> None:
    # It would log that an XFA form needs another build of PDFium, though its plain fields do not.
    logging.getLogger("pypdfium2._helpers.document").setLevel(logging.ERROR)
    document.init_forms()


def annotations(page: pdfium.PdfPage, number: int) -> tuple[list[Piece], list[str]]:
    """What was typed or ticked on the page, and a sentence for each mark that cannot be read."""
    answers, unread = [], []
    check_count(count := raw.FPDFPage_GetAnnotCount(page), MAX_PARTS, "fields and marks on a page")
    for at in range(count):
        mark = raw.FPDFPage_GetAnnot(page, at)
        kind, said = raw.FPDFAnnot_GetSubtype(mark), _entry(mark, b"Contents")
        if kind in _SAY_NOTHING or raw.FPDFAnnot_GetFlags(mark) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            pass
        elif kind == raw.FPDF_ANNOT_WIDGET:
            answers.append(Piece(_field_value(page, mark), *_bounds(mark), is_answer=True))
        elif kind == raw.FPDF_ANNOT_FREETEXT and said:
            answers.append(Piece(said, *_bounds(mark), is_answer=True))
        elif said:
            unread.append(parts.comment(said))
        elif kind not in _EMPHASIS:
            unread.append(f"Something drawn, stamped, struck out or attached on page {number} was not read.")
        raw.FPDFPage_CloseAnnot(mark)
    return sorted((one for one in answers if one.text), key=lambda one: -one.top), unread


def _field_value(page: pdfium.PdfPage, widget: object) -> str:
    form, state = page.pdf.formenv, _entry(widget, b"AS")
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    if kind in _NOT_ANSWERS:
        return ""
    if kind in _BOXES or state:
        return box(state != "Off" if state else bool(raw.FPDFAnnot_IsChecked(form, widget)))
    if kind in _LISTS:
        # A list's value may be a code; its label is what was shown.
        options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
        chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, widget, at)]
        if labels := [_string(raw.FPDFAnnot_GetOptionLabel, form, widget, at) for at in chosen]:
            return ", ".join(parts.chosen([label], 0) for label in labels)
    return (_string(raw.FPDFAnnot_GetFormFieldValue, form, widget) if form else "") or _entry(widget, b"V")


def _entry(annotation: object, key: bytes) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return re.sub("\r\n?", "\n", buffer.raw.decode("utf-16-le", "replace")).strip("\0 \n")


def _bounds(annotation: object) -> Bounds:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return left, bottom, right, top


def drawn(page: pdfium.PdfPage) -> tuple[list[Piece], list[Piece]]:
    """The page's pictures, and its small shapes. A shape's text is a square if it is a closed outline."""
    pictures, shapes = [], []
    placings = [pdfium.PdfMatrix()]
    for _, one in zip(range(_MOST_OBJECTS), page.get_objects(max_depth=5), strict=False):
        if one.type == raw.FPDF_PAGEOBJ_FORM:
            placings[one.level + 1 :] = [one.get_matrix().multiply(placings[one.level])]
        elif one.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH):
            piece = Piece("", *placings[one.level].on_rect(*one.get_bounds()))
            width = piece.right - piece.left
            if one.type == raw.FPDF_PAGEOBJ_IMAGE:
                pictures.append(piece)
            elif 2 < width < 22 and 2 < piece.height < 22:
                is_box = width > 7 and abs(width - piece.height) < 1.5 and _is_outline(one)
                shapes.append(replace(piece, text=SQUARE * is_box))
    return pictures, shapes[:MAX_PARTS]


def _is_outline(path: pdfium.PdfObject) -> bool:
    segments = (raw.FPDFPath_GetPathSegment(path, at) for at in range(raw.FPDFPath_CountSegments(path)))
    kinds = [raw.FPDFPathSegment_GetType(segment) for segment in segments]
    return len(kinds) >= 4 and kinds.count(raw.FPDF_SEGMENT_MOVETO) == 1


def with_drawn_boxes(words: list[Piece], shapes: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """The words less the ticks among them, and the boxes of a form that was printed or flattened."""
    boxes: list[Piece] = []
    for shape in sorted(shapes, key=lambda one: -one.height):
        if shape.text and not any(one.holds(shape) for one in boxes):
            boxes.append(shape)
    marks = [word for word in words if len(word.text) == 1 and any(one.holds(word) for one in boxes)]
    found = []
    for one in boxes:
        inside = (shape for shape in shapes if not shape.text or shape.height < 0.75 * one.height)
        is_ticked = any(map(one.holds, (*marks, *inside)))
        if any(word.is_level_with(one) for word in words):
            found.append(replace(one, text=TICKED if is_ticked else SQUARE, is_answer=True))
    if not any(one.text == TICKED for one in found):
        return words, []
    return [word for word in words if word not in marks], found


def xfa_answers(document: pdfium.PdfDocument) -> str:
    """The data of a form that only Adobe's own viewer can draw, as a line for each field."""
    markup = b"".join(_xfa_packet(document, at) for at in range(raw.FPDF_GetXFAPacketCount(document)))
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(b"<all>%s</all>" % re.sub(rb"<\?xml[^>]*>", b"", markup), parser)
    fields = {attribute(field, "name"): field for field in root.iter("{*}field")}
    return "\n".join(
        line for data in root.iterfind(".//{*}datasets/{*}data") for line in _xfa_lines(data, fields)
    )


def _xfa_packet(document: pdfium.PdfDocument, at: int) -> bytes:
    size = ctypes.c_ulong()
    raw.FPDF_GetXFAPacketContent(document, at, None, 0, size)
    check_markup(size.value)
    buffer = ctypes.create_string_buffer(size.value)
    raw.FPDF_GetXFAPacketContent(document, at, buffer, size.value, size)
    return buffer.raw


def _xfa_lines(parent: Element, fields: dict[str, Element]) -> Iterator[str]:
    for child in parent:
        field = fields.get(tag_of(child))
        if len(child) and field is None and tag_of(child[0]) != "body":
            yield from _xfa_lines(child, fields)
        elif tag_of(child) and (value := " ".join(child.itertext()).strip()):
            caption = find(field, "caption")
            label = " ".join("".join(() if caption is None else caption.itertext()).split()).rstrip(":")
            label = label or re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", tag_of(child))
            if find(field, "ui/checkButton") is None:
                yield f"{label}: {value}"
            else:
                yield f"{box(value.lower() not in ('0', 'off', 'no', 'false'))} {label}"
