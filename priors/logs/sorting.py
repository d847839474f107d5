"""Sort a sheet's lines into requests, wrapped parts of requests, and everything else."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median

from priors.logs.cells import is_placeholder
from priors.logs.columns import guess_columns, looks_like_reference, scope_columns
from priors.logs.dates import is_date, readings
from priors.logs.footers import has_page_number, kind_of_footer
from priors.logs.header import headings_of, is_header
from priors.logs.headings import heading_words, weights
from priors.logs.mapping import Columns, FieldName, SplitColumns, Table
from priors.logs.sheets import SheetRow, spread
from priors.logs.split_columns import find_split_columns, gather

WRAPPING_FIELDS: tuple[FieldName, ...] = (
    "text",
    "requester",
    "organisation",
    "department",
    "outcome",
    "status",
)


@dataclass(slots=True)
class Entry:
    """A request's own line, or a wrapped part of one."""

    line: SheetRow
    values: dict[FieldName, str]
    is_request: bool
    scope: dict[str, str] = field(default_factory=dict)
    shifted: bool = False
    joined: tuple[int, ...] = ()


class Sorter:
    """Judges each line against what is usual in its table."""

    def __init__(self, table: Table, lines: Sequence[SheetRow]) -> None:
        self.table = table
        self.skipped: list[tuple[int, str]] = []
        self._lines = lines
        self._header_end = max(table.header_rows, default=0)
        columns = table.columns
        body = spread([line for line in lines if line.number > self._header_end], 2000)
        full = [line for line in body if len(line.filled) > 1 and not has_page_number(line.cells)]
        usual = [line for line in full if readings(line.at(columns.get("received")))] or full or body
        references = (line.at(columns.get("reference")) for line in usual)
        shapes = Counter(_shape(cell) for cell in references if looks_like_reference(cell))
        self._shapes = {shape for shape, count in shapes.items() if count * 50 >= len(usual)}
        self._width = median(len(line.filled) for line in usual) if usual else 0
        dated = Counter(
            index for line in spread(usual) for index, cell in enumerate(line.cells) if is_date(cell)
        )
        self._date_columns = set(dated)
        headed = max((index for index, heading in enumerate(table.headings) if heading), default=0)
        self._last_column = max(headed, median(len(line.cells) - 1 for line in usual) if usual else 0)
        self._titles = {tuple(line.filled) for line in lines[:200] if line.number < self._header_end}
        self._header = {tuple(line.filled) for line in lines if line.number in table.header_rows}

    def pages(self) -> Iterator[list[Entry]]:
        """The entries under each appearance of the header. Other lines go to `skipped`."""
        for header, lines in self._sections():
            columns, headings, scope = self.table.columns, self.table.headings, self.table.scope
            split = self.table.split
            if header and (found := headings_of([header], lines)) != headings:
                columns, headings, scope = self._moved(found, lines), found, scope_columns(found)
                split = find_split_columns(found, lines) if split != SplitColumns() else split
            entries: list[Entry] = []
            for line in lines:
                verdict = _reference_tail(entries, line, columns) or self._judge(line, columns, headings)
                if isinstance(verdict, str):
                    self.skipped.append((line.number, verdict))
                else:
                    verdict.scope = {name: line.at(column) for name, column in scope.items()}
                    if verdict.is_request and not verdict.shifted:
                        gather(verdict.values, line, split, headings, columns)
                    entries.append(verdict)
            yield entries

    def _sections(self) -> Iterator[tuple[SheetRow | None, list[SheetRow]]]:
        header: SheetRow | None = None
        lines: list[SheetRow] = []
        reference = self.table.columns.get("reference")
        words = set(heading_words(" ".join(self.table.headings)).split())
        for line in self._lines:
            if line.number in self.table.header_rows:
                self.skipped.append((line.number, "header"))
            elif line.number < self._header_end or _shape(line.at(reference)) in self._shapes:
                lines.append(line)
            elif tuple(line.filled) in self._header or is_header(line, words):
                self.skipped.append((line.number, "repeated header"))
                if lines:
                    yield header, lines
                is_half = len(self.table.header_rows) > 1 and tuple(line.filled) in self._header
                header, lines = None if is_half else line, []
            else:
                lines.append(line)
        yield header, lines

    def _moved(self, headings: list[str], lines: list[SheetRow]) -> Columns:
        """Follow each column to its place under a later header: by its heading, else by a new guess."""
        places = {heading_words(heading): index for index, heading in enumerate(headings) if heading}
        before = dict(enumerate(map(heading_words, self.table.headings)))
        wanted = {name: before.get(column, "") for name, column in self.table.columns.items()}
        columns = {name: places[words] for name, words in wanted.items() if words in places}
        if len(columns) < len(wanted):
            for name, column in guess_columns(headings, lines, find_split_columns(headings, lines)).items():
                if name in wanted and name not in columns and column not in columns.values():
                    columns[name] = column
        return columns

    def _judge(self, line: SheetRow, columns: Columns, headings: list[str]) -> Entry | str:
        """An entry, or the cause for which the line is skipped."""
        placed = self._placed(line, columns, headings)
        values = {name: line.at(column) for name, column in placed.items()}
        entry = Entry(line, values, True, shifted=placed is not columns)
        reference, text, filled = values.get("reference", ""), values.get("text", ""), line.filled
        numbered, dated = _shape(reference) in self._shapes, bool(readings(values.get("received", "")))
        if spilled := self._spilled_text(line, columns, placed):
            values["text"], entry.shifted = spilled, True
        if numbered and dated and len(filled) > 1:
            return entry
        if line.number < self._header_end or tuple(filled) in self._titles:
            return "title"
        if cause := kind_of_footer(
            filled, text, len(filled) >= max(self._width * 0.75, 3) or (dated and bool(text))
        ):
            return cause
        if len(filled) > 1 and (numbered or dated or self._stands_alone(values, len(filled))):
            return entry
        if self.table.scope or (text and not columns.keys() & {"reference", "received"}):
            return entry
        if len(filled) == 1:
            return self._judge_lone_cell(entry)
        entry.is_request = False
        return entry if any(map(values.get, WRAPPING_FIELDS)) else "no reference, date or description"

    def _judge_lone_cell(self, entry: Entry) -> Entry | str:
        line, reference = entry.line, entry.values.get("reference", "")
        shape = _shape(reference)
        if not reference.isdigit() and (shape in self._shapes or shape.rstrip("a-") in self._shapes - {"9"}):
            return entry
        label, colon, rest = line.cells[-1].partition(":")
        if colon and not entry.values.get("text") and weights(label).get("text", 0) >= 7:
            return Entry(line, {"text": rest.strip()}, is_request=False)
        entry.is_request = False
        wraps = entry.values.get("text") or (
            len(line.cells) > 1 and any(map(entry.values.get, WRAPPING_FIELDS))
        )
        return entry if wraps else "section heading or note"

    def _spilled_text(self, line: SheetRow, columns: Columns, placed: Columns) -> str:
        """The whole of a description that its own unquoted commas have split over several cells."""
        text = columns.get("text")
        if text is None or placed["text"] != text or not line.at(text):
            return ""
        if text == self._last_column == max(columns.values()):
            end = len(line.cells)
        else:
            end = text + 1 + max(placed[name] - column for name, column in columns.items())
        return ", ".join(filter(None, line.cells[text:end])) if any(line.cells[text + 1 : end]) else ""

    def _stands_alone(self, values: dict[FieldName, str], filled: int) -> bool:
        """Whether a line with no usual reference and no date of receipt is a request all the same."""
        if looks_like_reference(values.get("reference", "")):
            return bool(values.get("text")) or filled > 2
        if not (text := values.get("text")):
            return False
        if values.get("reference"):
            return filled * 2 > self._width
        if "reference" not in values and values.get("requester") and text[0].isupper():
            return filled * 2 > self._width
        return filled >= self._width * 0.75 or is_date(values.get("closed", ""))

    def _placed(self, line: SheetRow, columns: Columns, headings: list[str]) -> Columns:
        """The columns for this line: other than the table's, where its cells have plainly slid sideways."""
        reference, received = columns.get("reference"), columns.get("received")
        if received is None or readings(line.at(received)) or self.table.scope:
            return _text_beside(line, columns, headings)
        in_place = _shape(line.at(reference)) in self._shapes
        for shift in (1, -1, 2, -2, 3, -3):
            if not is_date(line.at(received + shift)):
                continue
            if not in_place and reference is not None and _shape(line.at(reference + shift)) in self._shapes:
                return {name: column + shift for name, column in columns.items()}
            # Beside an empty date of receipt, a date under a heading of its own is another date.
            spare = not any(headings[received + shift : received + shift + 1])
            displaced = not is_placeholder(line.at(received)) and received + shift not in self._date_columns
            if in_place and (spare or displaced or self._is_misfit(received + shift, headings)):
                first = min(received, received + shift + 1)
                return {name: column + shift * (column >= first) for name, column in columns.items()}
        return _text_beside(line, columns, headings)

    def _is_misfit(self, column: int, headings: list[str]) -> bool:
        """Whether the column is one that holds words, so that a date in it has slid there."""
        wordy = {self.table.columns.get(name) for name in ("text", "requester", "organisation", "department")}
        return headings is self.table.headings and column in wordy


def _reference_tail(entries: list[Entry], line: SheetRow, columns: Columns) -> Entry | None:
    """Mend a reference that broke at a hyphen and ran on to this line."""
    if not entries or not re.fullmatch(r"\w-", entries[-1].values.get("reference", "")[-2:]):
        return None
    values = {name: line.at(column) for name, column in columns.items()}
    tail = values["reference"]
    if values.get("received") or not re.fullmatch(r"\w{1,12}(?:-\w{1,6})?", tail):
        return None
    entries[-1].values["reference"] += tail
    return Entry(line, values, is_request=False)


def _text_beside(line: SheetRow, columns: Columns, headings: list[str]) -> Columns:
    text = columns.get("text")
    if text is not None and not line.at(text) and any(headings):
        for near in (text + 1, text - 1):
            if " " in line.at(near) and not any(headings[near : near + 1]) and near not in columns.values():
                return {**columns, "text": near}
    return columns


def _shape(cell: str) -> str:
    """AB-2024-17 and XYZ-1999-3 have the same shape."""
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell[:61]))
