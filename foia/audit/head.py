"""The newest event's number and hash, kept outside the database so that cutting off the end shows."""

from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock

from foia.audit.models import Event


class Head(NamedTuple):
    number: int
    hash: str


def path() -> Path:
    return Path(settings.DATA_DIR, "audit-head")


def read() -> Head | None:
    try:
        number, digest = path().read_text().split()
        return Head(int(number), digest)
    except (FileNotFoundError, ValueError):
        return None


def advance(event: Event) -> None:
    with FileLock(path().with_suffix(".lock")):
        kept = read()
        # A head that the database no longer holds is the evidence of a cut, so it is never replaced.
        if kept and (kept.number >= event.number or not is_in_chain(kept)):
            return
        replace(Head(event.number, event.hash))


def replace(head: Head | None) -> None:
    draft = path().with_suffix(".new")
    draft.write_text(f"{head.number} {head.hash}\n" if head else "")
    draft.replace(path())


def is_in_chain(head: Head) -> bool:
    return Event.objects.filter(number=head.number, hash=head.hash).exists()
