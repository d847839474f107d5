"""Store what an officer uploaded: files, a folder, or the files inside a zip."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from foia import storage
from foia.refusal import RefusedError

# What Windows and macOS leave in folders.
_CLUTTER = (".ds_store", "thumbs.db", "desktop.ini")
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800


@dataclass
class Upload:
    files: list[tuple[str, storage.Stored]] = field(default_factory=list)
    # The names of those left out for being empty.
    empty: list[str] = field(default_factory=list)


def store(uploads: Sequence["UploadedFile[bytes]"], *, unpack: bool) -> Upload:
    """Slow, so it is called before the action. What no row comes to name is swept away later."""
    kept = Upload()
    for upload in uploads:
        name = upload.name or ""
        is_zip = unpack and name.lower().endswith(".zip")
        for inner, size, chunks in (
            _unzipped(upload, kept) if is_zip else [(name, upload.size, upload.chunks())]
        ):
            if inner.lower() in _CLUTTER or inner.startswith("._"):
                continue
            if size:
                kept.files.append((inner, storage.keep(chunks)))
            else:
                kept.empty.append(inner)
    if uploads and not kept.files:
        raise RefusedError("That holds no file with anything in it, so nothing was added.")
    return kept


def _unzipped(upload: "UploadedFile[bytes]", so_far: Upload) -> Iterator[tuple[str, int, Iterator[bytes]]]:
    try:
        archive = ZipFile(upload)
    except (BadZipFile, NotImplementedError, ValueError):
        raise _not_unpacked(upload, "it is damaged, or is not a zip") from None
    paths = {member: _member_path(member) for member in archive.infolist() if not member.is_dir()}
    if any(member.flag_bits & _IS_ENCRYPTED for member in paths):
        raise _not_unpacked(upload, "it is locked with a password")
    if len(so_far.files) + len(paths) > (most := settings.DATA_UPLOAD_MAX_NUMBER_FILES or 0):
        raise _not_unpacked(upload, f"one upload may hold {most:,} files")
    # A member never yields more than its stated size.
    size = sum(one.size for _, one in so_far.files) + sum(member.file_size for member in paths)
    if size > settings.MAX_UPLOAD_BYTES:
        raise _not_unpacked(upload, f"one upload may hold {settings.MAX_UPLOAD_BYTES >> 30} GB, unpacked")
    uses = Counter(path.name for path in paths.values())
    for member, path in paths.items():
        is_ambiguous = uses[path.name] > 1 and path.name.lower() not in _CLUTTER and path.name[:2] != "._"
        yield (
            " - ".join(path.parts) if is_ambiguous else path.name,
            member.file_size,
            _read(archive, member, upload),
        )


def _read(archive: ZipFile, member: ZipInfo, upload: "UploadedFile[bytes]") -> Iterator[bytes]:
    try:
        with archive.open(member) as file:
            yield from iter(partial(file.read, 1 << 20), b"")
    except NotImplementedError:
        raise _not_unpacked(upload, "it uses an unusual compression") from None
    except (BadZipFile, EOFError, zlib.error, ValueError):
        raise _not_unpacked(upload, f"{member.filename} is damaged") from None


def _member_path(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _not_unpacked(upload: "UploadedFile[bytes]", why: str) -> RefusedError:
    return RefusedError(f"Nothing was added. {upload.name} could not be unpacked: {why}.")
