import sys
from argparse import ArgumentParser, Namespace
from datetime import UTC, datetime
from pathlib import Path

from directive.validation import InputError
from foia.cli.site import require_migrated
from foia.ops.backup.saving import save


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the zip file to write; one that exists is replaced"
    )


def run(options: Namespace) -> int:
    require_migrated()
    try:
        replaced = options.file.stat() if options.file.exists() else None
        manifest, faults = save(options.file)
    except OSError as error:
        raise InputError(f"{options.file} could not be written: {error.strerror}") from None
    print(f"Saved {manifest} to {options.file}")
    if replaced:
        written = datetime.fromtimestamp(replaced.st_mtime, UTC)
        print(f"It replaced the file of that name from {written:%Y-%m-%d at %H:%M} UTC.", file=sys.stderr)
    for fault in faults:
        print(f"Left out: {fault}. Take it from an earlier backup.", file=sys.stderr)
    return int(bool(faults))
