"""Decide whether 03/04/2024 is in March or in April."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from itertools import pairwise

from directive.engine.policy import DateOrder
from priors.logs.dates import ORDERS, is_date, readings
from priors.logs.mapping import Table
from priors.logs.sheets import Sheet, spread

_Dated = list[tuple[str, date | None, date | None]]


def settle_date_order(
    tables: Sequence[tuple[Sheet, Table]], office_order: DateOrder | None
) -> tuple[DateOrder | None, str]:
    """The order; or None and a message, when the dates truly can be read in two ways."""
    used = {
        line.at(column): line.number
        for sheet, table in reversed(tables)
        for column in table.date_columns
        for line in reversed(sheet.lines)
    }
    others = {
        cell for sheet, _ in tables for line in spread(sheet.lines) for cell in line.cells if is_date(cell)
    }
    others |= {cell for sheet, table in tables for cell in _dates_in_title(sheet, table)}
    orders = _most_readable(_most_readable(ORDERS, set(used)), others)
    if not _doubtful(used, orders):
        return office_order if office_order in orders else orders[0], ""
    dated = {order: _dated(tables, order) for order in orders}
    for faults in _FAULTS:
        counts = {order: faults(dated[order]) for order in orders}
        orders = [order for order in orders if counts[order] < 3 * min(counts.values()) + 3]
    # Year first is so rare with two-digit years that it needs evidence, or the office's word.
    if office_order != "YMD" and len(orders) > 1:
        orders = [order for order in orders if order != "YMD"]
    if office_order in orders:
        return office_order, ""
    if not (doubtful := _doubtful(used, orders)):
        return orders[0], ""
    example = min(doubtful, key=used.__getitem__)
    return (
        None,
        f"row {used[example]}: {either_date(example)}, and nothing in the file settles the date order",
    )


def either_date(cell: str) -> str:
    days = sorted({day for order, day in readings(cell).items() if order != "YMD"})
    return f"{cell[:48]!r} could be " + " or ".join(f"{day.day} {day:%B %Y}" for day in days)


def _dates_in_title(sheet: Sheet, table: Table) -> list[str]:
    title = (line for line in sheet.lines[:200] if line.number < min(table.header_rows, default=0))
    return re.findall(r"\b\d\d?[-/.]\d\d?[-/.]\d{4}\b", " ".join(" ".join(line.cells) for line in title))


def _dated(tables: Sequence[tuple[Sheet, Table]], order: DateOrder) -> _Dated:
    return [
        (
            line.at(table.columns.get("reference")),
            readings(line.at(table.columns.get("received"))).get(order),
            readings(line.at(table.columns.get("closed"))).get(order),
        )
        for sheet, table in tables
        for line in sheet.lines
    ]


def _most_readable(orders: Sequence[DateOrder], cells: set[str]) -> list[DateOrder]:
    counts = {order: sum(order in readings(cell) for cell in cells) for order in orders}
    return [order for order in orders if counts[order] == max(counts.values())]


def _doubtful(cells: dict[str, int], orders: Sequence[DateOrder]) -> list[str]:
    return [cell for cell in cells if len({readings(cell).get(order) for order in orders}) > 1]


def _wrong_years(rows: _Dated) -> int:
    """References that hold a year, far from the year of receipt."""
    years = ((re.search(r"(?<!\d)20[0-4]\d(?!\d)", name), day) for name, day, _ in rows)
    return sum(abs(int(year[0]) - day.year) > 1 for year, day in years if year and day)


def _closed_too_early(rows: _Dated) -> int:
    return 2 * sum(closed < received for _, received, closed in rows if received and closed)


def _out_of_sequence(rows: _Dated) -> int:
    steps = [later > day for day, later in pairwise(row[1] for row in rows if row[1]) if day != later]
    return 2 * min(sum(steps), len(steps) - sum(steps))


def _long_silences(rows: _Dated) -> int:
    """Read in the wrong order, consecutive days fall a month or a year apart."""
    days = sorted({day for row in rows for day in row[1:] if day})
    return sum((later - day).days > 20 for day, later in pairwise(days)) // 2 if len(days) > 6 else 0


_FAULTS: tuple[Callable[[_Dated], int], ...] = (
    _wrong_years,
    _closed_too_early,
    _out_of_sequence,
    _long_silences,
)
