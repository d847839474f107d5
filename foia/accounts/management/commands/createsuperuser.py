from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from foia.accounts.actions import record_new_user
from foia.accounts.models import User


class Command(createsuperuser.Command):
    """Django's command, with its event in the trail."""

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> str | None:
        if namesake := User(username=username).namesake():
            return f"Error: There is already a user called {namesake}."
        return super()._validate_username(username, verbose_field_name, database)  # type: ignore[misc,no-any-return]

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        record_new_user(User.objects.latest("pk"), actor=None)
