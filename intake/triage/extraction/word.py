"""The text of a .docx as it stands with its tracked changes accepted.

python-docx leaves out insertions, content controls and list numbers, so this reads the XML.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml import etree

from intake.triage.extraction.html_text import cell_separator
from intake.triage.extraction.limits import MAX_MARKUP_BYTES, MAX_PARTS, check_count, check_markup
from intake.triage.extraction.numbering import numeral

Element = Any

_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "txbxContent"}
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def word_text(data: bytes) -> str:
    with ZipFile(BytesIO(data)) as archive:
        names = archive.namelist()
        check_count(len(names), MAX_PARTS, "parts in the document")
        main = next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), None)
        if main is None:
            raise ValueError("no document part")
        wanted = [name for name in (main, "word/numbering.xml", "word/styles.xml") if name in names]
        check_markup(sum(archive.getinfo(name).file_size for name in wanted))
        parts = {name: _parse(archive, name) for name in wanted}
    lists = _Lists(parts.get("word/numbering.xml"), parts.get("word/styles.xml"))
    return "\n".join(_blocks(parts[main], lists))


def _parse(archive: ZipFile, name: str) -> Element:
    with archive.open(name) as part:
        markup = part.read(MAX_MARKUP_BYTES)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(markup, parser)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _attribute(element: Element, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.endswith("}" + name)), "")


def _find(element: Element, path: str) -> Element:
    return None if element is None else element.find("/".join("{*}" + step for step in path.split("/")))


def _value(element: Element, path: str) -> str:
    return _attribute(_find(element, path), "val")


def _by(root: Element, tag: str, key: str) -> dict[str, Element]:
    return {} if root is None else {_attribute(child, key): child for child in root.iterfind("{*}" + tag)}


def _blocks(parent: Element, lists: "_Lists") -> Iterator[str]:
    carried = ""
    for child in parent:
        tag = _tag(child)
        if tag == "p":
            carried += "".join(_runs(child))
            # A deleted paragraph mark joins this paragraph to the next.
            if _find(child, "pPr/rPr/del") is None and _find(child, "pPr/rPr/moveFrom") is None:
                yield lists.marker(child) + carried if carried.strip() else ""
                carried = ""
            for box in _text_boxes(child):
                yield from _blocks(box, lists)
        elif tag == "tr":
            if _find(child, "trPr/del") is None:
                yield _row(child, lists)
        elif tag not in _LEFT_OUT:
            yield from _blocks(child, lists)
    if carried:
        yield carried


def _text_boxes(parent: Element) -> Iterator[Element]:
    for child in parent:
        if _tag(child) == "txbxContent":
            yield child
        elif _tag(child) not in _LEFT_OUT:
            yield from _text_boxes(child)


def _row(row: Element, lists: "_Lists") -> str:
    cells = [text for cell in row if (text := "\n".join(_blocks([cell], lists)).strip())]
    return "".join([cell + cell_separator(cell) for cell in cells[:-1]] + cells[-1:])


def _runs(parent: Element) -> Iterator[str]:
    for child in parent:
        tag = _tag(child)
        if tag == "t":
            yield child.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag not in _LEFT_OUT and not _is_unseen(child):
            yield from _runs(child)


def _is_unseen(element: Element) -> bool:
    """Hidden or struck-out text, or the prompt of a form field that was never filled in."""
    marks = (_find(element, path) for path in ("rPr/vanish", "rPr/strike", "sdtPr/showingPlcHdr"))
    return any(mark is not None and _attribute(mark, "val") not in ("0", "false") for mark in marks)


class _Lists:
    """Word stores no list numbers, so they are counted here."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self._lists = _by(numbering, "num", "numId")
        self._definitions = _by(numbering, "abstractNum", "abstractNumId")
        self._styles = _by(styles, "style", "styleId")
        self._counts: dict[str, dict[int, int]] = {}

    def marker(self, paragraph: Element) -> str:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        key = _value(paragraph, "pPr/numPr/numId") or _value(style, "pPr/numPr/numId")
        if key not in self._lists:
            return ""
        depth = min(int(_value(paragraph, "pPr/numPr/ilvl") or _value(style, "pPr/numPr/ilvl") or 0), 8)
        levels = _by(self._definitions.get(_value(self._lists[key], "abstractNumId")), "lvl", "ilvl")
        level = levels.get(str(depth))
        if _value(level, "numFmt") in ("bullet", ""):
            return "   " * depth + "- "
        counts = {above: count for above, count in self._counts.get(key, {}).items() if above <= depth}
        counts[depth] = counts.get(depth, int(_value(level, "start") or 1) - 1) + 1
        self._counts[key] = counts

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            return numeral(counts.get(at, 1), _NUMERALS.get(_value(levels.get(str(at)), "numFmt"), "1"))

        return "   " * depth + re.sub(r"%(\d)", written, _value(level, "lvlText")[:40]) + " "
