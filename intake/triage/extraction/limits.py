"""The bounds on a file. docs/request-files.md states each."""

from collections.abc import Iterator
from contextlib import contextmanager

from directive.validation import InputError
from intake.triage.submission import MAX_REQUEST_CHARACTERS

MEGABYTE = 2**20
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_MARKUP_BYTES = 30 * MEGABYTE
MAX_NESTED_MESSAGES = 5
MAX_NESTED_PARTS = 30
MAX_PARTS = 1000
MAX_MESSAGES = 5000
MAX_PAGES = 1000
MAX_OCR_PAGES = 20
OCR_SECONDS = 60
MAX_SECONDS = 120
MAX_MEMORY_BYTES = 2048 * MEGABYTE


class LimitError(InputError):
    """The file is past a bound, which is not the same as being damaged."""


@contextmanager
def damage_refused(kind: str) -> Iterator[None]:
    """The parsers raise a dozen kinds of error on a damaged file, and may quote its text in them."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except RecursionError:
        raise InputError(f"this {kind} file is nested too deeply to read") from None
    except Exception as error:
        raise InputError(f"this {kind} file is damaged or incomplete; ask for another copy") from error


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"the file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise LimitError(f"too many {things}; the limit is {limit:,}")


def check_length(characters: int) -> None:
    check_count(characters, MAX_REQUEST_CHARACTERS, "characters")


def check_markup(size: int) -> None:
    if size > MAX_MARKUP_BYTES:
        raise LimitError(f"the document unpacks to more than the limit of {MAX_MARKUP_BYTES // MEGABYTE} MB")
