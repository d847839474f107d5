"""False redaction in a PDF.

A page is drawn as a reader would see it. A letter is hidden if its place on that picture is dark and
featureless, however it came to be: a rectangle, a pasted image, a marker pen or black shading. White text
on a dark heading shows its shapes, and a proper redaction leaves no letters, so neither is reported.
"""

import base64
import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from intake.casework.searches.inspection.findings import Finding, FindingKind, PagePicture

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Area = tuple[slice, slice]

_PIXELS_PER_POINT = 2
_LONGEST_SIDE = 4000
# Grey levels run from 0, black, to 255.
_DARK, _PAPER, _LEAST_CONTRAST = 140, 190, 24
# The side of the least square, in pixels, that can be part of a box. A ruled line is thinner.
_TILE = 4
# What some programs write in place of the words that they removed.
_FILLER = re.compile(r"(?:x|redacted|[\W_])*", re.IGNORECASE)


def findings_in(path: Path) -> list[Finding]:
    try:
        document = pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            return [Finding(FindingKind.LOCKED)]
        raise
    pages = defaultdict(list)
    with closing(document):
        for index in range(len(document)):
            with closing(document[index]) as page:
                for kind in _Page(page).faults():
                    pages[kind].append(index + 1)
    return [Finding(kind, tuple(numbers)) for kind, numbers in pages.items()]


def pictures_of(path: Path, numbers: Sequence[int]) -> Iterator[PagePicture]:
    """Each page, with a red line round every false redaction."""
    with closing(pdfium.PdfDocument(path)) as document:
        for number in numbers:
            with closing(document[number - 1]) as opened:
                page = _Page(opened)
                picture = opened.render(scale=page.scale).to_pil().convert("RGB")
                page.faults()
                marked = Image.fromarray(page.marked).convert("L")
                inner, outer = (np.array(marked.filter(ImageFilter.BoxBlur(by))) > 0 for by in (5, 9))
                picture.paste("red", mask=Image.fromarray(outer & ~inner))
                picture.save(png := BytesIO(), "PNG")
                yield PagePicture(number, base64.b64encode(png.getvalue()).decode(), tuple(page.words))


class _Page:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self.scale = min(_PIXELS_PER_POINT, _LONGEST_SIDE / max(*page.get_size(), 1))
        self.objects = list(page.get_objects())
        self.words: list[str] = []

    def faults(self) -> list[FindingKind]:
        """Fills in `marked` and `words`. It spoils the page, which cannot be drawn afterwards."""
        faults = [FindingKind.UNAPPLIED_REDACTION] if self._mark_unapplied() else []
        if not (self._may_have_a_box() and self._solid_tiles.any()):
            return faults
        if self._mark_hidden_text():
            return [*faults, FindingKind.TEXT_UNDER_BOX]
        return [*faults, FindingKind.SCAN_UNDER_BOX] if self._mark_covered_scan() else faults

    @cached_property
    def marked(self) -> Mask:
        return np.zeros(self._seen.shape, bool)

    @cached_property
    def _bitmap(self) -> pdfium.PdfBitmap:
        return self.page.render(scale=self.scale, grayscale=True)

    @cached_property
    def _seen(self) -> Pixels:
        return _grey(self._bitmap)

    @cached_property
    def _positions(self) -> Any:
        return self._bitmap.get_posconv(self.page)

    @cached_property
    def _solid_tiles(self) -> Mask:
        darkest, lightest = _range_by_tile(self._seen)
        return (lightest < _DARK) & (lightest - darkest < _LEAST_CONTRAST)

    def _may_have_a_box(self) -> bool:
        """Most pages are only text and thin rules, and are spared the drawing."""
        if raw.FPDFPage_GetAnnotCount(self.page) or any(map(_could_cover, self.objects)):
            return True
        with closing(self.page.get_textpage()) as text:
            return bool(re.search("[█■▇▉▬]", text.get_text_range()))

    def _mark_unapplied(self) -> bool:
        found = False
        for index in range(raw.FPDFPage_GetAnnotCount(self.page)):
            annotation, box = raw.FPDFPage_GetAnnot(self.page, index), raw.FS_RECTF()
            if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_REDACT:
                raw.FPDFAnnot_GetRect(annotation, box)
                self.marked[self._area(box.left, box.bottom, box.right, box.top)] = found = True
            raw.FPDFPage_CloseAnnot(annotation)
        return found

    def _mark_hidden_text(self) -> bool:
        for run in self._hidden_runs():
            words = " ".join("".join(letter for letter, _ in run).split())
            if not _FILLER.fullmatch(words):
                self.words.append(words)
                for _, area in run:
                    self.marked[area] = True
        return bool(self.words)

    def _hidden_runs(self) -> list[list[tuple[str, Area]]]:
        runs: list[list[tuple[str, Area]]] = [[]]
        with closing(self.page.get_textpage()) as text:
            for index in range(text.count_chars()):
                letter = chr(min(raw.FPDFText_GetUnicode(text, index), 0xFFFF))
                if letter.isspace() or 0xD800 <= ord(letter) <= 0xDFFF:
                    runs[-1].append((" ", np.s_[:0, :0]))
                elif _is_blacked_out(self._seen[self._place_of(text, index)]):
                    runs[-1].append((letter, self._area(*text.get_charbox(index, loose=True))))
                elif runs[-1]:
                    runs.append([])
        return runs

    def _mark_covered_scan(self) -> bool:
        """Draws the scan alone, to see whether there is still writing on paper where the boxes were."""
        images = [one for one in self.objects if one.type == raw.FPDF_PAGEOBJ_IMAGE]
        scans = [one for one in images if _size(one) > self.page.get_width() * self.page.get_height() / 2]
        if not scans:
            return False
        solid = self._solid_tiles
        for one in self.objects:
            if one not in scans and one.type != raw.FPDF_PAGEOBJ_FORM:
                raw.FPDFPageObj_SetIsActive(one, False)
        alone = self.page.render(scale=self.scale, grayscale=True, draw_annots=False)
        darkest, lightest = _range_by_tile(_grey(alone))
        covered = solid & (lightest > _PAPER)
        written = covered & (darkest < _DARK)
        # A tile on the edge of a box may overlap the writing beside it, so only inner ones count.
        written[1:-1, 1:-1] &= solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
        # A caption bar on a photograph covers no paper.
        if written.sum() < 8 or (lightest > _PAPER).mean() < 0.7:
            return False
        spread = covered.repeat(_TILE, 0).repeat(_TILE, 1)
        self.marked[: spread.shape[0], : spread.shape[1]] |= spread
        return True

    def _place_of(self, text: pdfium.PdfTextPage, index: int) -> Area:
        """With a margin along the line, or an I, which is all ink, would look like a box."""
        left, bottom, right, top = text.get_charbox(index)
        margin = max(max(right - left, top - bottom) / 8, 1)
        if abs(math.sin(raw.FPDFText_GetCharAngle(text, index))) > 0.7:
            return self._area(left, bottom - margin, right, top + margin)
        return self._area(left - margin, bottom, right + margin, top)

    def _area(self, left: float, bottom: float, right: float, top: float) -> Area:
        xs, ys = zip(
            self._positions.to_bitmap(left, bottom), self._positions.to_bitmap(right, top), strict=True
        )
        return np.s_[max(min(ys), 0) : max(*ys, 0), max(min(xs), 0) : max(*xs, 0)]


def _is_blacked_out(pixels: Pixels) -> bool:
    """The outermost pixels are left out, as a box drawn by hand may just miss a letter's tip."""
    inner = pixels[1:-1] if len(pixels) > 6 else pixels
    return bool(inner.size and inner.max() < _DARK and inner.max() - inner.min() < _LEAST_CONTRAST)


def _could_cover(one: pdfium.PdfObject) -> bool:
    if one.type != raw.FPDF_PAGEOBJ_PATH:
        return one.type in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING)
    is_filled, is_stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(one, is_filled, is_stroked)
    raw.FPDFPageObj_GetStrokeWidth(one, width)
    scale = max(map(abs, one.get_matrix().get()[:4]))
    left, bottom, right, top = one.get_bounds()
    is_thick = width.value * scale > 2 if is_stroked.value else False
    # Inside a form, sizes are in the form's own units.
    return bool(one.level or is_thick or (is_filled.value and min(right - left, top - bottom) > 2))


def _size(one: pdfium.PdfObject) -> float:
    left, bottom, right, top = one.get_bounds()
    return float((right - left) * (top - bottom))


def _grey(bitmap: pdfium.PdfBitmap) -> Pixels:
    return np.array(bitmap.to_numpy(), np.uint8).reshape(bitmap.height, bitmap.width)


def _range_by_tile(pixels: Pixels) -> tuple[Pixels, Pixels]:
    height, width = (side - side % _TILE for side in pixels.shape)
    corners = [pixels[y:height:_TILE, x:width:_TILE] for y in range(_TILE) for x in range(_TILE)]
    return np.minimum.reduce(corners), np.maximum.reduce(corners)
