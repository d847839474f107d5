"""Issue a token, revoke it, and admit a call that bears it."""

import math
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone

from foia.accounts.models import Role, User
from foia.accounts.permissions import require
from foia.accounts.tokens.models import Token, digest_of
from foia.audit.actions import record, writing
from foia.refusal import RefusedError

LONGEST_NAME = 100
_MINUTE = timedelta(minutes=1)


class BadTokenError(RefusedError):
    def __init__(self) -> None:
        super().__init__("The token is unknown or revoked, or its user is no longer active.")


class TooManyCallsError(RefusedError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"This token may make {settings.API_RATE:,} calls a minute. Wait {seconds} s.")
        self.seconds = seconds


@writing()
def issue(user: User, *, actor: User | None, name: str = "") -> str:
    """Returns the secret, which is stored nowhere."""
    require(actor, Role.ADMIN)
    if not user.is_active:
        raise RefusedError(f"{user.username} is no longer active, so cannot have a token.")
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise RefusedError(f"A token's name is one line of at most {LONGEST_NAME} characters.")
    secret = f"foia_{secrets.token_urlsafe(32)}"
    token = Token.objects.create(user=user, name=name.strip(), start=secret[:11], digest=digest_of(secret))
    summary = f"Issued the API token {token} to {user.username}"
    record("token.issued", token.audit_subject, summary, actor=actor, after={"name": token.name})
    return secret


@writing()
def revoke(token: Token, *, actor: User | None) -> bool:
    """False if it was revoked already."""
    require(actor, Role.ADMIN)
    if not Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        return False
    summary = f"Revoked the API token {token} of {token.user.username}"
    record("token.revoked", token.audit_subject, summary, actor=actor)
    return True


def admit(secret: str) -> Token:
    """The token, with its user as they are now. The call counts towards its rate limit."""
    usable = Token.objects.filter(revoked_at=None, user__is_active=True).select_related("user")
    token = usable.filter(digest=digest_of(secret)).first()
    if token is None:
        raise BadTokenError
    _count_call(token)
    return token


def _count_call(token: Token) -> None:
    """One statement both checks and counts, so the limit holds across processes with no lock."""
    now = timezone.now()
    this_minute = Q(counting_since__gt=now - _MINUTE)
    row = Token.objects.filter(pk=token.pk)
    with_room = row.exclude(this_minute & Q(calls__gte=settings.API_RATE)) if settings.API_RATE else row
    if not with_room.update(
        calls=Case(When(this_minute, then=F("calls") + 1), default=1),
        counting_since=Case(When(this_minute, then=F("counting_since")), default=Value(now)),
        last_used_at=now,
    ):
        wait = (row.get().counting_since or now) + _MINUTE - now
        raise TooManyCallsError(math.ceil(min(wait, _MINUTE).total_seconds()))
