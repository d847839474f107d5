"""The clean rows of a log, and the account of every other row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from directive.engine.policy import DateOrder
from priors.logs.cells import is_placeholder, visible_text
from priors.logs.date_order import either_date
from priors.logs.dates import month_of, readings
from priors.logs.headings import names_a_closing
from priors.logs.mapping import SCOPE_DATES, SCOPE_LISTS, FieldName, Table
from priors.logs.outcomes import Outcome, guess_outcome, says_closed
from priors.logs.sheets import Sheet
from priors.logs.sorting import Entry, Sorter
from priors.logs.wrapping import join_wrapped


@dataclass(slots=True)
class Row:
    """One request. `reference` and `text` are as shown; elsewhere a placeholder becomes empty."""

    sheet: str
    number: int
    joined: tuple[int, ...]
    reference: str
    received: date | None
    closed: date | None
    text: str
    requester: str
    organisation: str
    department: str
    closing_words: str
    is_open: bool
    # The row's PriorEntry fields, unchecked, in a log that has scope columns. Empty cells are left out.
    scope: dict[str, str | list[str]] | None
    problems: tuple[str, ...]
    # True on every row that shares its reference with another.
    is_repeated: bool = False
    # The first day of its month, where the log dates the request no more exactly than that.
    month: date | None = None
    # Where its files are kept.
    location: str = ""

    @property
    def first_number(self) -> int:
        return min((self.number, *self.joined))

    @property
    def has_description(self) -> bool:
        return not is_placeholder(self.text)

    @property
    def outcome(self) -> Outcome:
        if self.is_open:
            return Outcome.STILL_OPEN
        guess = guess_outcome(self.closing_words)
        return Outcome.UNKNOWN if guess is Outcome.STILL_OPEN else guess


@dataclass(frozen=True, slots=True)
class Skipped:
    """Rows `first` to `last`, which hold no request."""

    sheet: str
    first: int
    last: int
    cause: str
    excerpt: str = ""


@dataclass(frozen=True)
class Contents:
    """Each row of the file is a request, is in one request's `joined`, or is skipped."""

    rows: list[Row]
    skipped: list[Skipped]


def read_table(sheet: Sheet, table: Table, order: DateOrder | None) -> Contents:
    sorter = Sorter(table, sheet.lines)
    requests, strays = join_wrapped(list(sorter.pages()))
    causes = dict(sorter.skipped) | {stray.line.number: "note that belongs to no request" for stray in strays}
    # A column that is empty throughout says nothing about which requests are open.
    closes = any(readings(entry.values.get("closed", "")) for entry in requests)
    if closes and "status" in table.columns and not names_a_closing(_heading(table, "closed")):
        for entry in requests:  # the date of a reply does not close a request that the log says is open
            if guess_outcome(entry.values.get("status", "")) is Outcome.STILL_OPEN:
                entry.values["closed"] = ""
    return Contents(
        [_row(sheet.name, entry, order, closes) for entry in requests], list(_skipped(sheet, causes))
    )


def _heading(table: Table, field: FieldName) -> str:
    return "".join(table.headings[table.columns[field] :][:1])


def _skipped(sheet: Sheet, causes: dict[int, str]) -> Iterator[Skipped]:
    last = 0
    for line in sheet.lines:
        if line.number > last + 1:
            yield Skipped(sheet.name, last + 1, line.number - 1, "blank")
        last = line.number
        if last in causes:
            yield Skipped(sheet.name, last, last, causes[last], " | ".join(line.filled)[:120])
    if sheet.height > last:
        yield Skipped(sheet.name, last + 1, sheet.height, "blank")


def _row(sheet: str, entry: Entry, order: DateOrder | None, closes: bool) -> Row:
    # A log with scopes is our own export, whose text is exactly what was typed.
    values = (
        entry.values if entry.scope else {name: visible_text(cell) for name, cell in entry.values.items()}
    )
    said = {name: value for name, value in values.items() if not is_placeholder(value)}
    problems = ["its cells are out of line with the header; check them"] if entry.shifted else []
    received = _date(said.get("received", ""), "received", order, problems)
    closed = _date(said.get("closed", ""), "closed", order, problems)
    if received and closed and closed < received:
        problems.append("closed before it was received")
    if "reference" in values and "reference" not in said:
        problems.append("no reference")
    if "received" in values and "received" not in said:
        problems.append("no received date")
    if "text" not in said and not entry.scope:
        problems.append("no description")
    outcome, status = said.get("outcome", ""), said.get("status", "")
    return Row(
        sheet=sheet,
        number=entry.line.number,
        joined=entry.joined,
        # Programs that take a reference for a number write 12 as 12.0.
        reference=re.sub(r"^(\d+)\.0$", r"\1", values.get("reference", "")),
        received=received,
        closed=closed,
        text=values.get("text", ""),
        requester=said.get("requester", ""),
        organisation=said.get("organisation", ""),
        department=said.get("department", ""),
        closing_words=" ".join((outcome or status).split()),
        is_open=not entry.scope and _is_open(said.get("closed", ""), outcome, status, closes),
        scope=_scope(entry.scope, order, problems) if entry.scope else None,
        problems=tuple(dict.fromkeys(problems)),
        month=None if received else month_of(said.get("received", "")) or month_of(said.get("closed", "")),
        location=said.get("location", ""),
    )


def _is_open(closed: str, outcome: str, status: str, closes: bool) -> bool:
    if readings(closed) or month_of(closed) or says_closed(status):
        return False
    if Outcome.STILL_OPEN in map(guess_outcome, (closed, outcome, status)):
        return True
    return closes and not closed and not outcome and guess_outcome(status) is Outcome.UNKNOWN


def _date(cell: str, name: str, order: DateOrder | None, problems: list[str]) -> date | None:
    found = readings(cell)
    if order is not None and order in found:
        return found[order]
    days = {day for each, day in found.items() if each != "YMD"}
    if len(days) == 1:
        if order:
            problems.append(f"{name} date {cell[:48]!r} is not in the order {order}; check it")
        return days.pop()
    if days:
        problems.append(f"{name} date {either_date(cell)}")
    elif month_of(cell):
        problems.append("dated only by its month")
    elif cell and guess_outcome(cell) is not Outcome.STILL_OPEN:
        problems.append(f"{name} date {cell[:48]!r} cannot be read")
    return None


def _scope(cells: dict[str, str], order: DateOrder | None, problems: list[str]) -> dict[str, str | list[str]]:
    scope: dict[str, str | list[str]] = {}
    for name, cell in cells.items():
        if name in SCOPE_LISTS and cell:
            scope[name] = [key.strip() for key in cell.split(";") if key.strip()]
        elif name in SCOPE_DATES and cell:
            # A spreadsheet respells dates on saving. One in any doubt stays as written, to be refused.
            doubts: list[str] = []
            day = _date(cell, name, order, doubts)
            scope[name] = day.isoformat() if day and not doubts else cell
            problems += doubts
        elif cell:
            scope[name] = cell
    return scope
