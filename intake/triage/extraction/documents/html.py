"""HTML as the plain text that its writer would have typed: "1." for lists and ">" for quotations."""

import re
from dataclasses import dataclass

from lxml import etree

from intake.triage.extraction.documents.parts import cell_separator, numeral
from intake.triage.extraction.documents.tick_boxes import box
from intake.triage.extraction.limits import check_count, check_length, check_markup

MAX_DEPTH = 2000
_CHUNK = 65536
_UNSEEN = {"head", "script", "style", "title", "template", "button", "del", "s", "strike"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "hr"}
_LINES = {"div", "tr", "li", "ul", "ol", "dt", "dd", "section", "article", "header", "footer", "address"}
_VERBATIM = {"pre", "textarea"}
_HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|text-decoration[^;]*line-through")


def html_text(markup: str) -> str:
    check_markup(len(markup))
    writer = _Writer()
    parser = etree.HTMLParser(target=writer, encoding="utf-8", no_network=True, huge_tree=True)
    data = markup.replace("\0", "").encode("utf-8", "replace") or b" "
    for at in range(0, len(data), _CHUNK):  # in chunks, so that a refusal comes at once
        parser.feed(data[at : at + _CHUNK])
    parser.close()
    return "\n".join(writer.lines)


def _is_unseen(tag: str, attributes: dict[str, str]) -> bool:
    is_not_chosen = tag == "option" and "selected" not in attributes
    is_hidden = "hidden" in attributes or bool(_HIDDEN.search(attributes.get("style", "")))
    return tag in _UNSEEN or is_not_chosen or is_hidden


def _answer(field: dict[str, str]) -> str:
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return f" {box('checked' in field)} "
    return "" if kind in ("hidden", "submit", "reset", "button") else f" {field.get('value', '')} "


@dataclass
class _Context:
    """What an element passes down to those inside it."""

    gap: int = 0
    hidden: bool = False
    verbatim: bool = False
    quotes: int = 0
    lists: tuple["_List", ...] = ()


@dataclass
class _List:
    style: str | None
    count: int

    def next_marker(self) -> str:
        self.count += 1
        return f"{numeral(self.count, self.style)}. " if self.style else "- "


class _Writer:
    """Takes lxml's parser events, so that depth costs no recursion."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._open = [_Context()]
        self._line: list[str] = []
        self._characters = 0
        self._marker = ""
        self._between_cells = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        check_count(len(self._open), MAX_DEPTH, "levels of nested HTML")
        outer, style = self._open[-1], attributes.get("style", "")
        # Outlook writes every line as a paragraph, and an empty one for a blank line.
        tight = (tag == "p" and "Mso" in attributes.get("class", "")) or bool(outer.lists)
        gap = (1 if tight else 2) if tag in _PARAGRAPHS else int(tag in _LINES)
        hidden = outer.hidden or _is_unseen(tag, attributes)
        verbatim = outer.verbatim or tag in _VERBATIM or bool(re.search(r"white-space\s*:\s*pre", style))
        # Gmail's indent button makes a blockquote with no border, which quotes nobody.
        quoting = tag == "blockquote" and not re.search(r"border\s*:\s*none", style)
        inner = _Context(0 if hidden else gap, hidden, verbatim, outer.quotes + quoting, outer.lists)
        self._break(inner.gap)
        if not hidden:
            self._begin(tag, attributes, inner)
        self._open.append(inner)

    def _begin(self, tag: str, attributes: dict[str, str], inner: _Context) -> None:
        if tag == "br":
            self._end_line()
        elif tag in ("ol", "ul"):
            first = int(start) if re.fullmatch(r"[0-9]{1,6}", start := attributes.get("start", "")) else 1
            inner.lists += (_List(attributes.get("type", "1") if tag == "ol" else None, first - 1),)
        elif tag == "li":
            marker = inner.lists[-1].next_marker() if inner.lists else "- "
            self._marker = "   " * min(len(inner.lists) - 1, 8) + marker
        elif tag == "input":
            self.data(_answer(attributes))
        elif tag in ("td", "th"):
            self._between_cells = bool(self._line)

    def end(self, tag: str) -> None:
        if len(self._open) > 1:
            gap = self._open[-1].gap
            self._break(min(gap, 1))
            self._open.pop()
            self._break(gap)

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.hidden:
            return
        self._characters += len(text.strip())
        check_length(self._characters)
        for number, piece in enumerate(text.split("\n") if context.verbatim else [text]):
            if number:
                self._end_line()
            if self._between_cells and piece.strip():
                self._line.append(cell_separator("".join(self._line[-3:])))
                self._between_cells = False
            if self._line or piece.strip(" \t\r\n"):
                self._line.append(piece)

    def close(self) -> None:
        self._break(1)

    def _break(self, gap: int) -> None:
        if gap and self._line:
            self._end_line()
        if gap == 2 and self.lines and self.lines[-1].strip("> "):
            self._end_line()

    def _end_line(self) -> None:
        words = " ".join("".join(self._line).split())
        if words:
            words, self._marker = self._marker + words, ""
        self.lines.append("> " * min(self._open[-1].quotes, 8) + words)
        self._line, self._between_cells = [], False
