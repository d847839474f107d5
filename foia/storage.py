"""Stored files, named by their SHA-256 and never changed. A row refers to one through a ChecksumField.

A file is written before the row that names it, so a crash can leave a spare file but never a missing one.
To send a file to anybody, go through intake.casework.searches.gate.
"""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.db import models
from filelock import FileLock

from foia.refusal import RefusedError

# An upload has this long to be named by a row.
SECONDS_UNCLAIMED = 3600
_DRAFT = ".incoming-"
# Files that failed their checksum as they were read, by when they were last written.
_damaged: set[tuple[Path, int]] = set()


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
        with tempfile.TemporaryDirectory(dir=settings.MEDIA_ROOT, prefix=_DRAFT) as scratch:
            draft = Path(scratch, "file")
            with draft.open("wb") as file:
                for chunk in chunks:
                    digest.update(chunk)
                    size += file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
            path_of(digest.hexdigest()).parent.mkdir(exist_ok=True)
            with _claims_lock():
                (unclaimed_folder() / digest.hexdigest()).touch()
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


def known_fault(checksum: str, size: int) -> str:
    """As `fault_of`, as far as can be told without reading the file."""
    try:
        status = path_of(checksum).stat()
    except OSError:
        return "is gone"
    is_damaged = status.st_size != size or (path_of(checksum), status.st_ctime_ns) in _damaged
    return "fails its checksum" if is_damaged else ""


def read(checksum: str, name: str) -> Iterator[bytes]:
    """The last piece waits for the checksum, so a damaged file never arrives whole."""
    path, digest = path_of(checksum), hashlib.sha256()
    with path.open("rb") as file:
        digest.update(held := file.read(1 << 20))
        while piece := file.read(1 << 20):
            yield held
            digest.update(held := piece)
    if digest.hexdigest() != checksum:
        _damaged.add((path, path.stat().st_ctime_ns))
        raise RefusedError(f"The stored copy of {name} fails its checksum. Restore it from a backup.")
    yield held


def unclaimed_folder() -> Path:
    """Holds an empty file for each one lately stored.

    Only these are ever swept, so a desk started on the wrong database does not delete its store.
    """
    folder = Path(settings.DATA_DIR, "unclaimed")
    folder.mkdir(exist_ok=True)
    return folder


def give_up(checksum: str) -> None:
    """A row that named this file is gone. It is swept away within the hour, unless another names it."""
    (unclaimed_folder() / checksum).touch()


def remove_unclaimed() -> None:
    """Delete uploads that were refused, or cut off when the server was killed."""
    too_old = time.time() - SECONDS_UNCLAIMED
    for folder in Path(settings.MEDIA_ROOT).glob(f"{_DRAFT}*"):
        with suppress(FileNotFoundError):
            if max(path.stat().st_mtime for path in (folder, *folder.iterdir())) < too_old:
                shutil.rmtree(folder)
    for mark in unclaimed_folder().iterdir():
        with suppress(FileNotFoundError):
            if mark.stat().st_mtime < too_old:
                is_spare = not is_in_use(mark.name)
                with _claims_lock():
                    if mark.stat().st_mtime < too_old:  # Unless it has just been uploaded again.
                        if is_spare:
                            path_of(mark.name).unlink(missing_ok=True)
                        mark.unlink()


def _claims_lock() -> FileLock:
    return FileLock(Path(settings.DATA_DIR, "unclaimed.lock"))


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
