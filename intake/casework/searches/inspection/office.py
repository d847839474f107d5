"""What Word, Excel, PowerPoint and OpenDocument files keep out of sight."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import olefile
from lxml import etree
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from intake.casework.searches.inspection.findings import Finding, FindingKind

_OFF = ("0", "false", "off")
_ON = ("1", "true")
_BLACK = ("black", "000000")


def findings_in_zip(path: Path) -> list[Finding]:
    with ZipFile(path) as package:
        names = package.namelist()
        if "[Content_Types].xml" not in names and "mimetype" not in names:
            return [Finding(FindingKind.ARCHIVE)]
        kinds = {
            kind
            for name in names
            for pattern, look in _PARTS.items()
            if re.fullmatch(pattern, name)
            for kind in look(_elements(package, name))
        }
    if "xl/workbook.bin" in names:
        kinds.update(_hidden_sheets(path))
    return [Finding(kind) for kind in FindingKind if kind in kinds]


def findings_in_ole(path: Path) -> list[Finding]:
    """The formats before 2007, and the container of a newer file that has a password."""
    with olefile.OleFileIO(str(path)) as container:
        if container.exists("EncryptedPackage"):
            return [Finding(FindingKind.LOCKED)]
        is_workbook = container.exists("Workbook")
    return [Finding(kind) for kind in _hidden_sheets(path)] if is_workbook else []


def _hidden_sheets(path: Path) -> Iterator[FindingKind]:
    with path.open("rb") as file:
        sheets = CalamineWorkbook.from_filelike(file).sheets_metadata
    if any(sheet.visible != SheetVisibleEnum.Visible for sheet in sheets):
        yield FindingKind.HIDDEN_SHEETS


def _elements(package: ZipFile, name: str) -> Iterator[tuple[str, Any]]:
    """Each element as it ends, with its local name. Rows and paragraphs are then dropped, to save memory."""
    with package.open(name) as part:
        for _, element in etree.iterparse(part, resolve_entities=False):
            tag = element.tag.rpartition("}")[2]
            yield tag, element
            if tag in ("row", "p", "table-row"):
                element.clear()


def _attribute(element: Any, name: str) -> str:
    """By its local name, as the strict and the transitional formats have different namespaces."""
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.rpartition("}")[2] == name), "")


def _word(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    for tag, element in elements:
        if tag in ("ins", "del", "moveFrom", "moveTo"):
            yield FindingKind.TRACKED_CHANGES
        elif tag == "r" and re.search(r"[^\W_xX]", element.findtext("{*}t") or ""):
            hidden = element.find("{*}rPr/{*}vanish")
            if hidden is not None and _attribute(hidden, "val") not in _OFF:
                yield FindingKind.HIDDEN_TEXT
            highlight, shading, colour = (
                _attribute(element.find(f"{{*}}rPr/{{*}}{name}"), key)
                for name, key in (("highlight", "val"), ("shd", "fill"), ("color", "val"))
            )
            # Word turns text of the automatic colour white on dark shading, but not on a highlight.
            if (highlight in _BLACK and colour in ("", "auto", *_BLACK)) or {shading, colour} <= {*_BLACK}:
                yield FindingKind.BLACKED_OUT_TEXT


def _comments(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    return (FindingKind.COMMENTS for tag, _ in elements if tag in ("comment", "threadedComment", "cm"))


def _revisions(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    return (FindingKind.TRACKED_CHANGES for tag, _ in elements if tag == "rcc")


def _workbook(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    states = (element.get("state", "visible") for tag, element in elements if tag == "sheet")
    return (FindingKind.HIDDEN_SHEETS for state in states if state != "visible")


def _worksheet(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    columns: list[range] = []
    for tag, element in elements:
        if tag == "col" and element.get("hidden") in _ON:
            columns.append(range(int(element.get("min")), int(element.get("max")) + 1))
        elif tag == "row" and (columns or element.get("hidden") in _ON):
            filled = (_column_number(cell.get("r", "")) for cell in element if len(cell))
            if any(element.get("hidden") in _ON or any(at in span for span in columns) for at in filled):
                yield FindingKind.HIDDEN_CELLS
                return


def _column_number(address: str) -> int:
    letters = reversed(address.rstrip("0123456789"))
    return sum((ord(letter) - 64) * int(26**place) for place, letter in enumerate(letters))


def _slide(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    return (
        FindingKind.HIDDEN_SLIDES for tag, element in elements if tag == "sld" and element.get("show") in _OFF
    )


def _notes(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    """Only the notes themselves: their page also carries a header, a date and the slide's number."""
    for tag, element in elements:
        if tag == "r" and (element.findtext("{*}t") or "").strip():
            shapes = element.iterancestors("{*}sp")
            if any(shape.find(".//{*}ph[@type='body']") is not None for shape in shapes):
                yield FindingKind.SPEAKER_NOTES


def _open_document(elements: Iterator[tuple[str, Any]]) -> Iterator[FindingKind]:
    for tag, element in elements:
        if tag in ("changed-region", "cell-content-change"):
            yield FindingKind.TRACKED_CHANGES
        elif tag == "annotation":
            yield FindingKind.COMMENTS
        elif tag == "table-properties" and _attribute(element, "display") == "false":
            yield FindingKind.HIDDEN_SHEETS


_PARTS = {
    r"word/(document|header|footer|footnotes|endnotes)\d*\.xml": _word,
    r"(word|xl|ppt)/(\w+/)?\w*[cC]omment\w*\.xml": _comments,
    r"xl/revisions/\w+\.xml": _revisions,
    r"xl/workbook\.xml": _workbook,
    r"xl/worksheets/\w+\.xml": _worksheet,
    r"ppt/slides/\w+\.xml": _slide,
    r"ppt/notesSlides/\w+\.xml": _notes,
    r"content\.xml": _open_document,
}
