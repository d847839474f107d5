"""`foia eval`: score a reader against labelled cases, with no database, or export the desk's own."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import track

from directive.engine.prior_index import PriorIndex
from directive.folder import read_office
from foia.cli.site import require_migrated, start_site
from intake.triage.evaluation.cases import read_cases
from intake.triage.evaluation.score import score, try_case
from intake.triage.evaluation.tables import as_text
from intake.triage.readers import MODES, Readers
from intake.triage.reading.model.ledger import FileLedger, MemoryLedger


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("cases", type=Path, metavar="CASES", help="labelled cases, one JSON object a line")
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("--office", type=Path, metavar="DIR", help="score CASES against this office folder")
    job.add_argument("--export", action="store_true", help="write the desk's confirmed decisions to CASES")
    parser.add_argument("--reader", choices=MODES, help="the reader to score (default: FOIA_READER)")
    parser.add_argument("--json", action="store_true", help="print the report as one JSON object")
    parser.add_argument(
        "--cache", type=Path, metavar="FILE", help="keep the model's replies here, and replay them for free"
    )


def run(options: Namespace) -> int:
    return _export(options.cases) if options.export else _score(options)


def _export(target: Path) -> int:
    start_site()
    require_migrated()
    from intake.oversight.labelled_cases import export_cases

    print(f"Wrote {export_cases(target):,} labelled cases to {target}", file=sys.stderr)
    return 0


def _score(options: Namespace) -> int:
    office = read_office(options.office)
    policy, priors = office.policy, PriorIndex([entry.search() for entry in office.priors], office.policy)
    cases = read_cases(options.cases, policy, priors)
    ledger = FileLedger(options.cache) if options.cache else MemoryLedger()
    chosen = {"FOIA_READER": options.reader} if options.reader else {}
    readers = Readers.from_environment(ledger, {**os.environ, **chosen})
    # The first reading loads the embedding model, which is no part of any request's latency.
    readers.offline_reader.read(cases[0].text, cases[0].received, policy)
    console = Console(stderr=True)
    progress = track(cases, "Reading", console=console, transient=True, disable=not console.is_terminal)
    report = score([try_case(case, readers, policy, priors) for case in progress], ledger.calls)
    print(json.dumps(report) if options.json else as_text(report))
    return 0
