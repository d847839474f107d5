"""A report's figures one by one, and the cases behind each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.http import QueryDict

from intake.casework.cases.models import Case
from intake.oversight.reports.figures import Figure, ReportTable

_CASES_AT_ONCE = 900


class ChosenFigure(NamedTuple):
    table_title: str
    name: str
    figure: Figure


def chosen_figure(tables: Sequence[ReportTable], query: QueryDict) -> ChosenFigure:
    """The one that an address names. Its row may have gone since the link was drawn."""
    wanted = tuple(query.get(name, "") for name in ("table", "row", "column"))
    for table, label, column, figure in _figures(tables):
        if (table.key, label, column) == wanted:
            return ChosenFigure(
                table.title, label if column == "Value" else f"{label} ({column.lower()})", figure
            )
    return ChosenFigure("", "No requests", Figure(None, ()))


def figure_rows(tables: Sequence[ReportTable]) -> Iterator[Iterable[object]]:
    yield "table", "row", "column", "value", "unit"
    for table, label, column, figure in _figures(tables):
        yield table.title, label, column, figure.plain, figure.unit


def cases_numbered(numbers: list[int]) -> Iterator[Case]:
    """`numbers` run from the highest down."""
    for start in range(0, len(numbers), _CASES_AT_ONCE):
        cases = Case.objects.filter(number__in=numbers[start : start + _CASES_AT_ONCE]).order_by("-number")
        yield from cases.select_related("decision", "assignee").defer("text", "decision__residual")


def _figures(tables: Sequence[ReportTable]) -> Iterator[tuple[ReportTable, str, str, Figure]]:
    for table in tables:
        for row, cells in table.cells():
            yield from ((table, row.label, column, figure) for column, figure in cells)
