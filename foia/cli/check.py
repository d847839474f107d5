"""`foia check`: the main job, with no database."""

import json
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from directive import wording
from directive.engine.policy import Policy
from directive.engine.prior_index import PriorIndex
from directive.engine.reconcile import Reconciliation
from directive.engine.scope import AXES, AXIS_NOUNS, Axis, Cells
from directive.folder import read_office
from foia.cli.arguments import date_argument
from intake.triage.checking import Checked, FileChecker, Refused
from intake.triage.readers import Readers

_ROUTES = {"clarify": "Needs a person", "refer": "Held by another body"}
_FIELD_NOUNS = dict([*AXIS_NOUNS.items(), ("window_from", "start date"), ("window_to", "end date")])
_WIDTH = 100


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help=".txt, .eml, .msg, .mbox, .pdf, .docx, .html or .jsonl",
    )
    parser.add_argument("--office", required=True, type=Path, metavar="DIR", help="an office folder")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each request")
    parser.add_argument(
        "--received",
        type=date_argument,
        metavar="DATE",
        help="the day of receipt (default: the mail's, or today)",
    )


def run(options: Namespace) -> int:
    office = read_office(options.office)
    priors = PriorIndex((entry.search() for entry in office.priors), office.policy)
    checker = FileChecker(office.policy, priors, Readers.from_environment(), options.received)
    failed = False
    for path in options.files:
        for result in checker.results(path):
            failed = failed or isinstance(result, Refused)
            if options.json:
                print(json.dumps(result.as_line()), flush=True)
            elif isinstance(result, Refused):
                print(_harmless(f"{result.id}: not checked. {result.error}"), file=sys.stderr)
            else:
                print(*map(_wrapped, _report(result, office.policy)), "", sep="\n", flush=True)
    return int(failed)


def _harmless(text: str) -> str:
    """Control characters, and any that the terminal cannot show, are written as escapes."""
    shown = "".join(one if one.isprintable() else one.encode("unicode_escape").decode() for one in text)
    encoding = sys.stdout.encoding or "utf-8"
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def _wrapped(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip(" ")) + 2)
    return textwrap.fill(_harmless(line), _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _report(checked: Checked, policy: Policy) -> Iterator[str]:
    assessment = checked.assessment
    sender = f", from {checked.requester}" if checked.requester else ""
    yield f"{checked.id}, received {wording.day(checked.received)}{sender}"
    if result := assessment.reconciliation:
        yield f"  {wording.DISPOSITION_NAMES[result.disposition]} ({result.disposition}, {result.clause})."
        yield from _next_steps(result, policy)
    else:
        yield f"  {_ROUTES[assessment.route]} ({assessment.route}). {assessment.reason}"
    for item in assessment.items:
        yield f"  Read as: {_scope(item.cells, item.window_from, item.window_to, policy)}."
        if item.limits:
            yield f"    Limited to: {'; '.join(item.limits)}."
        if item.assumed:
            yield f"    Not stated, so assumed: {', '.join(_FIELD_NOUNS[name] for name in item.assumed)}."
    for note in checked.notes:
        yield f"  Note: {note}"


def _next_steps(result: Reconciliation, policy: Policy) -> Iterator[str]:
    if result.reused:
        yield f"  Send again: {', '.join(result.reused)}."
    if result.contested:
        yield "  Contested: only a supervisor can let this go out."
    for prior, bars in result.not_reusable.items():
        yield f"  Cannot be reused: {prior} ({'; '.join(bars)})."
    for box in result.residual:
        yield f"  Search: {_scope(box.cells, box.window.first, box.window.last, policy)}."


def _scope(cells: Cells, first: date, last: date, policy: Policy) -> str:
    matters, topics, custodians, record_types = (_labels(cells, axis, policy) for axis in AXES)
    days = f"{wording.day(first)} to {wording.day(last)}"
    sites = wording.sites(policy, cells) if cells.subjects else matters
    records = " ".join((record_types, *wording.selectors(cells)))
    return f"{sites}; {topics}; {records}; held by {custodians}; {days}"


def _labels(cells: Cells, axis: Axis, policy: Policy) -> str:
    keys = cells.on(axis)
    if len(keys) > 1 and keys == {term.key for term in policy.in_use[axis]}:
        return f"every {AXIS_NOUNS[axis]}"
    return ", ".join(sorted(policy.label(axis, key) for key in keys)) or f"no known {AXIS_NOUNS[axis]}"
