"""`foia import-log`: import a log of past requests. A dry run never starts Django, so imports are late."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from textwrap import shorten

from directive.engine.policy import DateOrder
from directive.folder import read_office
from directive.validation import InputError
from foia.cli.log_options import add_layout_options, guess_layout
from foia.cli.progress import progress_bar
from foia.cli.site import require_migrated, start_site
from priors.logs import FIELDS, Contents, Mapping, Outcome, Row, open_log
from priors.logs.log import read_file
from priors.logs.outcomes import phrase_key
from priors.logs.report import remarks

PREVIEW_ROWS = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV, TSV, xlsx, xls or ods file")
    parser.add_argument("--dry-run", action="store_true", help="show what would be imported; write nothing")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each request")
    parser.add_argument("--office", type=Path, metavar="DIR", help="an office folder, for its date order")
    parser.add_argument("--open-as-requests", action="store_true", help="bring in open rows as requests")
    add_layout_options(parser).add_argument(
        "--outcome",
        action="append",
        default=[],
        type=_outcome_argument,
        metavar="WORDS=OUTCOME",
        help="what some closing words mean, such as Granted=released_in_full; may be repeated",
    )


def run(options: Namespace) -> int:
    data = read_file(options.file)
    log = open_log(data, str(options.file))
    mapping = guess_layout(log, options, _office_date_order(options))
    contents = log.read(mapping)
    if options.dry_run:
        _show(mapping, contents, options)
    if not contents.rows:
        raise InputError(f"{log.name}: found no requests")
    if mapping.date_doubt:
        raise InputError(f"{log.name}: ambiguous dates: {mapping.date_doubt}; give --date-order MDY or DMY")
    return 0 if options.dry_run else _import(data, mapping, contents, options)


def _office_date_order(options: Namespace) -> DateOrder | None:
    order = read_office(options.office).policy.date_order if options.office else None
    if options.dry_run:
        return order
    start_site()
    require_migrated()
    from directive.in_force import in_force

    return order or in_force().policy.date_order


def _show(mapping: Mapping, contents: Contents, options: Namespace) -> None:
    if options.json:
        for row in contents.rows:
            print(_json_line(row))
        print(*_report(contents), sep="\n", file=sys.stderr)
    else:
        outcomes = _outcomes(contents, dict(options.outcome))
        print(*_layout(mapping), "", *_preview(contents), "", *outcomes, *_report(contents), sep="\n")


def _import(data: bytes, mapping: Mapping, contents: Contents, options: Namespace) -> int:
    from intake.office.imports.from_file import import_now
    from intake.office.imports.models import Result
    from intake.office.imports.summary import results, summary

    chosen = dict(options.outcome)
    print(*_layout(mapping), "", *_outcomes(contents, chosen), sep="\n", file=sys.stderr)
    with progress_bar("Importing", len(contents.rows)) as advance:
        job = import_now(
            options.file.name,
            data,
            mapping,
            contents,
            outcomes=chosen,
            open_as_requests=options.open_as_requests,
            advance=advance,
        )
    if options.json:
        became = {(sheet, number): result for sheet, number, result in results(job)}
        for row in contents.rows:
            print(_json_line(row, **became[row.sheet, row.first_number]))
    print(*summary(job), sep="\n", file=sys.stderr if options.json else sys.stdout)
    return int(job.rows.filter(result=Result.REFUSED).exists())


def _outcome_argument(text: str) -> tuple[str, str]:
    words, equals, outcome = text.rpartition("=")
    if not equals or not outcome.strip():
        raise ArgumentTypeError(f"{text!r} is not WORDS=OUTCOME, such as Granted=released_in_full")
    return words, outcome.strip()


def _json_line(row: Row, **result: object) -> str:
    line = {field.name: getattr(row, field.name) for field in fields(row)}
    return json.dumps({"row": line.pop("number"), **line, "outcome": row.outcome, **result}, default=str)


def _layout(mapping: Mapping) -> Iterator[str]:
    for table in mapping.tables:
        header = " and ".join(f"row {number}" for number in table.header_rows) or "none"
        yield f"Sheet {table.sheet!r}, header: {header}" if table.sheet else f"Header: {header}"
        for field in FIELDS:
            yield f"  {field:<14}{table.place_of(field) or '(none)'}"
        if table.scope:
            yield f"  {'scope':<14}{', '.join(table.scope)}"
    yield f"Date order: {mapping.date_order or 'ambiguous'}"


def _preview(contents: Contents) -> Iterator[str]:
    for row in contents.rows[:PREVIEW_ROWS]:
        closing = "still open" if row.is_open else f"closed {row.closed}" if row.closed else ""
        facts = (row.reference, f"received {row.received or 'unknown'}", closing, row.closing_words)
        yield f"Row {row.number}: {', '.join(filter(None, facts))}"
        yield f"  {shorten(row.text[:400], 100, placeholder=' ...')}"


def _outcomes(contents: Contents, chosen: dict[str, str]) -> Iterator[str]:
    chosen = {phrase_key(words): outcome for words, outcome in chosen.items()}
    counts = Counter(
        (row.closing_words, chosen.get(phrase_key(row.closing_words), row.outcome))
        for row in contents.rows
        if row.closing_words
    )
    if counts:
        yield "Closing words"
        for (words, outcome), count in counts.most_common(30):
            yield f"  {count:>6,}  {words[:70]} -> {outcome.replace('_', ' ')}"
        if any(outcome == Outcome.UNKNOWN for _, outcome in counts):
            yield "  An unknown outcome is asked for when its prior is verified, unless --outcome gives it."
        yield ""


def _report(contents: Contents) -> Iterator[str]:
    yield f"Requests: {len(contents.rows):,} ({sum(row.is_open for row in contents.rows):,} still open)"
    yield from (f"  {remark}" for remark in remarks(contents))
