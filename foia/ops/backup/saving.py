"""Copy a running desk as it was at one moment, without making anybody wait."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from foia import storage
from foia.audit import head
from foia.ops.backup.archive import (
    MANIFEST,
    Manifest,
    SavedTable,
    as_line,
    file_member,
    table_member,
    tables_of,
)

_BEGIN_READING = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def save(target: Path) -> tuple[Manifest, list[str]]:
    """What was saved, and the stored files that could not be. `target` appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                outcome = _fill(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    return outcome


def _fill(archive: ZipFile) -> tuple[Manifest, list[str]]:
    # Read first: a head newer than the snapshot would look like a trail with its end cut off.
    audit_head = head.read()
    with _snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        tables = {name: _write_table(archive, name, model) for name, model in tables_of(apps).items()}
        checksums = sorted(storage.checksums_in_use())
    faults = {checksum: fault for checksum in checksums if (fault := storage.fault_of(checksum))}
    files = [checksum for checksum in checksums if checksum not in faults]
    for checksum in files:
        archive.write(storage.path_of(checksum), file_member(checksum))
    manifest = Manifest(
        taken_at=timezone.now(), migrations=migrations, tables=tables, files=files, audit_head=audit_head
    )
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest, [f"{storage.path_of(checksum)} {fault}" for checksum, fault in faults.items()]


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the one write lock."""
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, name: str, model: type[Model]) -> SavedTable:
    table = SavedTable(columns=[field.attname for field in model._meta.concrete_fields], rows=0)
    with archive.open(table_member(name), "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*table.columns).iterator(500):
            member.write(as_line(row))
            table.rows += 1
    return table
