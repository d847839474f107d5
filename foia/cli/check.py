"""`foia check`: the main job, with no database."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from directive.decoding import decode
from directive.folder import read_office
from directive.validation import InputError
from foia.cli.arguments import date_argument
from intake.assessment import assess
from intake.ladder import Ladder
from intake.submission import check_text, parse_submission, reading_of_items


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--office", required=True, type=Path, metavar="DIR", help="an office folder")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each request")
    parser.add_argument("--received", type=date_argument, metavar="DATE", help="the day of receipt")


def run(options: Namespace) -> int:
    office = read_office(options.office)
    policy, priors = office.policy, [entry.search() for entry in office.priors]
    today: date = options.received or datetime.now(ZoneInfo(policy.time_zone)).date()
    ladder, failed = Ladder.from_environment(), False
    for request in (request for path in options.files for request in _requests(path)):
        try:
            submission = parse_submission(request)
            received = submission.received or today
            if submission.items:
                assessment = assess(
                    reading_of_items(submission.items, policy), policy, received, lambda _: priors
                )
            else:
                assessment = ladder.climb(
                    check_text(submission.text), received, policy, lambda _: priors
                ).assessment
            print(json.dumps({"id": request["id"], **assessment.as_line()}))
        except InputError as error:
            failed = True
            print(json.dumps({"id": request["id"], "error": str(error)}))
    return int(failed)


def _requests(path: Path) -> Iterator[Any]:
    text = decode(path.read_bytes())
    if path.suffix == ".jsonl":
        yield from (json.loads(line) for line in text.split("\n") if line.strip())
    else:
        yield {"id": path.name, "text": text}
