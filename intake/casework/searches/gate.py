"""The one way out for stored files. `let_out` checks them, records who received them, and gives the bytes.

No other module may read a stored file in order to send it: tests/intake/casework/searches/test_gate.py fails
if one does.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Protocol

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from foia import storage
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.models import Case
from intake.casework.searches.inspection import process
from intake.casework.searches.inspection.findings import PagePicture
from intake.casework.searches.models import Channel, DisclosedFile, Disclosure, Inspection, Release
from intake.casework.searches.stops import FOR_OUTSIDERS_ONLY, FOR_STAFF, TAKEN_BACK, Ground, Stop, stops_on

# So much is read through before the first byte goes. More is checked as it streams, to start at once.
MOST_BYTES_READ_FIRST = 32 << 20
MOST_NAMED = 5


class File(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def checksum(self) -> str: ...
    @property
    def size(self) -> int: ...


@dataclass(frozen=True)
class Parcel:
    """Files that have passed the gate."""

    checksums: frozenset[str]
    disclosure: Disclosure | None

    def read(self, file: File) -> Iterator[bytes]:
        if file.checksum not in self.checksums:
            raise ValueError("That file has not passed the gate.")
        return storage.read(file.checksum, file.name)


def let_out(
    files: Sequence[File],
    channel: Channel,
    *,
    case: Case | None,
    actor: User | None,
    recipient: str = "",
    release: Release | None = None,
    internal: Sequence[File] = (),
) -> Parcel:
    """All of them, or a refusal that names those that are stopped.

    `internal` are a case's working papers, for staff alone. They are neither inspected nor recorded.
    It can be slow, so an action calls `prepare` before it takes the write lock.
    """
    everything = [*files, *internal]
    is_small = sum(file.size for file in everything) <= MOST_BYTES_READ_FIRST
    _require_intact(everything, read_through=is_small and channel != Channel.RELEASE)
    _refuse(objections(internal, stops_on([file.checksum for file in internal], case, TAKEN_BACK)))
    disclosure = None
    if files or release:
        inspect(files)
        with writing():
            _refuse(objections(files, _stops_for(files, channel, case, actor)))
            disclosure = Disclosure.objects.create(
                case=case, channel=channel, recipient=recipient, author=actor, release=release
            )
            checksums = sorted({file.checksum for file in files})
            rows = (DisclosedFile(disclosure=disclosure, checksum=checksum) for checksum in checksums)
            DisclosedFile.objects.bulk_create(rows, 1000)
    return Parcel(frozenset(file.checksum for file in everything), disclosure)


def download(
    file: File,
    *,
    case: Case | None,
    actor: User,
    is_internal: bool = False,
    channel: Channel = Channel.DOWNLOAD,
) -> StreamingHttpResponse:
    files, internal = ([], [file]) if is_internal else ([file], [])
    parcel = let_out(files, channel, case=case, actor=actor, internal=internal)
    return attachment(parcel.read(file), file.name, file.size)


def attachment(
    chunks: Iterable[bytes], name: str, size: int, kind: str = "application/octet-stream"
) -> StreamingHttpResponse:
    """Never shown in the browser, so never run. Its length lets the browser tell when it was cut short."""
    disposition = content_disposition_header(True, " ".join(name.split()))
    headers = {"Content-Disposition": disposition or "attachment", "Content-Length": str(size)}
    return StreamingHttpResponse(chunks, content_type=kind, headers=headers)


def prepare(files: Sequence[File]) -> None:
    """The slow part of the check, which reads every byte."""
    _require_intact(files, read_through=True)
    inspect(files)


def inspect(files: Iterable[File], seconds: float = float("inf")) -> int:
    """Look inside those not yet looked at. Returns how many were left for lack of time."""
    sizes = {file.checksum: file.size for file in files}
    new = sorted(sizes.keys() - Inspection.objects.in_bulk(sizes).keys())
    # A damaged copy says nothing of the file that will be restored in its place.
    paths = [storage.path_of(one) for one in new if not storage.known_fault(one, sizes[one])]
    try:
        found = process.inspect(paths, seconds)
    except OSError as error:
        raise RefusedError(f"The files could not be checked for hidden content: {error}.") from None
    rows = [Inspection(path.name, [asdict(one) for one in findings]) for path, findings in found.items()]
    Inspection.objects.bulk_create(rows, 1000, ignore_conflicts=True)
    return len(paths) - len(found)


def pictures(pages: Mapping[str, Sequence[int]]) -> dict[str, list[PagePicture]]:
    """By checksum, for staff who must judge a false redaction. A file that was taken back is not drawn."""
    barred = stops_on(pages, None, TAKEN_BACK)
    wanted = {
        storage.path_of(one): numbers for one, numbers in pages.items() if numbers and one not in barred
    }
    return {path.name: drawn for path, drawn in process.draw(wanted).items()}


def objections(files: Iterable[File], stops: Mapping[str, Sequence[Stop]]) -> list[str]:
    """A sentence for each of the first few files that are stopped."""
    names = {file.checksum: file.name for file in files if file.checksum in stops}
    sentences = [f"{name} {', and '.join(stop.words for stop in stops[one])}." for one, name in names.items()]
    more = len(sentences) - MOST_NAMED
    return sentences if more <= 1 else [*sentences[:MOST_NAMED], f"{more:,} more files are stopped too."]


def _stops_for(
    files: Sequence[File], channel: Channel, case: Case | None, actor: User | None
) -> dict[str, list[Stop]]:
    grounds: Sequence[Ground] = tuple(Ground)
    if channel in (Channel.DOWNLOAD, Channel.EXAMINATION):
        grounds = [one for one in grounds if one not in FOR_OUTSIDERS_ONLY] if case else FOR_STAFF
    stops = stops_on([file.checksum for file in files], case, grounds)
    if channel == Channel.EXAMINATION:
        return {one: its for one, its in stops.items() if not may_examine(its, actor)}
    return stops


def may_examine(stops: Iterable[Stop], user: User | None) -> bool:
    """Staff may open a stopped file to judge or mend it. One that was taken back is for a supervisor."""
    return bool(user) and all(stop.may_be_cleared_by(user) for stop in stops if stop.ground in TAKEN_BACK)


def _require_intact(files: Iterable[File], *, read_through: bool) -> None:
    for file in {file.checksum: file for file in files}.values():
        fault = (
            storage.fault_of(file.checksum) if read_through else storage.known_fault(file.checksum, file.size)
        )
        if fault:
            raise RefusedError(
                f"The stored copy of {file.name} {fault}, so nothing went out. "
                "Restore it from a backup, or add the same file to a case again."
            )


def _refuse(sentences: list[str]) -> None:
    if sentences:
        raise RefusedError(f"Nothing went out. {' '.join(sentences)}")
