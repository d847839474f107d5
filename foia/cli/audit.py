from argparse import ArgumentParser, Namespace

from foia.audit.models import Event
from foia.audit.verification import faults
from foia.cli.site import require_migrated


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["verify"])


def run(options: Namespace) -> int:
    require_migrated()
    found = list(faults())
    print("\n".join(found) or f"The audit trail is whole: {Event.objects.count():,} events.")
    return int(bool(found))
