"""Stored files, named by their SHA-256 and never changed. A row refers to one through a ChecksumField.

A file is written before the row that names it, so a crash can leave a spare file but never a missing one.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import models
from django.http import FileResponse

from foia.refusal import RefusedError


class ChecksumField(models.CharField[str, str]):
    """Its own class, so that backups and checks can find every reference to a stored file."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs = {"max_length": 64, "db_index": True} | kwargs
        super().__init__(*args, **kwargs)


class Stored(NamedTuple):
    checksum: str
    size: int


def path_of(checksum: str) -> Path:
    return Path(settings.MEDIA_ROOT, checksum[:2], checksum)


def keep(chunks: Iterable[bytes]) -> Stored:
    """Store a file durably. Slow for a large one, so call it before the action, not inside."""
    digest, size = hashlib.sha256(), 0
    try:
        Path(settings.MEDIA_ROOT).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.MEDIA_ROOT, prefix=".incoming-") as scratch:
            draft = Path(scratch, "file")
            with draft.open("wb") as file:
                for chunk in chunks:
                    digest.update(chunk)
                    size += file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            path_of(digest.hexdigest()).parent.mkdir(exist_ok=True)
            draft.replace(path_of(digest.hexdigest()))
    except OSError as error:
        raise RefusedError(f"The file could not be stored, so nothing was saved: {error.strerror}.") from None
    return Stored(digest.hexdigest(), size)


def fault_of(checksum: str) -> str:
    """What is wrong with a stored file. Empty if it is intact."""
    try:
        with path_of(checksum).open("rb") as file:
            return "" if hashlib.file_digest(file, "sha256").hexdigest() == checksum else "fails its checksum"
    except OSError:
        return "is gone"


def download(checksum: str, name: str) -> FileResponse:
    """Always as an attachment of no particular type, so that a browser never runs it."""
    if fault := fault_of(checksum):
        raise RefusedError(f"The stored copy of {name} {fault}. Restore it from a backup.")
    file = path_of(checksum).open("rb")
    return FileResponse(
        file, as_attachment=True, filename=" ".join(name.split()), content_type="application/octet-stream"
    )


def checksum_columns() -> Iterator[tuple[type[models.Model], str]]:
    for model in apps.get_models():
        yield from ((model, field.name) for field in model._meta.fields if isinstance(field, ChecksumField))


def is_in_use(checksum: str) -> bool:
    return any(
        model._base_manager.filter(**{column: checksum}).exists() for model, column in checksum_columns()
    )


def checksums_in_use() -> set[str]:
    found = (model._base_manager.values_list(column, flat=True) for model, column in checksum_columns())
    return {checksum for checksums in found for checksum in checksums if checksum}
