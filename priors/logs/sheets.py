"""A file's cells as text, whatever its format."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from directive.validation import InputError
from priors.logs import limits
from priors.logs.cells import clean

_SHORT = 60


class SheetRow(NamedTuple):
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[SheetRow]
    height: int
    hidden: bool = False


def make_sheet(name: str, rows: Iterable[Sequence[str]], hidden: bool = False) -> Sheet:
    lines: list[SheetRow] = []
    number = size = 0
    # Dates, outcomes and offices recur, and a long log is much smaller with one copy of each.
    cleaned = lru_cache(maxsize=20_000)(clean)
    for number, row in enumerate(rows, 1):
        size += len(row)
        if number > limits.MAX_SHEET_HEIGHT or len(lines) > limits.MAX_FILLED_ROWS:
            raise InputError(limits.TOO_MANY_ROWS)
        if size > limits.MAX_CELLS:
            raise InputError(f"more than {limits.MAX_CELLS:,} cells; delete the columns that are not needed")
        if max(map(len, row), default=0) > limits.MAX_CELL_CHARACTERS:
            raise InputError(f"row {number}: a cell has more than {limits.MAX_CELL_CHARACTERS:,} characters")
        cells = [cell and (cleaned(cell) if len(cell) <= _SHORT else clean(cell)) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > limits.MAX_COLUMNS:
            raise InputError(f"row {number}: more than {limits.MAX_COLUMNS:,} columns")
        if cells:
            lines.append(SheetRow(number, cells))
    return Sheet(name, lines, number, hidden)


def spread(lines: Sequence[SheetRow], most: int = 400) -> Sequence[SheetRow]:
    """A sample from top to bottom. The step is odd, so as to meet both halves of rows that wrap in two."""
    return lines[:: (len(lines) // most) | 1]
