from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword

from foia.accounts.actions import record_password_change
from foia.accounts.models import User


class Command(changepassword.Command):
    """Django's command, with its event in the trail."""

    def handle(self, *args: Any, **options: Any) -> str | None:
        outcome = super().handle(*args, **options)
        record_password_change(User.objects.get(username=options["username"] or getuser()), actor=None)
        return outcome
