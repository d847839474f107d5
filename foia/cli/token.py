import sys
from argparse import ArgumentParser, Namespace

from foia.accounts.tokens.actions import issue
from foia.cli.site import require_migrated, user_called


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME", help="the user whom the token acts as")
    parser.add_argument("--name", default="", help="what it is for, to show in the admin's list")


def run(options: Namespace) -> int:
    require_migrated()
    print(issue(user_called(options.username), name=options.name, actor=None))
    print("Keep it safe: it cannot be shown again. Revoke it under Admin, API tokens.", file=sys.stderr)
    return 0
