"""The office's folder on its mail server. It is opened read-only, so nothing there is changed."""

import imaplib
import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from email.utils import parsedate_to_datetime

from django.conf import settings
from imap_tools import AND, BaseMailBox, MailBox, MailBoxStartTls, UidRange
from imap_tools.errors import ImapToolsError, MailboxFolderSelectError, MailboxLoginError

from foia import mail_oauth
from foia.refusal import RefusedError
from intake.triage.extraction import MAX_FILE_BYTES

SECONDS_TO_ANSWER = 60
_FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError)


class NotGivenError(Exception):
    """The server lists a message, but will not hand it over."""


@dataclass(frozen=True)
class Download:
    data: bytes
    size: int
    delivered_at: datetime

    @property
    def is_whole(self) -> bool:
        """Of a message over the limit, only the headers are fetched."""
        return len(self.data) == self.size


def folder_address() -> str:
    return f"{settings.IMAP_USER} at {settings.IMAP_HOST}, folder {settings.IMAP_FOLDER}"[:600]


class ServerFolder:
    def __init__(self, box: BaseMailBox) -> None:
        self._box = box
        _, (validity, *_) = box.client.response("UIDVALIDITY")
        self.uid_validity = int(validity or 0)

    def uids_after(self, last: int, *, before: date | None = None) -> list[int]:
        criteria = AND(uid=UidRange(str(last + 1), "*"), date_gte=settings.IMAP_SINCE, date_lt=before)
        # A range that ends in * always holds the last message, even one below its start.
        return sorted(uid for uid in map(int, self._box.uids(criteria, charset=None)) if uid > last)

    def download(self, uid: int) -> Download | None:
        """None if it has left the folder. Not by imap-tools, which gives neither the bytes nor the time."""
        facts = b" ".join(
            one for one in self._fetch(uid, "INTERNALDATE RFC822.SIZE") if isinstance(one, bytes)
        )
        size, time = re.search(rb"RFC822\.SIZE (\d+)", facts), re.search(rb'INTERNALDATE "(.+?)"', facts)
        if not (size and time):
            return None
        is_whole = int(size[1]) <= MAX_FILE_BYTES
        parts = self._fetch(uid, "BODY.PEEK[]" if is_whole else "BODY.PEEK[HEADER]")
        data = next((part[1] for part in parts if isinstance(part, tuple)), None)
        if data is None:
            raise NotGivenError
        delivered_at = parsedate_to_datetime(time[1].decode().replace("-", " ", 2).replace("-0000", "+0000"))
        return Download(data, len(data) if is_whole else int(size[1]), delivered_at)

    def _fetch(self, uid: int, items: str) -> list[object]:
        status, parts = self._box.client.uid("FETCH", str(uid), f"({items})")
        if status != "OK":
            raise NotGivenError
        return list(parts)


@contextmanager
def opened_folder() -> Iterator[ServerFolder]:
    """Any fault of the connection, here or later, becomes a refusal that says what to check."""
    if not settings.IMAP_HOST:
        raise RefusedError("No mailbox is set up. Set FOIA_IMAP_HOST, FOIA_IMAP_USER and FOIA_IMAP_PASSWORD.")
    try:
        box = _connect()
    except (*_FAULTS, ValueError) as error:
        raise RefusedError(
            f"{settings.IMAP_HOST} could not be reached: {_cause(error)}. "
            "Check FOIA_IMAP_HOST, FOIA_IMAP_PORT and FOIA_IMAP_SECURITY."
        ) from None
    try:
        _sign_in(box)
        box.folder.set(settings.IMAP_FOLDER, readonly=True)
        yield ServerFolder(box)
    except MailboxFolderSelectError:
        raise RefusedError(
            f"The folder “{settings.IMAP_FOLDER}” could not be opened. Check FOIA_IMAP_FOLDER."
        ) from None
    except _FAULTS as error:
        raise RefusedError(
            f"The fetch was cut off: {_cause(error)}. The next one goes on from there."
        ) from None
    finally:
        with suppress(*_FAULTS):
            box.logout()


def _connect() -> BaseMailBox:
    kind = MailBox if settings.IMAP_SECURITY == "tls" else MailBoxStartTls
    # Left to itself, imaplib verifies no certificate.
    context = ssl.create_default_context()
    return kind(settings.IMAP_HOST, settings.IMAP_PORT, SECONDS_TO_ANSWER, ssl_context=context)


def _sign_in(box: BaseMailBox) -> None:
    user, password = settings.IMAP_USER, settings.IMAP_PASSWORD
    by_token = settings.MAIL_TOKEN_URL and not password
    try:
        if by_token:
            replies = iter([f"user={user}\1auth=Bearer {mail_oauth.access_token()}\1\1".encode()])
            # Not box.xoauth2, which answers a refusal with the token again, and so hides the server's reason.
            box.client.authenticate("XOAUTH2", lambda _: next(replies, b""))
        elif (user + password).isascii():
            box.login(user, password, None)
        else:
            box.login_utf8(user, password, None)
    except (imaplib.IMAP4.error, MailboxLoginError, mail_oauth.TokenError) as error:
        mail_oauth.forget_token()
        secret = "the FOIA_MAIL_ settings" if by_token else "FOIA_IMAP_PASSWORD"
        raise RefusedError(
            f"Signing in to {settings.IMAP_HOST} failed: {_cause(error)}. Check FOIA_IMAP_USER and {secret}."
        ) from None


def _cause(error: Exception) -> str:
    said = error.command_result[1][0] if isinstance(error, MailboxLoginError) else error
    cause = (
        said.decode(errors="replace") if isinstance(said, bytes) else getattr(said, "strerror", None) or said
    )
    return " ".join(str(cause).replace("\0", "").split())[:300].rstrip(".") or type(error).__name__
