"""A full disk stops writing, and should stop nothing else."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

DISK_FULL = "The server's disk is full, so nothing was saved. Ask an administrator to make room on it."
_POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, came of a full disk."""
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or is_disk_full(error.__cause__ or error.__context__)
    )


@contextmanager
def unless_disk_is_full() -> Iterator[None]:
    """For a write that a page makes in passing, and can do without."""
    try:
        yield
    except Exception as error:
        if not is_disk_full(error):
            raise
