"""Load a backup, made by this version or an earlier one, into an empty installation."""

import json
import zlib
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState
from django.db.models import Model
from pydantic import ValidationError

from directive.models import Office
from foia import storage
from foia.accounts.models import User
from foia.audit import head
from foia.ops.backup.archive import MANIFEST, Manifest, SavedTable, file_member, table_member, tables_of
from foia.refusal import RefusedError

_LATER_VERSION = "The backup was made by a later version of the desk. Upgrade this one first."


def restore(source: Path) -> Manifest:
    """The rows arrive in one transaction. The caller then migrates to the present version."""
    _require_empty()
    try:
        with ZipFile(source) as archive:
            manifest = _manifest(archive)
            for checksum in manifest.files:
                _restore_file(archive, checksum)
            models = tables_of(_schema_at(manifest.migrations).apps)
            with transaction.atomic():
                for name, table in manifest.tables.items():
                    _load_table(archive, name, table, models[name])
                with connection.cursor() as cursor:
                    for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                        cursor.execute(statement)
                head.replace(manifest.audit_head and head.Head(*manifest.audit_head))
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        raise RefusedError(
            f"{source} is not a backup of the desk, or is damaged. Nothing was restored."
        ) from None
    return manifest


def _require_empty() -> None:
    tables = connection.introspection.table_names()
    if any(model._meta.db_table in tables and model._base_manager.exists() for model in (Office, User)):
        raise RefusedError(
            "This installation is in use, and a restore never overwrites. "
            "Set FOIA_DATA_DIR to a new folder and, on PostgreSQL, DATABASE_URL to an empty database."
        )


def _manifest(archive: ZipFile) -> Manifest:
    try:
        return Manifest.model_validate_json(archive.read(MANIFEST))
    except ValidationError as error:
        if any(fault["loc"] == ("format",) for fault in error.errors()):
            raise RefusedError(_LATER_VERSION) from None
        raise


def _restore_file(archive: ZipFile, checksum: str) -> None:
    with archive.open(file_member(checksum)) as member:
        if storage.keep(iter(partial(member.read, 1 << 20), b"")).checksum != checksum:
            raise BadZipFile


def _schema_at(migrations: list[tuple[str, str]]) -> ProjectState:
    """Empty tables, as they were when the backup was taken."""
    executor = MigrationExecutor(connection)
    if not set(migrations) <= set(executor.loader.graph.nodes):
        raise RefusedError(_LATER_VERSION)
    if executor.loader.applied_migrations:
        executor.migrate([(app, None) for app in executor.loader.migrated_apps])
    latest_of_each_app = list(dict(sorted(migrations)).items())
    return MigrationExecutor(connection).migrate(latest_of_each_app)


def _load_table(archive: ZipFile, name: str, table: SavedTable, model: type[Model]) -> None:
    """In SQL, because saving a model would stamp each row with the present time."""
    by_name: dict[str, Any] = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[column] for column in table.columns], connection.ops.quote_name
    columns, blanks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))

    def prepared(line: bytes) -> list[Any]:
        pairs = zip(fields, json.loads(line), strict=True)
        return [field.get_db_prep_save(field.to_python(value), connection) for field, value in pairs]

    loaded = 0
    with archive.open(table_member(name)) as member, connection.cursor() as cursor:
        while rows := [prepared(line) for line in islice(member, 500)]:
            cursor.executemany(f"INSERT INTO {quote(name)} ({columns}) VALUES ({blanks})", rows)
            loaded += len(rows)
    if loaded != table.rows:
        raise BadZipFile
