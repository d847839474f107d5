from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from foia.accounts.actions import record_new_user
from foia.accounts.models import User


class Command(createsuperuser.Command):
    """Django's command, with its event in the trail."""

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        record_new_user(User.objects.latest("pk"), actor=None)
