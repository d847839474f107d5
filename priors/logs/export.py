"""Write CSV that is safe to open in a spreadsheet, and that our reader takes back."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

from directive.priors_json import PriorEntry
from priors.logs.cells import protect

SCOPE_COLUMNS = tuple(PriorEntry.model_fields)


def write_csv(file: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """Write rows, the header first. Open the file with `newline=""`, as `utf-8-sig` for Excel's sake."""
    # With every cell quoted, a spreadsheet set to another separator cannot split a formula out of one.
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)


def csv_chunks(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """The same, a piece at a time, for a download of any length."""
    yield "\ufeff"
    rest = iter(rows)
    while some := list(islice(rest, 500)):
        piece = io.StringIO(newline="")
        write_csv(piece, some)
        yield piece.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, list | tuple):
        value = "; ".join(map(str, value))
    return "" if value is None else protect(str(value))
