"""Read CSV and its kin. The csv module is not used: there, one stray quote swallows the rows after it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from directive.decoding import decode
from directive.validation import InputError
from priors.logs.headings import fields_named
from priors.logs.limits import MAX_COLUMNS, MAX_FILLED_ROWS, TOO_MANY_ROWS
from priors.logs.sheets import Sheet, make_sheet

_SEPARATORS = ",\t;|"
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*\n', re.IGNORECASE)
_NOT_A_TABLE = re.compile(r'\s*(?:%PDF-|\{\\rtf|<[?!a-z]|\[\s*\{|\{\s*")', re.IGNORECASE)
# Spreadsheets pad rows with empty cells as far as their own last column.
_MAX_PADDED_WIDTH = 16_384


def read_delimited(data: bytes) -> Sheet:
    text = decode(data).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    start = text[:4096].rstrip("\x00")
    if _NOT_A_TABLE.match(start) or len(re.findall("[\x00-\x08\x0e-\x19]", start)) > 2 + len(start) / 50:
        raise InputError("not a CSV, TSV, xlsx, xls or ods file; open it in a spreadsheet and save it as one")
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fitness(text[:200_000], candidate))
    if text.count("\n") > MAX_FILLED_ROWS and _count_rows(text, separator) > MAX_FILLED_ROWS:
        raise InputError(TOO_MANY_ROWS)
    return make_sheet("", _records(text, separator))


def _count_rows(text: str, separator: str) -> int:
    """Rows that are not blank, counted far faster than they can be read."""
    unquoted = re.sub(rf'"(?<![^ {re.escape(separator)}\n]")(?:[^"]++|"")++"', "", text)
    return sum(1 for _ in re.finditer(r"\w.*", unquoted))


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """The right separator reveals a header, and gives many rows the same width."""
    rows = list(islice(_records(sample, separator), 200))
    named = max((len(fields_named(row[:MAX_COLUMNS])) for row in rows[:50]), default=0)
    widths = Counter(map(len, rows))
    return named if named > 1 else 0, max((n * min(width - 1, 4) for width, n in widths.items()), default=0)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    sep = re.escape(separator)
    end = rf"(?={sep}|\n|\Z)"
    cell = re.compile(
        rf' *+"((?:[^"]++|"")*+)" *+{end}'  # properly quoted
        rf'|"((?:(?!{sep}")[^\n])*?)"(?!, ){end}'  # quoted, but the quotes inside were not doubled
        rf"|([^{sep}\n]*+)"  # bare, or with a quote that never closes
    )
    position = 0
    while position < len(text):
        line_end = text.find("\n", position)
        line = text[position : line_end if line_end >= 0 else None]
        if '"' not in line:
            yield line.split(separator, _MAX_PADDED_WIDTH)
            position += len(line) + 1
            continue
        cells: list[str] = []
        while len(cells) <= _MAX_PADDED_WIDTH and (found := cell.match(text, position)):
            cells.append(
                found[3] if found[3] is not None else (found[1] or found[2] or "").replace('""', '"')
            )
            position = found.end() + 1
            if not text.startswith(separator, found.end()):
                break
        yield cells
