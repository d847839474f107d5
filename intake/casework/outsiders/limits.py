"""Rate limits that hold across processes.

They are counted in a small SQLite file of their own in the data folder, so that a flood never waits for
the desk's write lock or makes an officer wait for it. The file may be deleted at any time.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil
from pathlib import Path
from time import time

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

log = logging.getLogger(__name__)

MINUTE, HOUR, DAY = 60, 3_600, 86_400

_SCHEMA = """
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = MEMORY;
    CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, used INTEGER, ends REAL);
    CREATE INDEX IF NOT EXISTS counts_ends ON counts (ends);
"""
_COUNT = "INSERT INTO counts VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET used = used + 1 RETURNING used, ends"


class RateLimitError(Exception):
    def __init__(self, limit: "RateLimit", seconds_left: int) -> None:
        minutes = ceil(seconds_left / MINUTE)
        hours = ceil(seconds_left / HOUR)
        wait = "a minute" if minutes <= 1 else f"{minutes} minutes" if minutes < 120 else f"{hours} hours"
        super().__init__(f"The limit of {limit.most:,} {limit.what} has been reached. Try again in {wait}.")
        self.seconds_left = seconds_left


@dataclass(frozen=True)
class RateLimit:
    """`RateLimit(30, HOUR, "requests an hour from one network")`. With `most` at 0 there is no limit."""

    most: int
    seconds: int
    what: str

    def spend(self, who: object = "") -> None:
        """Count one use by `who`, or raise RateLimitError. A period starts with its first use."""
        if not self.most:
            return
        # A keyed digest, so that the file holds nobody's address.
        key = salted_hmac(self.what, str(who), algorithm="sha256").hexdigest()[:32]
        path = settings.DATA_DIR / "rate-limits.sqlite3"
        try:
            used, ends = self._count(path, key)
        except sqlite3.Error as error:
            # A full disk or a damaged file must not shut the public out.
            log.exception("Rate limits could not be counted")
            if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                with suppress(OSError):
                    path.unlink()
            return
        if used > self.most:
            raise RateLimitError(self, max(1, ceil(ends - time())))

    def _count(self, path: Path, key: str) -> tuple[int, float]:
        now = time()
        with closing(sqlite3.connect(path)) as counts, counts:
            counts.executescript(_SCHEMA)
            # A refusal only reads.
            spent = "SELECT ends FROM counts WHERE key = ? AND ends > ? AND used >= ?"
            for (ends,) in counts.execute(spent, (key, now, self.most)).fetchall():
                return self.most + 1, ends
            counts.execute("DELETE FROM counts WHERE ends <= ?", (now,))
            [(used, ends)] = counts.execute(_COUNT, (key, now + self.seconds)).fetchall()
            return used, ends


def network_of(request: HttpRequest) -> str:
    """Whom to count a visitor as. One household has a whole /64 of IPv6 addresses."""
    given: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ip_address(given)
    except ValueError:
        return given
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return given
