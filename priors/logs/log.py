"""An opened log: guess its mapping, then read its rows."""

from collections import Counter, abc
from dataclasses import dataclass
from pathlib import Path

from directive.engine.policy import DateOrder
from directive.validation import InputError
from priors.logs import limits
from priors.logs.columns import guess_columns, looks_like_reference, scope_columns
from priors.logs.date_order import settle_date_order
from priors.logs.delimited import read_delimited
from priors.logs.header import find_header, headings_of
from priors.logs.headings import heading_words
from priors.logs.mapping import FIELDS, Mapping, Table, column_letter
from priors.logs.markup import is_markup, read_markup
from priors.logs.rows import Contents, Skipped, read_table
from priors.logs.sheets import Sheet
from priors.logs.split_columns import find_split_columns
from priors.logs.workbook import is_workbook, read_workbook


def read_file(path: Path, name: str = "") -> bytes:
    """No more of it than is needed to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name or path}: {error.strerror}") from None


def open_log(source: Path | bytes, name: str = "") -> "Log":
    """Open a file, whose format is told by its content. `name` is what messages call it."""
    name = name or (str(source) if isinstance(source, Path) else "the log")
    if isinstance(source, Path):
        source = read_file(source, name)
    try:
        if len(source) > limits.MAX_FILE_BYTES:
            raise InputError(
                f"larger than {limits.MAX_FILE_BYTES >> 20} MB; split the log into smaller files"
            )
        if is_workbook(source):
            sheets = read_workbook(source)
        else:
            sheets = read_markup(source) if is_markup(source) else [read_delimited(source)]
    except OSError as error:
        raise InputError(f"{name}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if not any(sheet.lines for sheet in sheets):
        raise InputError(f"{name}: the file is empty")
    return Log(name, {sheet.name: sheet for sheet in sheets})


@dataclass(frozen=True, repr=False)
class Log:
    name: str
    _sheets: dict[str, Sheet]

    @property
    def sheet_names(self) -> list[str]:
        """A CSV or TSV file has one sheet, whose name is empty."""
        return list(self._sheets)

    def guess(
        self,
        *,
        office_date_order: DateOrder | None = None,
        sheets: abc.Sequence[str] = (),
        header_row: int | None = None,
        columns: abc.Mapping[str, str] | None = None,
        date_order: DateOrder | None = None,
    ) -> Mapping:
        """Guess whatever the arguments leave unsaid.

        `office_date_order` counts only where the file does not settle the order; `date_order` always does.
        `header_row` is 0 for no header. `columns` gives a field a heading, a letter, or "" for no column.
        """
        chosen = list({sheet.name: sheet for sheet in map(self._sheet, sheets or self._sheets)}.values())
        tables = [(sheet, self._table(sheet, header_row)) for sheet in chosen]
        if sheets:
            left_out = {name: "not chosen" for name in self._sheets if all(name != s.name for s in chosen)}
        else:
            left_out = _sheets_to_leave(tables)
        tables = [(sheet, table) for sheet, table in tables if sheet.name not in left_out]
        for _, table in tables:
            for field, column in (columns or {}).items():
                self._correct(table, field, column)
        self._check_size(tables)
        order, doubt = (date_order, "") if date_order else settle_date_order(tables, office_date_order)
        return Mapping(
            tables=[table for _, table in tables], left_out=left_out, date_order=order, date_doubt=doubt
        )

    def read(self, mapping: Mapping) -> Contents:
        tables = {table.sheet: (self._sheet(table.sheet), table) for table in mapping.tables}
        self._check_size(list(tables.values()))
        if not any(map(_is_a_log, mapping.tables)):
            raise InputError(
                f"{self.name}: found no column of descriptions, nor of references with their dates; "
                "if this is a log of requests, name its header row and columns"
            )
        contents = Contents([], [])
        for sheet, table in tables.values():
            part = read_table(sheet, table, mapping.date_order)
            contents.rows.extend(part.rows)
            contents.skipped.extend(part.skipped)
        for name, sheet in self._sheets.items():
            if sheet.height and all(table.sheet != name for table in mapping.tables):
                contents.skipped.append(
                    Skipped(name, 1, sheet.height, mapping.left_out.get(name, "not chosen"))
                )
        counts = Counter(row.reference.casefold() for row in contents.rows)
        for row in contents.rows:
            row.is_repeated = counts[row.reference.casefold()] > 1 and any(map(str.isalnum, row.reference))
        return contents

    def _sheet(self, name: str) -> Sheet:
        alike = (
            sheet
            for sheet in self._sheets.values()
            if sheet.name.strip().casefold() == name.strip().casefold()
        )
        if sheet := self._sheets.get(name) or next(alike, None):
            return sheet
        known = ", ".join(map(repr, filter(None, self._sheets))) or "no sheets"
        raise InputError(f"{self.name}: no sheet is named {name!r}; the file has {known}")

    def _table(self, sheet: Sheet, header_row: int | None) -> Table:
        if header_row is None:
            header = find_header(sheet.lines)
        else:
            header = [line for line in sheet.lines if line.number == header_row]
            if header_row and all(
                line.number != header_row for s in self._sheets.values() for line in s.lines
            ):
                raise InputError(f"{self.name}: row {header_row} is empty, so it cannot be the header")
        body = [line for line in sheet.lines if not header or line.number > header[-1].number]
        headings = headings_of(header, body)
        split = find_split_columns(headings, body)
        return Table(
            sheet=sheet.name,
            header_rows=[line.number for line in header],
            headings=headings,
            columns=guess_columns(headings, body, split),
            split=split,
            scope=scope_columns(headings),
        )

    def _correct(self, table: Table, name: str, column: str) -> None:
        field = next((field for field in FIELDS if field == name), None)
        if field is None:
            raise InputError(f"no field is named {name!r}; choose from {', '.join(FIELDS)}")
        table.columns.pop(field, None)
        table.split = table.split.without(field)
        if not column:
            return
        places = {column_letter(index).lower(): index for index in range(len(table.headings))}
        places |= {heading_words(heading): index for index, heading in enumerate(table.headings) if heading}
        if (index := places.get(heading_words(column))) is None:
            known = ", ".join(
                f"{column_letter(i)} {heading}".strip() for i, heading in enumerate(table.headings)
            )
            raise InputError(f"{self.name}: no column is named {column!r}; the columns are {known}")
        table.columns = {other: at for other, at in table.columns.items() if at != index} | {field: index}

    def _check_size(self, tables: list[tuple[Sheet, Table]]) -> None:
        rows = (
            line.number > max(table.header_rows, default=0) for sheet, table in tables for line in sheet.lines
        )
        if sum(rows) > limits.MAX_ROWS:
            raise InputError(f"{self.name}: {limits.TOO_MANY_ROWS}")


def _is_a_log(table: Table) -> bool:
    fields = table.columns.keys()
    dated = "reference" in fields and bool(fields & {"received", "closed"})
    return dated or "text" in fields or bool(table.scope)


def _standing(sheet: Sheet, table: Table) -> tuple[bool, bool, bool, bool]:
    """Sheets that stand lower than the best are covers, statistics and lists."""
    fields = table.columns.keys()
    has_rows = any(line.number > max(table.header_rows, default=0) for line in sheet.lines)
    is_log = has_rows and _is_a_log(table)
    keyed = is_log and bool(fields & {"reference", "received"})
    return is_log, keyed, keyed and not sheet.hidden, keyed and "text" in fields


def _sheets_to_leave(tables: list[tuple[Sheet, Table]]) -> dict[str, str]:
    if len(tables) == 1:
        return {}
    best = max(_standing(*pair) for pair in tables)
    candidates = [(sheet, table) for sheet, table in tables if _standing(sheet, table) == best]
    most = max(len(table.columns) for _, table in candidates)
    left_out: dict[str, str] = {}
    seen: set[tuple[str, ...]] = set()
    for sheet, table in sorted(tables, key=lambda pair: _standing(*pair) != best):
        keys = _keys(sheet, table)
        if len(keys & seen) * 2 > len(keys):
            new = len(keys - seen)
            left_out[sheet.name] = "repeats another sheet" + (
                f", except for {new} of its rows" if new else ""
            )
        elif _standing(sheet, table) != best:
            left_out[sheet.name] = "hidden sheet" if sheet.hidden else "not a list of described requests"
        elif len(table.columns) < min(3, most):
            left_out[sheet.name] = "not a list of described requests"
        else:
            seen |= keys
    return left_out


def _keys(sheet: Sheet, table: Table) -> set[tuple[str, ...]]:
    """What tells one request from another. Bare numbers may start again on every sheet."""
    keys: set[tuple[str, ...]] = set()
    for line in sheet.lines:
        reference, received, text = (
            line.at(table.columns.get(field)) for field in ("reference", "received", "text")
        )
        if line.number <= max(table.header_rows, default=0):
            continue
        if looks_like_reference(reference) and not reference.isdigit():
            keys.add((reference.casefold(),))
        elif reference or received:
            keys.add((reference, received, text))
    return keys
