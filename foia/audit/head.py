"""The newest event's number and hash, kept outside the database so that cutting off the end shows."""

import os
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
        # A head that is gone, or that the database no longer holds, is evidence of a cut and stays so.
        follows = kept.number < event.number and is_in_chain(kept) if kept else event.number == 1
        if follows:
            replace(Head(event.number, event.hash))


def replace(head: Head | None) -> None:
    draft = path().with_suffix(".new")
    with draft.open("w") as file:
        file.write(f"{head.number} {head.hash}\n" if head else "")
        file.flush()
        os.fsync(file.fileno())  # A power cut must not leave an empty head, which nothing would mend.
    draft.replace(path())


def is_in_chain(head: Head) -> bool:
    return Event.objects.filter(number=head.number, hash=head.hash).exists()
