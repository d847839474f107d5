"""The words of a PDF's page, in the order in which a person would read them.

A PDF keeps its text in the order that it was drawn. That suits columns, but the answers on a form, and
whatever was typed on afterwards, are drawn last and must be put back in their places.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from intake.triage.extraction.documents.paragraphs import PrintedLine
from intake.triage.extraction.documents.tick_boxes import EMPTY, SQUARE, TICKED

# Left, bottom, right and top, in points.
Bounds = tuple[float, float, float, float]

# PDFium's two codes for a hyphen that ends a line.
_HYPHENS = (0x02, 0xFFFE)
_LABEL = re.compile(r"[A-Z][\w /-]{1,25}:(?!\S)")
_BOXES = (EMPTY, SQUARE, TICKED)
# Placing a piece compares it with every row, so a page with more keeps the order of its drawing.
_MOST_PIECES = 1500


@dataclass(frozen=True)
class Piece:
    """Words that stand together on one line; or the whole of an answer, in the box that holds it."""

    text: str
    left: float
    bottom: float
    right: float
    top: float
    is_answer: bool = False

    @property
    def height(self) -> float:
        return max(self.top - self.bottom, 1)

    def is_level_with(self, other: "Piece") -> bool:
        shared = min(self.top, other.top) - max(self.bottom, other.bottom)
        return shared > 0.4 * min(self.height, other.height)

    def holds(self, other: "Piece") -> bool:
        across, up = (other.left + other.right) / 2, (other.bottom + other.top) / 2
        return self.left <= across <= self.right and self.bottom <= up <= self.top


def printed_words(text: pdfium.PdfTextPage) -> Iterator[Piece]:
    codes = (raw.FPDFText_GetUnicode(text.raw, at) for at in range(text.count_chars()))
    letters = "".join(
        "\x02" if code in _HYPHENS else chr(code) if code <= 0x10FFFF else " " for code in codes
    )
    # A blank to write on is no word, but a short one that leads a line may be a box to tick.
    for word in re.finditer(r"(?<![^\n])_{2,6}(?= \w)|_+[xX]_+|(?:[^\s\x02_]|(?<!_)_(?!_))+\x02?", letters):
        first, last = (text.get_charbox(at, loose=True) for at in (word.start(), word.end() - 1))
        bounds = (
            min(first[0], last[0]),
            min(first[1], last[1]),
            max(first[2], last[2]),
            max(first[3], last[3]),
        )
        yield Piece(word[0].replace("\x02", "-"), *bounds)


def turn_of(text: pdfium.PdfTextPage) -> pdfium.PdfMatrix:
    """What sets the page's text upright."""
    angles = sorted(raw.FPDFText_GetCharAngle(text.raw, text.count_chars() * at // 5) for at in range(5))
    return pdfium.PdfMatrix().rotate(90 * round(max(angles[2], 0) / (math.pi / 2)), ccw=True)


def lines_of(words: Iterable[Piece], answers: Iterable[Piece], turn: pdfium.PdfMatrix) -> list[PrintedLine]:
    def upright(pieces: Iterable[Piece]) -> Iterator[Piece]:
        for one in pieces:
            bounds: Bounds = turn.on_rect(one.left, one.bottom, one.right, one.top)
            yield Piece(one.text, *bounds, one.is_answer)

    pieces = [*_joined(upright(words)), *upright(answers)]
    rows: list[list[Piece]] = []
    for piece in pieces:
        if not (piece.is_answer or len(pieces) <= _MOST_PIECES) or not _place(piece, rows):
            rows.append([piece])
    return [_line(row) for row in rows]


def _joined(words: Iterable[Piece]) -> list[Piece]:
    pieces: list[Piece] = []
    for word in words:
        last = pieces[-1] if pieces else None
        if last and last.is_level_with(word) and -last.height < word.left - last.right < 0.9 * last.height:
            pieces[-1] = replace(last, text=f"{last.text} {word.text}", right=word.right)
        else:
            pieces.append(word)
    return pieces


def _place(piece: Piece, rows: list[list[Piece]]) -> bool:
    """Put it beside its label or in a gap between lines. False if it only follows what came before."""
    if not rows:
        return False
    if rows[-1][0].is_level_with(piece) and not piece.is_answer:
        rows[-1].append(piece)
        return True
    if piece.top < rows[-1][0].top and not piece.is_answer:
        return False
    level = [row for row in rows if row[0].is_level_with(piece)]
    for row in level:
        before = [one for one in row if one.left < piece.left]
        label = max(before, key=lambda one: one.left).text if before else ""
        if piece.is_answer or label.endswith((":", "?", *_BOXES)) or len(piece.text) == 1:
            row.append(piece)
            return True
    if level:
        return False  # the top of another column
    above = [at for at, row in enumerate(rows) if row[0].top > piece.top]
    rows.insert(min(above, key=lambda at: (rows[at][0].top, -at)) + 1 if above else 0, [piece])
    return True


def _line(row: list[Piece]) -> PrintedLine:
    first, in_order = row[0], sorted(row, key=lambda piece: piece.left)
    if any(re.search("[\u0590-\u08ff]", piece.text) for piece in row):
        in_order = row  # written from right to left
    # A field's box may be many lines tall, and only its first line stands level with the text.
    height = min(first.height, 14) if first.is_answer else first.height
    # Fields that share a row each get a line: "Name: Jo Quill", "Site: Quarry".
    is_label = [bool(_LABEL.match(piece.text)) for piece in in_order]
    breaks = ("\n" if label and any(is_label[:at]) else " " for at, label in enumerate(is_label))
    return PrintedLine(
        "".join(gap + piece.text for gap, piece in zip(breaks, in_order, strict=True)).lstrip(),
        min(piece.left for piece in row),
        max(piece.right for piece in row),
        height - first.top,
        height,
        is_whole=any(piece.is_answer and piece.text != SQUARE for piece in row),
    )
