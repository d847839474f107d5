"""The format: manifest.json, tables/NAME.jsonl with a row a line, and files/CHECKSUM."""

import json
from base64 import b64encode
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from django.apps.registry import Apps
from django.db.models import Model
from pydantic import BaseModel

MANIFEST = "manifest.json"
# Sign-ins do not outlive a restore.
LEFT_OUT = ("sessions", "axes")


class SavedTable(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: Literal[1] = 1
    taken_at: datetime
    # Rows are loaded into the schema that these make, and then migrated like any other database.
    migrations: list[tuple[str, str]]
    tables: dict[str, SavedTable]
    files: list[str]
    audit_head: tuple[int, str] | None

    def __str__(self) -> str:
        return f"{sum(table.rows for table in self.tables.values()):,} rows and {len(self.files):,} files"


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


def file_member(checksum: str) -> str:
    return f"files/{checksum}"


def tables_of(apps: Apps) -> dict[str, type[Model]]:
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.app_label not in LEFT_OUT
    }


def as_line(row: Sequence[Any]) -> bytes:
    """Each value in a form that its field's `to_python` takes back, to the microsecond."""

    def as_text(value: Any) -> str:
        return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)

    return json.dumps(row, default=as_text).encode() + b"\n"
