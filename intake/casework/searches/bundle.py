"""Released files as a zip. The same files always give the same bytes, whoever they go to and when."""

import shutil
import tempfile
from collections.abc import Iterable
from itertools import count
from typing import IO, NamedTuple
from zipfile import ZipFile, ZipInfo

from foia import storage
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.searches.file_names import split
from intake.casework.searches.models import ReleasedFile

MANIFEST = "MANIFEST.txt"
_UNIX = 3


class Member(NamedTuple):
    name: str
    checksum: str
    size: int


def released_files(case: Case, number: int | None = None) -> list[ReleasedFile]:
    """What the requester has been given, in one release or in all, less whatever was taken back."""
    files = ReleasedFile.objects.filter(release__case=case).select_related("resend__production")
    return [
        file for file in (files if number is None else files.filter(release__number=number)) if file.stands
    ]


def withdrawn_names(case: Case) -> set[str]:
    sent = ReleasedFile.objects.filter(release__case=case).select_related("resend__production")
    taken_back = (file.name for file in sent if not file.stands)
    return {*case.files.exclude(withdrawal=None).values_list("name", flat=True), *taken_back}


def require_intact(files: Iterable[Member]) -> None:
    for checksum, name in {file.checksum: file.name for file in files}.items():
        if fault := storage.fault_of(checksum):
            raise RefusedError(
                f"The stored copy of {name} {fault}, so nothing went out. "
                "Restore it from a backup, or add the same file to a case again."
            )


def zip_of(files: Iterable[ReleasedFile]) -> IO[bytes]:
    """An open temporary file, ready to be read. Members are not compressed, as compressors differ."""
    members = _named_apart(Member(file.name, file.checksum, file.size) for file in files)
    require_intact(members)
    target = tempfile.TemporaryFile()  # noqa: SIM115  The response closes it.
    with ZipFile(target, "w") as archive:
        archive.writestr(_header(MANIFEST), _manifest(members))
        for name, checksum, size in members:
            with (
                storage.path_of(checksum).open("rb") as source,
                archive.open(_header(name, size), "w") as copy,
            ):
                shutil.copyfileobj(source, copy)
    target.seek(0)
    return target


def _named_apart(files: Iterable[Member]) -> list[Member]:
    """Different files get different names, even on a disk that ignores case."""
    taken, members = {MANIFEST.casefold()}, []
    for file in sorted(set(files)):
        (stem, suffix), name, numbers = split(file.name), file.name, count(2)
        while name.casefold() in taken:
            name = f"{stem} ({next(numbers)}){suffix}"
        taken.add(name.casefold())
        members.append(file._replace(name=name))
    return members


def _manifest(members: list[Member]) -> str:
    heading = f"# The SHA-256 checksum of each released file. To check them: sha256sum -c {MANIFEST}\n"
    return heading + "".join(f"{member.checksum}  {member.name}\n" for member in members)


def _header(name: str, size: int = 0) -> ZipInfo:
    header = ZipInfo(name)
    header.file_size, header.create_system, header.external_attr = size, _UNIX, 0o100644 << 16
    return header
