"""Where a log keeps each thing. A mapping is plain data, to be stored as JSON and corrected."""

from typing import Literal, get_args

from pydantic import BaseModel, Field, NonNegativeInt

from directive.engine.policy import DateOrder
from directive.engine.scope import NAME_LISTS

FieldName = Literal[
    "reference",
    "received",
    "closed",
    "text",
    "requester",
    "organisation",
    "department",
    "outcome",
    "status",
    "location",
]
FIELDS: tuple[FieldName, ...] = get_args(FieldName)
Columns = dict[FieldName, int]

SCOPE_LISTS = ("matters", "topics", "custodians", "record_types", *NAME_LISTS, "restricted")
SCOPE_DATES = ("window_from", "window_to", "search_cutoff", "produced_on")


class SplitColumns(BaseModel):
    """Columns that hold a part of a field. They count only while the field has no column of its own."""

    ticks: list[NonNegativeInt] = []
    year: NonNegativeInt | None = None
    month: NonNegativeInt | None = None
    day: NonNegativeInt | None = None
    first_name: NonNegativeInt | None = None

    def of(self, field: FieldName) -> list[int]:
        parts: dict[FieldName, list[int | None]] = {
            "outcome": [*self.ticks],
            "received": [self.year, self.month, self.day],
            "requester": [self.first_name],
        }
        return [column for column in parts.get(field, []) if column is not None]

    def without(self, field: FieldName) -> "SplitColumns":
        gone = self.of(field)
        kept = {name: at for name, at in self if at not in gone and at != gone}
        return SplitColumns(**kept)


class Table(BaseModel):
    """One sheet's layout. Rows count from 1, as a spreadsheet shows them; columns index `headings`."""

    sheet: str
    header_rows: list[int] = Field(max_length=3)
    headings: list[str]
    columns: dict[FieldName, NonNegativeInt]
    # The column of each PriorEntry field, in a log that states its scopes.
    scope: dict[str, NonNegativeInt] = {}
    split: SplitColumns = SplitColumns()

    def place_of(self, field: FieldName) -> str:
        """Where a field is read from, in words. Empty if from nowhere."""
        own = [self.columns[field]] if field in self.columns else []
        columns = [*self.split.of(field), *own] if field == "requester" or not own else own
        return ", ".join(f"{column_letter(column)}  {self.headings[column]}".rstrip() for column in columns)

    @property
    def date_columns(self) -> list[int]:
        own = [column for field, column in self.columns.items() if field in ("received", "closed")]
        return own + [column for name, column in self.scope.items() if name in SCOPE_DATES]


class Mapping(BaseModel):
    tables: list[Table] = Field(min_length=1)
    # Sheets that are not read, each with the cause.
    left_out: dict[str, str] = {}
    # None while the order is ambiguous. `date_doubt` then says why, and doubtful dates are left empty.
    date_order: DateOrder | None
    date_doubt: str = ""


def column_letter(column: int) -> str:
    rest, last = divmod(column, 26)
    return (column_letter(rest - 1) if rest else "") + chr(ord("A") + last)
