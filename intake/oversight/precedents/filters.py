from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from intake.oversight.precedents.models import Entry


@dataclass(frozen=True)
class Filters:
    """Which entries may be found. The dates are of a request's receipt, or else of a prior's production."""

    source: str = ""
    outcomes: tuple[str, ...] = ()
    first: date | None = None
    last: date | None = None
    # Only the entries that stand for a whole request, whether a case or an imported row.
    is_request: bool = False

    def entries(self) -> QuerySet[Entry]:
        wanted = {
            "source": self.source,
            "outcome__in": self.outcomes,
            "day__gte": self.first,
            "day__lte": self.last,
            "is_request": self.is_request,
        }
        return Entry.objects.filter(**{lookup: value for lookup, value in wanted.items() if value})
