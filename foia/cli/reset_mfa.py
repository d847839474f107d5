from argparse import ArgumentParser, Namespace

from foia.accounts.second_factor.actions import remove_second_factor
from foia.cli.site import require_migrated, user_called


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("username", metavar="USERNAME", help="the user who has lost theirs")


def run(options: Namespace) -> int:
    require_migrated()
    user = user_called(options.username)
    was_removed = remove_second_factor(user, actor=None)
    print(f"Removed the second factor of {user.username}." if was_removed else f"{user.username} has none.")
    return 0
