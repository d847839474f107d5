import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from directive.validation import InputError
from foia.audit.verification import faults
from foia.cli.site import migrate
from foia.ops.backup.restoring import restore


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file that `foia backup` wrote")


def run(options: Namespace) -> int:
    try:
        manifest = restore(options.file)
    except OSError as error:
        raise InputError(f"{options.file} could not be read: {error.strerror}") from None
    migrate()
    print(f"Restored {manifest}, as they were on {manifest.taken_at:%Y-%m-%d at %H:%M} UTC")
    found = list(faults())
    for fault in found:
        print(f"The audit trail does not verify: {fault}", file=sys.stderr)
    return int(bool(found))
