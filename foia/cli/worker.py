from argparse import ArgumentParser, Namespace

from django.conf import settings

from directive.validation import InputError
from foia.cli.site import require_migrated
from foia.ops import workers
from intake.triage.readers import Readers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--processes", type=int, choices=range(1, 65), default=1, metavar="N", help="default: 1"
    )


def run(options: Namespace) -> int:
    if not settings.REDIS_URL:
        raise InputError("REDIS_URL is not set. Without it, `foia serve` runs its own worker.")
    require_migrated()
    Readers.from_environment()  # A bad reader setting stops the start, instead of failing every reading.
    return workers.run_separate(options.processes)
