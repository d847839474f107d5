"""The period that a report covers, and its division into months or years."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from intake.casework.cases.models import Case

_MOST_MONTHS = 24


@dataclass(frozen=True)
class ReportPeriod:
    """Every report is about the requests received in its period, however late the rest happened."""

    first: date | None = None
    last: date | None = None

    def on(self, column: str) -> dict[str, Any]:
        """The lookups that keep a date column inside the period."""
        ends = {f"{column}__gte": self.first, f"{column}__lte": self.last}
        return {lookup: day for lookup, day in ends.items() if day}

    def cases(self) -> QuerySet[Case]:
        return Case.objects.filter(**self.on("received_on"))


def over_time(received: Mapping[int, date]) -> dict[str, set[int]]:
    """Cases by month, or over a long span by year. Quiet months are kept, so that a chart shows them."""
    months = {case: day.year * 12 + day.month - 1 for case, day in received.items()}
    span = range(min(months.values()), max(months.values()) + 1) if months else range(0)
    form = "%b %Y" if len(span) <= _MOST_MONTHS else "%Y"
    labels = {month: date(month // 12, month % 12 + 1, 1).strftime(form) for month in span}
    groups: dict[str, set[int]] = {label: set() for label in labels.values()}
    for case, month in months.items():
        groups[labels[month]].add(case)
    return groups
