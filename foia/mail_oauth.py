"""Sign in to a mail server with OAuth 2, as Microsoft 365 and Google require."""

import hashlib
import json
import smtplib
from http.client import HTTPException
from pathlib import Path
from time import monotonic
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

from django.conf import settings
from django.core.mail.backends import smtp
from filelock import FileLock

SECONDS_TO_ANSWER = 20
# A token is given up this long before it expires.
SPARE_SECONDS = 120
_token = ("", 0.0)


class TokenError(OSError):
    """An OSError, so that callers treat it as any other failure to connect."""


def access_token() -> str:
    global _token
    token, good_until = _token
    if monotonic() >= good_until:
        reply = _refreshed() if settings.MAIL_REFRESH_TOKEN else _ask({"grant_type": "client_credentials"})
        token, lifetime = reply["access_token"], str(reply.get("expires_in"))
        _token = (token, monotonic() + (int(lifetime) if lifetime.isdecimal() else 0) - SPARE_SECONDS)
    return token


def forget_token() -> None:
    """After a server has refused it."""
    global _token
    _token = ("", 0.0)


def _refreshed() -> dict[str, Any]:
    """A provider may replace the refresh token each time, so the newest is kept in the data folder."""
    first = settings.MAIL_REFRESH_TOKEN
    kept = Path(settings.DATA_DIR, f"mail-token-{hashlib.sha256(first.encode()).hexdigest()[:12]}")
    with FileLock(kept.with_suffix(".lock")):
        current = kept.read_text() if kept.exists() else first
        reply = _ask({"grant_type": "refresh_token", "refresh_token": current})
        if (newest := reply.get("refresh_token") or current) != current:
            draft = kept.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(newest)
            draft.replace(kept)
    return reply


def _ask(grant: dict[str, str]) -> dict[str, Any]:
    client = {
        "client_id": settings.MAIL_CLIENT_ID,
        "client_secret": settings.MAIL_CLIENT_SECRET,
        "scope": settings.MAIL_SCOPE,
    }
    form = urlencode({name: value for name, value in (grant | client).items() if value}).encode()
    try:
        with urlopen(settings.MAIL_TOKEN_URL, form, SECONDS_TO_ANSWER) as response:
            reply = _as_json(response.read())
    except HTTPError as error:
        with error:
            reply = {"error": f"HTTP {error.code}"} | _as_json(error.read())
    except (OSError, HTTPException) as error:
        raise TokenError(f"FOIA_MAIL_TOKEN_URL did not answer: {getattr(error, 'reason', error)}") from None
    if not isinstance(reply.get("access_token"), str):
        said = ": ".join(str(reply[key]) for key in ("error", "error_description") if key in reply)
        raise TokenError(f"FOIA_MAIL_TOKEN_URL gave no token ({said[:200] or 'its answer holds none'})")
    return reply


def _as_json(body: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(body)
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


class EmailBackend(smtp.EmailBackend):
    """Django's, signing in with XOAUTH2 in place of a password."""

    def open(self) -> bool | None:
        is_new = super().open()
        if is_new and self.connection:
            try:
                self._sign_in(self.connection)
            except OSError:
                forget_token()
                self.connection.close()
                self.connection = None
                if not self.fail_silently:
                    raise
                return None
        return is_new

    def _sign_in(self, connection: smtplib.SMTP) -> None:
        credentials = f"user={self.username}\1auth=Bearer {access_token()}\1\1"
        connection.ehlo_or_helo_if_needed()
        # A challenge holds the server's reason for refusing, and is answered with nothing.
        connection.auth("XOAUTH2", lambda challenge=None: credentials if challenge is None else "")
