"""What a person should know about a log's rows, grouped by cause."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from priors.logs.rows import Contents

PLACES_LISTED = 12


def remarks(contents: Contents) -> Iterator[str]:
    return grouped(_remarks(contents))


def grouped(found: Iterable[tuple[str, str, str]]) -> Iterator[str]:
    """From (sheet, remark, row or rows) to a line for each remark, which lists its first rows."""
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for sheet, remark, span in found:
        places[sheet, remark].append(span)
    for (sheet, remark), spans in places.items():
        noun = "row" if len(spans) == 1 and spans[0].isdigit() else "rows"
        more = f" and {len(spans) - PLACES_LISTED:,} more" if len(spans) > PLACES_LISTED else ""
        where = f" of {sheet!r}" if sheet else ""
        yield f"{remark}: {noun} {', '.join(spans[:PLACES_LISTED])}{more}{where}"


def _remarks(contents: Contents) -> Iterator[tuple[str, str, str]]:
    for gap in contents.skipped:
        span = str(gap.first) if gap.first == gap.last else f"{gap.first}-{gap.last}"
        yield gap.sheet, f"Skipped, {gap.cause}", span
    for row in contents.rows:
        for number in row.joined:
            yield row.sheet, "Joined to a request", str(number)
        for problem in (*row.problems, *["repeated reference"] * row.is_repeated):
            yield row.sheet, f"Flagged, {problem}", str(row.number)
