"""Links that stand in for an account."""

import secrets
from datetime import timedelta
from typing import Any, ClassVar, Self, TypeVar, cast

from django.conf import settings
from django.db import models
from django.http import HttpRequest
from django.utils import timezone

from foia.accounts.tokens.models import digest_of

Link = TypeVar("Link", bound="SecretLink")


class SecretLinkQuerySet(models.QuerySet[Link]):
    def live(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now())

    def revoke(self) -> int:
        return self.filter(revoked_at=None).update(revoked_at=timezone.now())


class SecretLink(models.Model):
    """Only a digest of the token is stored, so a link cannot be shown twice: issue another."""

    LIFETIME: ClassVar[timedelta] = timedelta(days=90)

    digest = models.CharField(max_length=64, unique=True)
    issued_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    # Known only just after it is issued, and while a request that came by it is answered.
    token = ""

    objects = SecretLinkQuerySet.as_manager()

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, *, token: str = "", **fields: Any) -> tuple[Self, str]:
        """The saved link and its token. The token must reach no stored text, audit event or log."""
        token = token or new_token()
        link = cls(digest=digest_of(token), **{"expires_at": timezone.now() + cls.LIFETIME, **fields})
        link.save()
        link.token = token
        return link, token

    @classmethod
    def find(cls, token: str) -> Self | None:
        """Even if it has lapsed."""
        return cast("Self | None", cls._default_manager.filter(digest=digest_of(token)).first())

    @property
    def is_live(self) -> bool:
        return self.revoked_at is None and self.expires_at > timezone.now()


def new_token() -> str:
    """Hexadecimal, as mail programs cut a link that ends in a dash."""
    return secrets.token_hex(24)


def outside_url(path: str, request: HttpRequest | None = None) -> str:
    """The whole address of a page, for a message to someone outside the office."""
    if request and not settings.OUTSIDE_URL:
        return request.build_absolute_uri(path)
    return f"{settings.OUTSIDE_URL or 'http://127.0.0.1:8000'}{path}"
