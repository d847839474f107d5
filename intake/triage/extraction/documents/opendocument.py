"""The text of an .odt or .fodt as it stands with its tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from intake.triage.extraction.arrival import LOCKED, Words
from intake.triage.extraction.documents import parts
from intake.triage.extraction.documents.tick_boxes import box, bullet
from intake.triage.extraction.documents.zipped_xml import (
    Element,
    Package,
    attribute,
    by_attribute,
    find,
    parse_xml,
    tag_of,
)
from intake.triage.extraction.limits import check_markup

_LEFT_OUT = {"tracked-changes", "forms", "note-citation", "title", "desc", "binary-data", "hidden-text"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_POINTS = {"in": 72, "cm": 28.35, "mm": 2.835, "pt": 1}


def opendocument_words(data: bytes) -> Words:
    if not data.startswith(b"PK"):
        check_markup(len(data))
        return _OpenDocument(parse_xml(data), None).words()
    with ZipFile(BytesIO(data)) as archive:
        package = Package(archive)
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            return Words(problem=LOCKED)
        return _OpenDocument(package.xml("content.xml"), package.xml("styles.xml")).words()


class _OpenDocument:
    def __init__(self, content: Element, styles: Element) -> None:
        self._body = find(content, "body")
        self._styles = by_attribute(styles, "style", "name") | by_attribute(content, "style", "name")
        self._lists = by_attribute(styles, "list-style", "name") | by_attribute(content, "list-style", "name")
        forms = self._body.iter("{*}forms")
        self._controls = {attribute(one, "id"): one for form in forms for one in form.iter()}
        self._unread: dict[str, None] = {}

    def words(self) -> Words:
        text = "\n".join(self._blocks(self._body))
        return Words(text, unread=tuple(self._unread))

    def _blocks(self, parent: Element, style: Element = None, depth: int = 0) -> Iterator[str]:
        for child in parent:
            tag = tag_of(child)
            if tag in ("p", "h"):
                below: list[str] = []
                yield "".join(self._inline(child, below)).strip(" ")
                yield from below
            elif tag == "list":
                yield from self._list(child, self._lists.get(attribute(child, "style-name"), style), depth)
            elif tag == "table-row":
                yield parts.table_row("\n".join(self._blocks(cell)) for cell in child)
            elif tag not in _LEFT_OUT and attribute(child, "display") != "none":
                self._notice_unread(child)
                yield from self._blocks(child, style, depth)

    def _list(self, items: Element, style: Element, depth: int) -> Iterator[str]:
        level = by_attribute(style, "list-level-style-number", "level").get(str(depth + 1))
        bullets = by_attribute(style, "list-level-style-bullet", "level").get(str(depth + 1))
        for number, item in enumerate(items, 1):
            marker = bullet(attribute(bullets, "bullet-char"))
            if numbers := attribute(level, "num-format"):
                marker = parts.numeral(number, numbers) + "."
            for at, line in enumerate(self._blocks(item, style, depth + 1)):
                is_own = at == 0 and line and tag_of(item[0]) != "list"
                yield f"{'   ' * min(depth, 8)}{marker} {line}" if is_own else line

    def _inline(self, parent: Element, below: list[str]) -> Iterator[str]:
        """`below` takes the text boxes and footnotes, which follow their paragraph."""
        is_seen = not self._is_unseen(parent)
        yield re.sub(r"\s+", " ", parent.text or "") * is_seen
        for child in parent:
            tag = tag_of(child)
            self._notice_unread(child)
            if tag in ("text-box", "note-body", "custom-shape"):
                below += self._blocks(child)
            elif tag in ("control", "fieldmark", "content-control"):
                yield self._answer(child, below)
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif is_seen and tag not in _LEFT_OUT and tag not in ("annotation", "placeholder", "object"):
                yield from self._inline(child, below)
            yield re.sub(r"\s+", " ", child.tail or "") * is_seen

    def _answer(self, field: Element, below: list[str]) -> str:
        if tag_of(field) == "content-control":
            is_prompt = attribute(field, "showing-place-holder") == "true"
            return "" if is_prompt else "".join(self._inline(field, below))
        if tag_of(field) == "fieldmark":  # one of Word's form fields, kept by LibreOffice
            pairs = [(attribute(one, "name"), attribute(one, "value")) for one in field]
            if "CHECKBOX" in attribute(field, "type"):
                return box(("Checkbox_Checked", "true") in pairs)
            entries = [value for name, value in pairs if name == "Dropdown_ListEntry"]
            return parts.chosen(entries, int(dict(pairs).get("Dropdown_Selected", 0)))
        control = self._controls.get(attribute(field, "control"))
        if control is None:
            return ""
        if tag_of(control) in ("checkbox", "radio"):
            state = attribute(control, "current-state") or attribute(control, "current-selected")
            return f" {box(state in ('checked', 'true'))} {attribute(control, 'label')}"
        chosen = (attribute(one, "label") for one in control if attribute(one, "current-selected") == "true")
        typed = " ".join(" ".join(control.itertext()).split())
        return (
            attribute(control, "current-value") or ", ".join(chosen) or attribute(control, "value") or typed
        )

    def _is_unseen(self, element: Element) -> bool:
        style = self._styles.get(attribute(element, "style-name"))
        for one in (style, self._styles.get(attribute(style, "parent-style-name"))):
            properties = find(one, "text-properties")
            if attribute(properties, "display") == "none":
                return True
            if struck := attribute(properties, "text-line-through-style"):
                return struck != "none"
        return False

    def _notice_unread(self, element: Element) -> None:
        tag = tag_of(element)
        if tag == "annotation":
            said = (text for one in element.iter("{*}p") for text in one.itertext())
            self._unread[parts.comment(" ".join(said))] = None
        elif tag in ("object", "object-ole"):
            self._unread[parts.OBJECT] = None
        elif tag == "image":
            width, height = (_points(attribute(element.getparent(), side)) for side in ("width", "height"))
            if parts.could_hold_text(width, height):
                self._unread[parts.PICTURE] = None


def _points(length: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?)(in|cm|mm|pt)", length)
    return float(found[1]) * _POINTS[found[2]] if found else 1000
