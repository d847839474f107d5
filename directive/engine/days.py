"""Inclusive runs of days."""

from calendar import monthrange
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import pairwise


@dataclass(frozen=True, order=True, slots=True)
class Window:
    first: date
    last: date

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise ValueError(f"the period starts on {self.first}, after it ends on {self.last}")

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def overlap(self, other: "Window") -> "Window | None":
        first, last = max(self.first, other.first), min(self.last, other.last)
        return Window(first, last) if first <= last else None

    def holds(self, other: "Window") -> bool:
        return self.first <= other.first and other.last <= self.last


def join(windows: Iterable[Window]) -> list[Window]:
    """The same days as the fewest windows, earliest first."""
    joined: list[Window] = []
    for window in sorted(windows):
        if joined and (window.first - joined[-1].last).days <= 1:
            joined[-1] = Window(joined[-1].first, max(joined[-1].last, window.last))
        else:
            joined.append(window)
    return joined


def cut(windows: Iterable[Window]) -> list[Window]:
    """Cut time at every edge, so that each piece is wholly inside or outside each window."""
    edges = sorted({edge for w in windows for edge in (w.first.toordinal(), w.last.toordinal() + 1)})
    return [Window(date.fromordinal(start), date.fromordinal(stop - 1)) for start, stop in pairwise(edges)]


def subtract(windows: list[Window], taken: list[Window]) -> list[Window]:
    return join(
        piece
        for piece in cut(windows + taken)
        if any(window.holds(piece) for window in windows) and not any(window.holds(piece) for window in taken)
    )


def months_before(day: date, months: int) -> date:
    """The same calendar day that long before, or the month's last day if it has no such day."""
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    if year < date.min.year:
        return date.min
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
