"""What became of an import, in lines for a terminal."""

from collections.abc import Iterator

from django.urls import reverse

from directive.in_force import in_force
from intake.office.imports.models import LogImport, Result
from intake.office.imports.offers import offers
from intake.office.imports.tally import gaps, tally
from priors.logs.report import grouped


def summary(job: LogImport) -> Iterator[str]:
    counts, lacking = tally(job), gaps(job)
    yield f"Requests: {job.rows_total:,}"
    for result, label, count in counts.labelled:
        if result != Result.SKIPPED:
            yield f"  {count:>7,}  {label.lower()}"
    if lacking["unverified"]:
        yield (
            f"Unverified priors: {lacking['unverified']:,} ({lacking['no_matter']:,} with nothing to go by, "
            f"{lacking['no_outcome']:,} with no known outcome)"
        )
    yield from (f"  {line}" for line in grouped(_remarks(job)))
    yield f"Every row is listed on the desk at {job.get_absolute_url()}"
    if names := offers(in_force().policy):
        yield f"Names that you could make matters: {len(names):,}, at {reverse('imported_names')}"


def results(job: LogImport) -> Iterator[tuple[str, int, dict[str, str | None]]]:
    """For each request: its sheet, its first row, and what `--json` adds to its line."""
    rows = job.rows.exclude(result=Result.SKIPPED)
    columns = ("sheet", "number", "result", "cause", "prior__reference", "case__reference")
    for sheet, number, result, cause, prior, case in rows.values_list(*columns).iterator():
        yield sheet, number, {"result": result, "cause": cause, "prior": prior, "case": case}


def _remarks(job: LogImport) -> Iterator[tuple[str, str, str]]:
    for row in job.rows.defer("text").order_by("pk").iterator(2000):
        if row.result == Result.ALREADY:
            yield row.sheet, row.get_result_display(), row.numbers
        elif row.cause:
            yield row.sheet, f"{row.get_result_display()} ({row.cause})", row.numbers
        yield from ((row.sheet, f"Flagged, {flag}", row.numbers) for flag in row.flags)
