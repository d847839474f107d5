"""The first admin's account. There is no default user, and reaching the port first is not enough."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from foia.accounts.actions import create_user
from foia.accounts.models import Role, User
from foia.audit.actions import record, writing
from foia.refusal import RefusedError
from intake.office.setup.models import Invitation

INVITATION_DAYS = 3


def has_admin() -> bool:
    return User.objects.filter(role=Role.ADMIN, is_active=True).exists()


@writing()
def invite_first_admin() -> str | None:
    """A new key, which ends any earlier one. None once the desk has an admin."""
    Invitation.objects.all().delete()
    if has_admin():
        return None
    key = secrets.token_hex(20)
    Invitation.objects.create(digest=_digest(key), expires_at=timezone.now() + timedelta(INVITATION_DAYS))
    record("setup.invited", "office", "Made a one-time link for the first admin", actor=None)
    return key


def is_invited(key: str) -> bool:
    return (
        not has_admin()
        and Invitation.objects.filter(digest=_digest(key), expires_at__gt=timezone.now()).exists()
    )


@writing()
def accept_invitation(key: str, username: str, password: str, email: str = "") -> User:
    if not is_invited(key):
        raise RefusedError("This link has been used, or has expired.")
    Invitation.objects.all().delete()
    return create_user(username, password, Role.ADMIN, email=email, actor=None)


def _digest(key: str) -> str:
    return hashlib.sha256(key.strip().encode("utf-8", "replace")).hexdigest()
