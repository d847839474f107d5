"""Read what many systems save as ".xls": an HTML table, a web archive of one, or Excel 2003's XML."""

import email
import re
from dataclasses import dataclass, field

from lxml import etree

from directive.decoding import decode
from directive.validation import InputError
from priors.logs import limits
from priors.logs.sheets import Sheet, make_sheet

_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!|html|head|body|meta|style|table|div|workbook)|mime-version:)", re.I)
_SPREADSHEET = "urn:schemas-microsoft-com:office:spreadsheet"
_BREAKS = {"br", "p", "div", "li"}


def is_markup(data: bytes) -> bool:
    return bool(
        _MARKUP.match(data[:400].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1"))
    )


def read_markup(data: bytes) -> list[Sheet]:
    text = _unpacked(data) if data.lstrip()[:13].lower() == b"mime-version:" else decode(data)
    # It is text by now, whatever encoding it declares.
    text = re.sub(r"\A[\s\ufeff]*<\?xml[^>]*>", "", text)
    try:
        if _SPREADSHEET in text[:4000] and re.search(r"<(?:\w+:)?Worksheet\b", text):
            parser = etree.XMLParser(target=_Worksheets(), resolve_entities=False, no_network=True)
        else:
            parser = etree.HTMLParser(target=_Tables(), no_network=True, huge_tree=True)
        parser.feed(text)
        sheets: list[Sheet] = parser.close()
    except etree.LxmlError as error:
        raise InputError(f"its XML is damaged ({error}); save it again as CSV or xlsx") from None
    if not any(sheet.lines for sheet in sheets):
        raise InputError("a web page or XML file with no table in it; save the log as CSV or xlsx")
    return sheets


def _unpacked(archive: bytes) -> str:
    try:
        parts = list(email.message_from_bytes(archive.lstrip()).walk())
    except RecursionError:
        raise InputError("a web archive that is nested too deeply") from None
    pages = (part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html")
    return "".join(decode(page) for page in pages if isinstance(page, bytes))


def _number(written: str | None, most: int) -> int:
    """An attribute that counts something, or 0."""
    written = (written or "").strip()
    return min(int(written[:9]), most) if written.isdecimal() else 0


@dataclass
class _Budget:
    """A few bytes can ask for a great many empty cells."""

    cells: int = 0

    def pad(self, row: list[str], width: int) -> None:
        self.cells += max(width - len(row), 0)
        if self.cells > limits.MAX_CELLS:
            raise InputError(f"more than {limits.MAX_CELLS:,} cells; delete the columns that are not needed")
        row += [""] * (width - len(row))


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    # The open cell's text, and how many columns it spans.
    cell: list[str] | None = None
    span: int = 1
    # For each column, how many rows the table has when a cell from above stops covering it.
    covered: dict[int, int] = field(default_factory=dict)


class _Tables:
    """A parser's target. A page's tables make one sheet, one below another, as a spreadsheet shows them."""

    def __init__(self) -> None:
        self._rows: list[list[str]] = []
        self._open: list[_Table] = []
        self._budget = _Budget()
        self._in_code = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._in_code = tag in ("script", "style")
        if tag == "table":
            self._open.append(_Table())
        elif self._open and tag == "tr":
            self._open[-1].rows.append([])
        elif self._open and tag in ("td", "th"):
            self._start_cell(self._open[-1], attributes)
        elif tag in _BREAKS:
            self._write("\n")

    def data(self, text: str) -> None:
        if not self._in_code:
            self._write(re.sub(r"[ \t\r\n]+", " ", text))

    def end(self, tag: str) -> None:
        self._in_code = False
        if self._open and tag in ("td", "th") and (table := self._open[-1]).cell is not None:
            row = table.rows[-1]
            row.append(re.sub(r" *\n\s*", "\n", re.sub("  +", " ", "".join(table.cell))))
            self._budget.pad(row, len(row) + table.span - 1)
            table.cell = None
        elif self._open and tag == "table":
            rows = self._open.pop().rows
            # Inside a cell, a small table only lays out that cell's text. A larger one is laid out by it.
            if self._open and sum(len(row) > 1 for row in rows) < 2:
                self._write(" ".join(cell for row in rows for cell in row))
            else:
                self._rows += rows

    def close(self) -> list[Sheet]:
        return [make_sheet("", self._rows)]

    def _start_cell(self, table: _Table, attributes: dict[str, str]) -> None:
        if not table.rows:
            table.rows.append([])
        row = table.rows[-1]
        while table.covered.get(len(row), 0) >= len(table.rows):
            self._budget.pad(row, len(row) + 1)
        table.cell, table.span = [], _number(attributes.get("colspan"), limits.MAX_COLUMNS) or 1
        if (height := _number(attributes.get("rowspan"), limits.MAX_SHEET_HEIGHT)) > 1:
            columns = range(len(row), min(len(row) + table.span, limits.MAX_COLUMNS))
            table.covered |= dict.fromkeys(columns, len(table.rows) + height - 1)

    def _write(self, text: str) -> None:
        if self._open and (cell := self._open[-1].cell) is not None:
            cell.append(text)


class _Worksheets:
    """A parser's target, for Excel 2003's XML."""

    def __init__(self) -> None:
        self._sheets: list[tuple[str, list[list[str]]]] = []
        self._hidden: set[str] = set()
        self._text: list[str] = []
        self._inside: list[str] = []
        self._span = 0
        self._budget = _Budget()

    def doctype(self, *declared: str | None) -> None:
        raise InputError("its XML declares a document type, which no spreadsheet does")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        given = {key.rpartition("}")[2]: value for key, value in attributes.items()}
        self._inside.append(name)
        if name == "Worksheet":
            if len(self._sheets) == limits.MAX_SHEETS:
                raise InputError(f"more than {limits.MAX_SHEETS} sheets")
            self._sheets.append((given.get("Name") or f"Sheet {len(self._sheets) + 1}", []))
        elif self._inside[-3:] == ["Worksheet", "Table", "Row"]:
            rows = self._sheets[-1][1]
            blanks = _number(given.get("Index"), limits.MAX_SHEET_HEIGHT) - 1 - len(rows)
            self._budget.pad([], blanks)
            rows += [*[[]] * blanks, []]
        elif self._inside[-4:] == ["Worksheet", "Table", "Row", "Cell"]:
            self._budget.pad(self._sheets[-1][1][-1], _number(given.get("Index"), limits.MAX_COLUMNS + 1) - 1)
            self._text, self._span = [], _number(given.get("MergeAcross"), limits.MAX_COLUMNS)

    def data(self, text: str) -> None:
        if self._inside[4:6] == ["Cell", "Data"]:
            self._text.append(text)
        elif self._sheets and self._inside[-1:] == ["Visible"] and "Hidden" in text:
            self._hidden.add(self._sheets[-1][0])

    def end(self, tag: str) -> None:
        if self._inside[-4:] == ["Worksheet", "Table", "Row", "Cell"]:
            row = self._sheets[-1][1][-1]
            row.append("".join(self._text))
            self._budget.pad(row, len(row) + self._span)
        self._inside.pop()

    def close(self) -> list[Sheet]:
        return [make_sheet(name, rows, name in self._hidden) for name, rows in self._sheets]
