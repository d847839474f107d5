import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from directive.clause_text import parse_clauses
from directive.folder import OfficeFolder, read_office
from directive.models import Office
from foia.cli.progress import progress_bar
from foia.cli.site import migrate
from intake.office.setup.actions import INVITATION_DAYS, invite_first_admin
from intake.office.setup.loading import load_office, read_requests


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--office", type=Path, metavar="DIR", help="an office folder to load")


def run(options: Namespace) -> int:
    folder = read_office(options.office) if options.office else None
    migrate()
    if folder:
        _load(folder)
    _say("The database is up to date.")
    if key := invite_first_admin():
        _say("Run `foia serve`, then open this link to make the first admin's account:")
        desk = settings.PUBLIC_URL.geturl().rstrip("/") or "http://127.0.0.1:8000"
        print(f"{desk}{reverse('first_admin')}?key={key}", flush=True)
        _say(f"It works once, for {INVITATION_DAYS} days. Change its host and port if you serve elsewhere.")
    return 0


def _load(folder: OfficeFolder) -> None:
    if Office.objects.filter(name=folder.policy.office).exists():
        _say(
            f"{folder.policy.office} is already here. Its data is kept, and the folder was not loaded again."
        )
        return
    priors, requests = len(folder.priors), len(read_requests(folder.path))
    with progress_bar("Loading the office", priors + requests) as advance:
        load_office(folder, advance)
    _say(f"Loaded {folder.policy.office}: {priors:,} priors and {requests:,} requests.")
    if folder.clause_text.strip() and not parse_clauses(folder.clause_text, folder.policy.directive):
        heading = f"## {folder.policy.cite('DUPLICATE')} Title"
        _say(f"policy.md has no heading like “{heading}”, so the clauses have the standard wording.")


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
