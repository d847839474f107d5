"""Work behind a connection pooler such as PgBouncer, with nothing to set."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def notice_pooler(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """A pooler may give each transaction another session, in which the last one's cursors do not exist.

    It shows itself by making up the process id that it announces.
    """
    if connection.vendor == "postgresql":
        raw = connection.connection
        if raw.execute("SELECT pg_backend_pid()").fetchone() != (raw.info.backend_pid,):
            connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
