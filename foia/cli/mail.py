from argparse import ArgumentParser, Namespace

from directive.in_force import NoOfficeError, in_force
from directive.validation import InputError
from directive.wording import counted
from foia.cli.site import require_migrated
from intake.casework.mailbox.fetching import fetch


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=["fetch"], help="fetch: take in what is new, once")


def run(options: Namespace) -> int:
    require_migrated()
    try:
        in_force()
    except NoOfficeError:
        raise InputError("no office is set up yet, so no mail was taken.") from None
    taken = waiting = 0
    for mail in fetch():
        places = [f"on {mail.case}"] * bool(mail.case) + ["in the tray"] * mail.is_in_tray
        print(f"{mail}: {mail.get_kind_display().lower()}, {' and '.join(places)}", flush=True)
        taken, waiting = taken + 1, waiting + mail.is_in_tray
    print(
        f"Took in {counted(taken, 'message')}, {waiting:,} of them for the tray." if taken else "Nothing new."
    )
    return 0
