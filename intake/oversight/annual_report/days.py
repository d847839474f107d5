"""Figures that are numbers of days, and the tables that requests and appeals both have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mean, median
from typing import NamedTuple

from directive import wording
from intake.oversight.reports.figures import Figure, ReportRow, ReportTable

SPREAD = ("Median", "Mean", "Lowest", "Highest")


class Timed(NamedTuple):
    """A request, an appeal or an answer, with the days that it took or has been pending."""

    # None for an appeal against a release from before the desk.
    case: int | None
    days: int
    reference: str = ""
    received_on: date = date.min


@dataclass(frozen=True)
class Days(Figure):
    """Pages show "<1" for less than a day, as the Justice Department asks. Files keep the number."""

    @property
    def plain(self) -> str:
        return "" if self.value is None else f"{self.value:.2f}".rstrip("0").removesuffix(".")

    def __str__(self) -> str:
        return "—" if self.value is None else "<1" if self.value < 1 else self.plain


@dataclass(frozen=True, kw_only=True)
class DateFigure(Figure):
    day: date

    @property
    def plain(self) -> str:
        return self.day.isoformat()

    def __str__(self) -> str:
        return wording.day(self.day)


def cases_of(timed: Iterable[Timed]) -> set[int]:
    return {one.case for one in timed if one.case}


def tally(timed: Sequence[Timed]) -> Figure:
    """One case may have several appeals or answers."""
    return Figure(len(timed), cases_of(timed))


def spread(timed: Sequence[Timed]) -> list[Figure]:
    """In the order of SPREAD. The lowest and the highest open only the cases that have them."""
    if not timed:
        return [Days(None, (), "days")] * len(SPREAD)
    days, cases = [one.days for one in timed], cases_of(timed)
    return [
        *(Days(average(days), cases, "days") for average in (median, mean)),
        *(
            Days(end, cases_of(one for one in timed if one.days == end), "days")
            for end in (min(days), max(days))
        ),
    ]


def ten_oldest(key: str, title: str, heading: str, pending: Iterable[Timed]) -> ReportTable:
    rows = []
    for one in sorted(pending, key=lambda one: (-one.days, one.received_on, one.reference))[:10]:
        received = DateFigure(one.received_on.toordinal(), (), day=one.received_on)
        rows.append(ReportRow(one.reference, [received, Days(one.days, cases_of([one]), "days")]))
    return ReportTable(key, title, heading, ["Received", "Working days pending"], rows)
