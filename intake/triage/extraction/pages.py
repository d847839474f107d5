"""All the text of a stored file, page by page. It is searched and never shown, so its layout is not kept."""

import sys
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from directive.decoding import decode
from directive.validation import InputError
from intake.triage.extraction.documents import read_document
from intake.triage.extraction.documents.pdf import page_texts
from intake.triage.extraction.files import extract
from intake.triage.extraction.isolation import limit_this_process, run_apart
from intake.triage.extraction.kinds import kind_of
from intake.triage.extraction.limits import MAX_FILE_BYTES, MAX_MEMORY_BYTES, check_size, damage_refused
from priors.logs.workbook import is_workbook, read_workbook

MAX_SECONDS = 600
MOST_CHARACTERS = 20_000_000
_HEAD_BYTES = 65536


class PageText(NamedTuple):
    # From 1, or None in a kind of file that has no pages.
    number: int | None
    text: str


_REPLY: TypeAdapter[list[PageText] | str] = TypeAdapter(list[PageText] | str)


def pages_safely(name: str, path: Path) -> list[PageText]:
    """In a process of its own. Raises `InputError`, whose message never quotes the file's name."""
    try:
        reply = _REPLY.validate_json(run_apart(_serve, [Path(name).suffix, str(path)], b"", MAX_SECONDS))
    except ValidationError:
        raise InputError("it is damaged, or needs too much memory to read") from None
    if isinstance(reply, str):
        raise InputError(reply)
    return reply


def _pages(name: str, path: Path) -> Iterator[PageText]:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        if kind_of(name, head) == "pdf":
            # Half the time may go to OCR. A PDF is read from the disk, so it may be of any size.
            with damage_refused("pdf"):
                yield from map(PageText._make, enumerate(page_texts(path, monotonic() + MAX_SECONDS / 2), 1))
            return
        data = head + file.read(MAX_FILE_BYTES)
    check_size(len(data))
    kind = kind_of(name, data)
    if kind == "text":
        yield PageText(None, decode(data))
    elif kind in ("eml", "msg", "mbox"):
        yield from (
            PageText(None, f"{one.subject}\n{one.cover_note}\n{one.text}")
            for one in extract(name, data, "UTC")
        )
    elif kind in ("other document", "zip") and is_workbook(data):
        yield from (
            PageText(None, " | ".join(line.filled)) for sheet in read_workbook(data) for line in sheet.lines
        )
    elif kind not in ("unknown", "other document", "tnef", "signed"):
        yield PageText(None, read_document(kind, data).text)


def _serve() -> None:
    suffix, path = sys.argv[1:]
    limit_this_process(MAX_SECONDS, MAX_MEMORY_BYTES)
    pages, room = list[PageText](), MOST_CHARACTERS
    reply: list[PageText] | str = pages
    try:
        for number, text in _pages(f"file{suffix}", Path(path)):
            pages.append(PageText(number, text[:room].encode(errors="replace").decode()))
            if (room := room - len(text)) <= 0:
                break
    except InputError as error:
        reply = str(error)
    except OSError as error:
        reply = str(error.strerror)
    sys.stdout.buffer.write(_REPLY.dump_json(reply))
