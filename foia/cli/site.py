"""Start Django for the commands that need it. Imports are late, so that the others start quickly."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from directive.validation import InputError

if TYPE_CHECKING:
    from foia.accounts.models import User


def start_site() -> None:
    import django
    from django.db.backends.signals import connection_created

    from foia.pooling import notice_pooler

    connection_created.connect(notice_pooler)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "foia.settings")
    django.setup()


def migrate() -> None:
    from django.core.management import call_command

    call_command("migrate", verbosity=0, interactive=False)


def require_migrated() -> None:
    from foia.ops.checkup import is_migrated

    if not is_migrated():
        raise InputError("the database is not set up for this version. Run `foia init`.")


def user_called(username: str) -> "User":
    from foia.accounts.models import User

    user = User.objects.filter(username=username).first() if username.isprintable() else None
    if user is None:
        raise InputError(f"there is no user called {username!r}")
    return user


def run_django_command(name: str, arguments: list[str]) -> bool:
    """False if Django has no such command."""
    from django.core.management import execute_from_command_line, get_commands

    start_site()
    if name not in get_commands():
        return False
    execute_from_command_line(["foia", name, *arguments])
    return True


@contextmanager
def site_errors() -> Iterator[None]:
    """Report a bad setting or an unreachable database as a message, not a traceback."""
    try:
        yield
    except Exception as error:
        if "django" not in sys.modules:
            raise
        from django.core.exceptions import ImproperlyConfigured
        from django.db import OperationalError

        if isinstance(error, OperationalError):
            raise InputError(f"the database cannot be used: {error}") from None
        if isinstance(error, ImproperlyConfigured):
            raise InputError(str(error)) from None
        raise
