"""The text of a .docx as it stands with its tracked changes accepted.

python-docx leaves out insertions, form fields and list numbers, so this reads the XML.
"""

import posixpath
import re
from collections.abc import Callable, Iterator
from io import BytesIO
from zipfile import ZipFile

from intake.triage.extraction import cues
from intake.triage.extraction.arrival import Words
from intake.triage.extraction.documents import parts
from intake.triage.extraction.documents.tick_boxes import box, bullet
from intake.triage.extraction.documents.zipped_xml import (
    Element,
    Package,
    attribute,
    by_attribute,
    find,
    tag_of,
)

_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_UNITS_TO_A_POINT = 12_700

ReadPart = Callable[[str, bytes], Words]


def word_words(data: bytes, read_inserted: ReadPart) -> Words:
    """`read_inserted` reads a part that is a file of another kind, which Word shows in its place."""
    with ZipFile(BytesIO(data)) as archive:
        return _WordDocument(Package(archive), read_inserted).words()


def _value(element: Element, path: str) -> str:
    return attribute(find(element, path), "val")


def _switch(element: Element, path: str) -> bool | None:
    """None if it is not set either way."""
    found = find(element, path)
    return None if found is None else attribute(found, "val") not in ("0", "false", "off")


class _WordDocument:
    def __init__(self, package: Package, read_inserted: ReadPart) -> None:
        self._package, self._read_inserted = package, read_inserted
        (self._main, *_) = (name for name in package.names if re.fullmatch(r"word/document\d*\.xml", name))
        self._styles = by_attribute(package.xml("word/styles.xml"), "style", "styleId")
        self._lists = _Lists(package.xml("word/numbering.xml"), self._styles)
        self._notes = {
            f"{kind}Reference": by_attribute(package.xml(f"word/{kind}s.xml"), kind, "id")
            for kind in ("footnote", "endnote")
        }
        self._unread: list[str] = []

    def words(self) -> Words:
        text = "\n".join(self._blocks(self._package.xml(self._main)))
        unread = list(self._unread)  # a letterhead's pictures do not count
        for remark in by_attribute(self._package.xml("word/comments.xml"), "comment", "id").values():
            unread.append(parts.comment(" ".join(self._blocks(remark))))
        for name in self._package.names:
            if margin := re.fullmatch(r"word/(header|footer)\d*\.xml", name):
                said = " ".join(" ".join(self._blocks(self._package.xml(name))).split())
                if cues.asks_for_records(said):
                    unread.append(f"The page's {margin[1]} was not read: “{said[:300]}”")
        return Words(text, unread=tuple(dict.fromkeys(unread)))

    def _blocks(self, parent: Element) -> Iterator[str]:
        carried = ""
        for child in parent:
            tag = tag_of(child)
            if tag == "p":
                below: list[str] = []
                carried += "".join(self._runs(child, below, _value(child, "pPr/pStyle")))
                # A deleted paragraph mark joins this paragraph to the next.
                if find(child, "pPr/rPr/del") is None and find(child, "pPr/rPr/moveFrom") is None:
                    yield self._lists.marker(child) + carried if carried.strip() else ""
                    carried = ""
                yield from below
            elif tag == "tr":
                if find(child, "trPr/del") is None:
                    yield parts.table_row("\n".join(self._blocks([cell])) for cell in child)
            elif tag == "altChunk":
                yield self._inserted(attribute(child, "id"))
            elif tag not in _LEFT_OUT and not _is_prompt(child):
                yield from self._blocks(child)
        if carried:
            yield carried

    def _inserted(self, key: str) -> str:
        links = self._package.xml(f"word/_rels/{posixpath.basename(self._main)}.rels")
        target = attribute(by_attribute(links, "Relationship", "Id").get(key), "Target")
        name = posixpath.normpath(posixpath.join("word", target)).lstrip("/")
        words = self._read_inserted(name, self._package.read(name))
        self._unread += words.unread if words.text else [f"The inserted part {name} was not read."]
        return words.text

    def _runs(self, parent: Element, below: list[str], style: str) -> Iterator[str]:
        """`below` takes the text boxes and footnotes, which follow their paragraph."""
        for child in parent:
            tag = tag_of(child)
            if tag in _LEFT_OUT or (tag == "r" and self._is_unseen(child, style)):
                continue
            if (text := _characters(child)) is not None:
                yield text
            elif tag == "txbxContent":
                below += self._blocks(child)
            elif tag in self._notes:
                below += self._blocks(self._notes[tag].pop(attribute(child, "id"), []))
            elif not _is_prompt(child):
                self._unread += _unread_part(child)
                yield from self._runs(child, below, style)

    def _is_unseen(self, run: Element, paragraph_style: str) -> bool:
        """Hidden or struck out, by its own formatting or else by its style's."""
        sources = (run, self._styles.get(_value(run, "rPr/rStyle")), self._styles.get(paragraph_style))
        formats = [found for source in sources if (found := find(source, "rPr")) is not None]
        return any(
            next((state for one in formats if (state := _switch(one, mark)) is not None), False)
            for mark in ("vanish", "strike", "dstrike")
        )


def _characters(element: Element) -> str | None:
    """What an element stands for, if it is text, a symbol or a form field that keeps its own state."""
    match tag := tag_of(element):
        case "t":
            return str(element.text or "")
        case "sym":
            code = int(attribute(element, "char") or "20", 16)
            return chr(code | 0xF000 if code < 0x100 else code)
        case "checkBox":
            checked = _switch(element, "checked")
            return box(bool(_switch(element, "default") if checked is None else checked)) + " "
        case "ddList":
            entries = [attribute(entry, "val") for entry in element.iterfind("{*}listEntry")]
            return parts.chosen(entries, int(_value(element, "result") or _value(element, "default") or 0))
        case "sdt" if find(element, "sdtPr/checkbox") is not None:
            return box(bool(_switch(element, "sdtPr/checkbox/checked"))) + " "
    return _CHARACTERS.get(tag)


def _is_prompt(element: Element) -> bool:
    """Of a field that was never filled in."""
    return tag_of(element) == "sdt" and bool(_switch(element, "sdtPr/showingPlcHdr"))


def _unread_part(element: Element) -> list[str]:
    match tag_of(element):
        case "object" | "control" | "contentPart" | "relIds" | "chart":
            return [parts.OBJECT]
        case "inline" | "anchor" if element.find(".//{*}blip") is not None:
            size = (int(attribute(find(element, "extent"), side) or 0) for side in ("cx", "cy"))
            return [parts.PICTURE] * parts.could_hold_text(*(units / _UNITS_TO_A_POINT for units in size))
        case "shape" if find(element, "imagedata") is not None:
            style = dict(re.findall(r"(width|height):(\d+)[.\d]*pt", attribute(element, "style")))
            return [parts.PICTURE] * parts.could_hold_text(
                int(style.get("width", 1000)), int(style.get("height", 1000))
            )
    return []


class _Lists:
    """Word stores no list numbers, so they are counted here."""

    def __init__(self, numbering: Element, styles: dict[str, Element]) -> None:
        self._lists = by_attribute(numbering, "num", "numId")
        self._definitions = by_attribute(numbering, "abstractNum", "abstractNumId")
        self._styles = styles
        self._counts: dict[str, dict[int, int]] = {}

    def marker(self, paragraph: Element) -> str:
        style = self._styles.get(_value(paragraph, "pPr/pStyle"))
        key = _value(paragraph, "pPr/numPr/numId") or _value(style, "pPr/numPr/numId")
        if key not in self._lists:
            return ""
        depth = min(int(_value(paragraph, "pPr/numPr/ilvl") or _value(style, "pPr/numPr/ilvl") or 0), 8)
        definition = self._definitions.get(_value(self._lists[key], "abstractNumId"))
        levels = by_attribute(definition, "lvl", "ilvl")
        level = levels.get(str(depth))
        if _value(level, "numFmt") in ("bullet", ""):
            return f"{'   ' * depth}{bullet(_value(level, 'lvlText'))} "
        counts = {above: count for above, count in self._counts.get(key, {}).items() if above <= depth}
        counts[depth] = counts.get(depth, int(_value(level, "start") or 1) - 1) + 1
        self._counts[key] = counts

        def written(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            numbers = _NUMERALS.get(_value(levels.get(str(at)), "numFmt"), "1")
            return parts.numeral(counts.get(at, 1), numbers)

        return "   " * depth + re.sub(r"%(\d)", written, _value(level, "lvlText")[:40]) + " "
