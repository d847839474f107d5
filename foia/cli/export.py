import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from foia.cli.site import require_migrated
from intake.office.setup.exporting import export_office


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(options: Namespace) -> int:
    require_migrated()
    count = export_office(options.folder, actor=None)
    print(f"Wrote the directive and {count:,} priors to {options.folder}", file=sys.stderr)
    return 0
