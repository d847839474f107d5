"""`foia import-log`: read a log of past requests."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from textwrap import shorten

from directive.folder import read_office
from directive.validation import InputError
from priors.logs import FIELDS, Contents, Mapping, Row, column_letter, open_log

PREVIEW_ROWS = 5
PLACES_LISTED = 12


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, xlsx, xls or ods file")
    parser.add_argument("--dry-run", action="store_true", help="show what would be imported; write nothing")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each request")
    parser.add_argument("--office", type=Path, metavar="DIR", help="an office folder, for its date order")
    guess = parser.add_argument_group("correcting a guess")
    guess.add_argument(
        "--sheet", action="append", default=[], metavar="NAME", help="read it; may be repeated"
    )
    guess.add_argument("--header-row", type=int, metavar="N", help="the header's row, or 0 for none")
    guess.add_argument(
        "--column",
        action="append",
        default=[],
        type=_column_argument,
        metavar="FIELD=COLUMN",
        help=f"a heading, a letter, or nothing for no column; FIELD is one of {', '.join(FIELDS)}",
    )
    guess.add_argument("--date-order", type=str.upper, choices=("MDY", "DMY", "YMD"))


def run(options: Namespace) -> int:
    if not options.dry_run:
        print("foia import-log: give --dry-run; this command does not write yet", file=sys.stderr)
        return 2
    log = open_log(options.file)
    mapping = log.guess(
        office_date_order=read_office(options.office).policy.date_order if options.office else None,
        sheets=options.sheet,
        header_row=options.header_row,
        columns=dict(options.column),
        date_order=options.date_order,
    )
    contents = log.read(mapping)
    if options.json:
        for row in contents.rows:
            print(_json_line(row))
        print(*_report(contents), sep="\n", file=sys.stderr)
    else:
        print(
            *_layout(mapping), "", *_preview(contents), "", *_outcomes(contents), *_report(contents), sep="\n"
        )
    if not contents.rows:
        raise InputError(f"{log.name}: found no requests")
    if mapping.date_doubt:
        raise InputError(f"{log.name}: ambiguous dates: {mapping.date_doubt}; give --date-order MDY or DMY")
    return 0


def _column_argument(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals or field not in FIELDS:
        raise ArgumentTypeError(f"{text!r} is not FIELD=COLUMN, with FIELD one of {', '.join(FIELDS)}")
    return field, column.strip()


def _json_line(row: Row) -> str:
    line = {field.name: getattr(row, field.name) for field in fields(row)}
    return json.dumps({"row": line.pop("number"), **line, "outcome": row.outcome}, default=str)


def _layout(mapping: Mapping) -> Iterator[str]:
    for table in mapping.tables:
        header = " and ".join(f"row {number}" for number in table.header_rows) or "none"
        yield f"Sheet {table.sheet!r}, header: {header}" if table.sheet else f"Header: {header}"
        for field in FIELDS:
            column = table.columns.get(field)
            place = "(none)" if column is None else f"{column_letter(column):<3}{table.headings[column]}"
            yield f"  {field:<14}{place}".rstrip()
        if table.scope:
            yield f"  {'scope':<14}{', '.join(table.scope)}"
    yield f"Date order: {mapping.date_order or 'ambiguous'}"


def _preview(contents: Contents) -> Iterator[str]:
    for row in contents.rows[:PREVIEW_ROWS]:
        closing = "still open" if row.is_open else f"closed {row.closed}" if row.closed else ""
        facts = (row.reference, f"received {row.received or 'unknown'}", closing, row.closing_words)
        yield f"Row {row.number}: {', '.join(filter(None, facts))}"
        yield f"  {shorten(row.text[:400], 100, placeholder=' ...')}"


def _outcomes(contents: Contents) -> Iterator[str]:
    counts = Counter((row.closing_words, row.outcome) for row in contents.rows if row.closing_words)
    if counts:
        yield "Closing words"
        for (words, outcome), count in counts.most_common(30):
            yield f"  {count:>6,}  {words[:70]} -> {outcome.replace('_', ' ')}"
        yield ""


def _report(contents: Contents) -> Iterator[str]:
    rows = contents.rows
    yield f"Requests: {len(rows):,} ({sum(row.is_open for row in rows):,} still open)"
    places: dict[tuple[str, str], list[str]] = defaultdict(list)
    for gap in contents.skipped:
        span = str(gap.first) if gap.first == gap.last else f"{gap.first}-{gap.last}"
        places[gap.sheet, f"Skipped, {gap.cause}"].append(span)
    for row in rows:
        for number in row.joined:
            places[row.sheet, "Joined to a request"].append(str(number))
        for problem in (*row.problems, *["repeated reference"] * row.is_repeated):
            places[row.sheet, f"Flagged, {problem}"].append(str(row.number))
    for (sheet, label), spans in places.items():
        more = f" and {len(spans) - PLACES_LISTED:,} more" if len(spans) > PLACES_LISTED else ""
        noun = "row" if len(spans) == 1 and spans[0].isdigit() else "rows"
        yield f"  {label}: {noun} {', '.join(spans[:PLACES_LISTED])}{more}" + (
            f" of {sheet!r}" if sheet else ""
        )
