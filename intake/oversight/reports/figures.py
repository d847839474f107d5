"""What a report is made of. A figure carries the cases behind it, so the two cannot disagree."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import Literal

Unit = Literal["", "%", "days", "hours", "seconds", "cost", "money"]
_PLACES: Mapping[Unit, int] = {"": 0, "%": 1, "days": 0, "hours": 1, "seconds": 2, "cost": 4, "money": 2}
_SUFFIXES: Mapping[Unit, str] = {"%": "%", "days": " days", "hours": " h", "seconds": " s"}


@dataclass(frozen=True)
class Figure:
    # None where there is nothing to measure, which is not the same as zero.
    value: float | Decimal | None
    cases: Collection[int]
    unit: Unit = ""

    @property
    def plain(self) -> str:
        return "" if self.value is None else f"{self.value:.{_PLACES[self.unit]}f}"

    def __str__(self) -> str:
        if self.value is None:
            return "—"
        if (self.value, self.unit) == (1, "days"):
            return "1 day"
        return f"{self.value:,.{_PLACES[self.unit]}f}{_SUFFIXES.get(self.unit, '')}"


@dataclass(frozen=True)
class ReportRow:
    label: str
    figures: Sequence[Figure]


@dataclass(frozen=True)
class ReportTable:
    """`key` is part of a figure's address. A chart stacks the first `charted` columns."""

    key: str
    title: str
    heading: str
    columns: Sequence[str]
    rows: Sequence[ReportRow]
    note: str = ""
    chart: Literal["", "bars", "columns"] = ""
    charted: int = 1

    def cells(self) -> list[tuple[ReportRow, list[tuple[str, Figure]]]]:
        """Each row with its figures, and each figure with its column."""
        return [(row, list(zip(self.columns, row.figures, strict=True))) for row in self.rows]


def headlines(figures: Mapping[str, Figure]) -> ReportTable:
    """The first table of every report."""
    rows = [ReportRow(label, [figure]) for label, figure in figures.items()]
    return ReportTable("summary", "Summary", "Figure", ["Value"], rows)


def count(cases: Iterable[int]) -> Figure:
    distinct = set(cases)
    return Figure(len(distinct), distinct)


def share(part: Iterable[int], whole: Collection[int]) -> Figure:
    distinct = set(part)
    return Figure(100 * len(distinct) / len(whole) if whole else None, distinct, "%")


def shares(groups: Mapping[str, Collection[int]], whole: Collection[int]) -> list[ReportRow]:
    return [ReportRow(label, [count(cases), share(cases, whole)]) for label, cases in groups.items()]


def percentile(by_case: Mapping[int, float], percent: int, unit: Unit) -> Figure:
    """By nearest rank. Its cases are those that reach it."""
    if not by_case:
        return Figure(None, (), unit)
    value = sorted(by_case.values())[ceil(percent * len(by_case) / 100) - 1]
    return Figure(value, {case for case, own in by_case.items() if own >= value}, unit)


def banded(by_case: Mapping[int, float], limits: Mapping[str, float]) -> dict[str, list[int]]:
    """Each case in the first band whose limit it does not pass."""
    bands: dict[str, list[int]] = {label: [] for label in limits}
    for case, value in by_case.items():
        bands[next(label for label, limit in limits.items() if value <= limit)].append(case)
    return bands
