import secrets
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from datetime import date, timedelta
from pathlib import Path
from threading import Thread

from django.utils import timezone

from directive.folder import read_office
from directive.models import Office
from foia import environment
from foia.accounts.actions import create_user
from foia.accounts.models import Role
from foia.audit.actions import writing
from foia.cli.arguments import port_argument
from foia.cli.progress import progress_bar
from foia.cli.site import migrate
from foia.ops.server import serve
from intake.office.demo.playing import as_of, play
from intake.office.demo.sample import sample_office, script
from intake.office.setup.loading import load_office
from intake.triage.readers import Readers


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--office", type=Path, metavar="DIR", help="an office folder to load instead of the sample"
    )
    parser.add_argument("--port", type=port_argument, default=8000, metavar="N")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: Namespace) -> int:
    Readers.from_environment()  # A bad reader setting stops the start, instead of failing every reading.
    migrate()
    if office := Office.objects.first():
        print(
            f"Keeping the data of {office}. `foia changepassword USER` sets a new password.", file=sys.stderr
        )
    else:
        _first_run(options.office)

    def open_browser(address: str) -> None:
        if not options.no_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    return serve("127.0.0.1", options.port, open_browser)


def _first_run(own_office: Path | None) -> None:
    given = environment.text("FOIA_DEMO_PASSWORD")
    password = given or secrets.token_urlsafe(9)
    scenes = [] if own_office else script(date.today())
    opened = timezone.now() - timedelta(max((scene.days_ago + 1 for scene in scenes), default=0))
    with as_of(opened), writing():
        load_office(read_office(own_office) if own_office else sample_office(date.today()))
        for role in Role:
            create_user(role.value, password, role, actor=None)
    shown = "in FOIA_DEMO_PASSWORD" if given else password
    print(f"Sign in as officer, supervisor or admin. The password is {shown}", flush=True)
    if scenes:
        with progress_bar(
            "Reading the sample requests", sum(bool(scene.text) for scene in scenes)
        ) as advance:
            play(scenes, advance)
