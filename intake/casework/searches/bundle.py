"""Released files as a zip. The same files always give the same bytes, whoever they go to and when."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from zipstream.ng import ZipStream, ZipStreamInfo

from foia.accounts.models import User
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.searches import gate
from intake.casework.searches.file_names import UniqueNames
from intake.casework.searches.models import Channel, ReleasedFile
from intake.casework.searches.stops import TAKEN_BACK, stops_on

MANIFEST = "MANIFEST.txt"
_UNIX = 3


class Member(NamedTuple):
    name: str
    checksum: str
    size: int


def ever_released(case: Case, number: int | None = None) -> dict[ReleasedFile, bool]:
    """Each file of one release or of all, and whether it still stands: False once it has been taken back."""
    rows = ReleasedFile.objects.filter(release__case=case).prefetch_related("resend__production")
    files = list(rows if number is None else rows.filter(release__number=number))
    barred = stops_on([file.checksum for file in files], case, TAKEN_BACK)
    return {
        file: not (file.withdrawal_id or (file.resend and file.resend.is_stopped) or file.checksum in barred)
        for file in files
    }


def released_files(case: Case, number: int | None = None) -> list[ReleasedFile]:
    """What the requester has been given, less whatever was taken back."""
    return [file for file, stands in ever_released(case, number).items() if stands]


def withdrawn_names(case: Case) -> set[str]:
    held = (case.files.all(), ReleasedFile.objects.filter(release__case=case))
    return {name for files in held for name in files.exclude(withdrawal=None).values_list("name", flat=True)}


def zip_of(case: Case, number: int | None = None, *, actor: User | None) -> "StreamedZip":
    if not (files := released_files(case, number)):
        raise RefusedError(f"There is no zip, as {case} has released no file that has not been taken back.")
    return zipped(files, Channel.ZIP, case=case, actor=actor)


def zipped(
    released: Iterable[gate.File],
    channel: Channel,
    *,
    case: Case | None,
    actor: User | None,
    recipient: str = "",
) -> "StreamedZip":
    names = UniqueNames({MANIFEST: ""})
    files = sorted({Member(file.name, file.checksum, file.size) for file in released})
    members = [file._replace(name=names.claim(file.name, file.checksum)) for file in files]
    heading = f"# The SHA-256 checksum of each released file. To check them: sha256sum -c {MANIFEST}\n"
    manifest = heading + "".join(f"{member.checksum}  {member.name}\n" for member in members)
    parcel = gate.let_out(members, channel, case=case, actor=actor, recipient=recipient)
    return StreamedZip({MANIFEST: manifest.encode()}, members, parcel)


class StreamedZip(ZipStream):  # type: ignore[misc]
    """Iterate for its bytes; `len` knows their number beforehand. Not compressed, as compressors differ."""

    def __init__(self, written: Mapping[str, bytes], files: Iterable[Member], parcel: gate.Parcel) -> None:
        super().__init__(sized=True)
        for name, content in written.items():
            self.add(iter([content]), name, size=len(content))
        for file in files:
            self.add(parcel.read(file), file.name, size=file.size)

    def _gen_file_entry(
        self, *, iterable: Iterator[bytes], size: int, arcname: str, **_: Any
    ) -> Iterator[bytes]:
        """As the library's own, which has no way to leave out the present time."""
        header = ZipStreamInfo(arcname, (1980, 1, 1, 0, 0, 0))
        header.file_size, header.header_offset = size, self._pos
        header.create_system, header.external_attr = _UNIX, 0o100644 << 16
        yield from map(self._track, header._file_data(iterable))
        self._filelist.append(header)
