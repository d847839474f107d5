from argparse import ArgumentParser, Namespace

from foia.audit.actions import NEW_HEAD, start_new_head
from foia.audit.models import Event
from foia.audit.verification import faults
from foia.cli.site import require_migrated


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action", choices=["verify", "new-head"], help="new-head: carry on after audit-head was lost"
    )


def run(options: Namespace) -> int:
    require_migrated()
    if options.action == "new-head":
        start_new_head()
    found = list(faults())
    print("\n".join(found) or f"The audit trail is whole: {Event.objects.count():,} events.")
    for event in Event.objects.filter(action=NEW_HEAD):
        print(f"The head was lost before event {event.number}, on {event.at:%Y-%m-%d}.")
    return int(bool(found))
