"""Where a chart's marks go. Widths are percentages, so a chart fits any screen without shrinking its text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import ceil

from intake.oversight.reports.figures import ReportRow, ReportTable

MOST_BARS = 12
_BAR_PITCH, _BAR_HEIGHT, _LABEL_HEIGHT = 44, 16, 20
_PLOT_TOP, _PLOT_HEIGHT, _AXIS_HEIGHT = 20, 180, 24
_MOST_LABELS = 4
_GUTTER, _WIDEST_COLUMN = 8, 12


@dataclass(frozen=True)
class ChartBar:
    x: str
    y: str
    width: str
    height: str
    series: int
    title: str


@dataclass(frozen=True)
class Label:
    x: str
    y: float
    text: str
    anchor: str = "start"


@dataclass(frozen=True)
class Chart:
    height: int
    marks: list[ChartBar]
    labels: list[Label]
    # The heights of the grid's lines.
    rules: list[float]
    legend: list[str]


def chart_of(table: ReportTable) -> Chart | None:
    rows = list(table.rows[:MOST_BARS] if table.chart == "bars" else table.rows)
    if not table.chart or not any(_total(row, table) for row in rows):
        return None
    legend = list(table.columns[: table.charted]) if table.charted > 1 else []
    return (_bars if table.chart == "bars" else _columns)(table, rows, legend)


def _bars(table: ReportTable, rows: list[ReportRow], legend: list[str]) -> Chart:
    scale, marks, labels = 100 / max(_total(row, table) for row in rows), [], []
    for place, row in enumerate(rows):
        top = place * _BAR_PITCH + _LABEL_HEIGHT
        labels.append(Label("0", top - 5, f"{row.label} ({_total(row, table):,.0f})"))
        marks += [
            ChartBar(
                f"{start * scale:.2f}%", str(top), f"{size * scale:.2f}%", str(_BAR_HEIGHT), series, title
            )
            for series, start, size, title in _stack(row, table)
        ]
    rules: list[float] = [place * _BAR_PITCH + _LABEL_HEIGHT + _BAR_HEIGHT / 2 for place in range(len(rows))]
    return Chart(len(rows) * _BAR_PITCH, marks, labels, rules, legend)


def _columns(table: ReportTable, rows: list[ReportRow], legend: list[str]) -> Chart:
    ticks = _ticks(max(_total(row, table) for row in rows))
    scale, floor, pitch = _PLOT_HEIGHT / ticks[-1], _PLOT_TOP + _PLOT_HEIGHT, (100 - _GUTTER) / len(rows)
    rules = [round(floor - tick * scale, 1) for tick in ticks]
    labels = [Label("0", rule - 4, f"{tick:,}") for tick, rule in zip(ticks, rules, strict=True)]
    width, every, marks = min(pitch * 0.75, _WIDEST_COLUMN), ceil(len(rows) / _MOST_LABELS), []
    for place, row in enumerate(rows):
        middle = _GUTTER + (place + 0.5) * pitch
        if place % every == (every - 1) // 2 and middle < 92:
            labels.append(Label(f"{middle:.2f}%", floor + 17, row.label, "middle"))
        for series, start, size, title in _stack(row, table):
            x, y = f"{middle - width / 2:.2f}%", f"{floor - (start + size) * scale:.1f}"
            marks.append(ChartBar(x, y, f"{width:.2f}%", f"{size * scale:.1f}", series, title))
    return Chart(floor + _AXIS_HEIGHT, marks, labels, rules, legend)


def _stack(row: ReportRow, table: ReportTable) -> Iterator[tuple[int, float, float, str]]:
    start = 0.0
    for series, figure in enumerate(row.figures[: table.charted]):
        if size := float(figure.value or 0):
            yield series, start, size, f"{row.label}, {table.columns[series]}: {figure}"
            start += size


def _total(row: ReportRow, table: ReportTable) -> float:
    return sum(float(figure.value or 0) for figure in row.figures[: table.charted])


def _ticks(most: float) -> range:
    """From zero past `most`, in at most four round steps."""
    steps = (lead * 10**power for power in count() for lead in (1, 2, 5))
    step = next(step for step in steps if most <= 4 * step)
    return range(0, ceil(most / step) * step + 1, step)
