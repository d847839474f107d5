"""An import's rows, counted."""

from dataclasses import dataclass

from django.db.models import Count, Q

from directive.priors_json import UNKNOWN_MATTER, UNKNOWN_OUTCOME
from intake.office.imports.models import LogImport, Result


@dataclass(frozen=True)
class Tally:
    results: dict[str, int]
    flagged: int
    waiting: int

    @property
    def labelled(self) -> list[tuple[str, str, int]]:
        return [(result, Result(result).label, count) for result, count in self.results.items()]


def tally(job: LogImport) -> Tally:
    counts = job.rows.aggregate(
        flagged=Count("pk", filter=Q(is_flagged=True)),
        waiting=Count("pk", filter=Q(is_waiting=True)),
        **{f"of_{result}": Count("pk", filter=Q(result=result)) for result in Result.values},
    )
    results = {result: count for result in Result.values if (count := counts[f"of_{result}"])}
    return Tally(results, counts["flagged"], counts["waiting"])


def gaps(job: LogImport) -> dict[str, int]:
    """How many of its priors are unverified, lack a matter, and lack an outcome."""
    return job.rows.aggregate(
        unverified=Count("pk", filter=Q(prior__production__restricted__icontains="unverified")),
        no_matter=Count("pk", filter=Q(prior__matters=[UNKNOWN_MATTER])),
        no_outcome=Count("pk", filter=Q(prior__production__status=UNKNOWN_OUTCOME)),
    )
