"""What Word and OpenDocument files share: XML parts in a zip. Namespaces are ignored, as they vary."""

from typing import Any
from zipfile import ZipFile

from lxml import etree

from intake.triage.extraction.limits import MAX_MARKUP_BYTES, MAX_PARTS, check_count, check_markup

Element = Any


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self.names = archive.namelist()
        check_count(len(self.names), MAX_PARTS, "parts in the document")

    def read(self, name: str) -> bytes:
        """Empty if there is no such part."""
        if name not in self.names:
            return b""
        self._unpacked += self._archive.getinfo(name).file_size
        check_markup(self._unpacked)
        with self._archive.open(name) as part:
            return part.read(MAX_MARKUP_BYTES)

    def xml(self, name: str) -> Element:
        return parse_xml(markup) if (markup := self.read(name)) else None


def parse_xml(markup: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    return etree.fromstring(markup, parser)


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str) -> str:
    attributes = {} if element is None else element.attrib
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")


def find(element: Element, path: str) -> Element:
    return None if element is None else element.find("/".join("{*}" + step for step in path.split("/")))


def by_attribute(root: Element, tag: str, key: str) -> dict[str, Element]:
    return {} if root is None else {attribute(child, key): child for child in root.iter("{*}" + tag)}
