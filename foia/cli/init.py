import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from directive.folder import read_office
from foia.cli.progress import progress_bar
from foia.cli.site import migrate
from intake.setup.loading import load_office


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--office", type=Path, metavar="DIR", help="an office folder to load")


def run(options: Namespace) -> int:
    folder = read_office(options.office) if options.office else None
    migrate()
    if folder:
        with progress_bar("Loading priors", len(folder.priors)) as advance:
            load_office(folder, advance)
    print(
        "The database is ready. Add an admin with `foia createsuperuser`, then run `foia serve`.",
        file=sys.stderr,
    )
    return 0
