"""Names that are safe to store, to unzip anywhere, and to show to a later requester."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import PurePosixPath

from intake.casework.cases.models import Case
from intake.triage.extraction.names import not_a_device, plain_name

MOST_BYTES = 180
_WORD = re.compile(r"[^\W_]+")

# In "May 2025" or "4 June", the word is a month, whatever the requester is called.
_MONTH = "(?:jan|march|april|may|june|august)"
_DATE = re.compile(rf"{_MONTH}[\W_]*\d|\d[\W_]*{_MONTH}", re.IGNORECASE)


class UniqueNames:
    """Different files get different names, even on a disk that ignores case."""

    def __init__(self, taken: Mapping[str, str]) -> None:
        """`taken` gives the checksum of each name that is already in use."""
        self._checksums = {name.casefold(): checksum for name, checksum in taken.items()}
        self._last_numbers: dict[str, int] = {}

    def claim(self, wanted: str, checksum: str) -> str:
        (stem, suffix), name = split(wanted), wanted
        while self._checksums.setdefault(name.casefold(), checksum) != checksum:
            number = self._last_numbers[wanted] = self._last_numbers.get(wanted, 1) + 1
            name = f"{stem} ({number}){suffix}"
        return name


def safe_name(given: str) -> str:
    stem, suffix = split(plain_name(given))
    return not_a_device((stem.encode()[:MOST_BYTES].decode(errors="ignore") or "file") + suffix)


def public_name(name: str, case: Case) -> str:
    """A proposal without the requester's name, address or organisation, as it may go to others later."""
    stem, suffix = split(name)
    person = _WORD.findall(unicodedata.normalize("NFC", case.requester_name))
    phrases = [
        _WORD.findall(case.requester_email),
        _WORD.findall(unicodedata.normalize("NFC", case.requester_org)),
        person,
        person[::-1],
        *([word] for word in person if len(word) > 2),
    ]
    patterns = (r"[\W_]*".join(map(re.escape, words)) for words in phrases if words)
    if not (named := "|".join(patterns)):
        return name
    dates = [found.span() for found in _DATE.finditer(stem)]

    def instead_of(found: re.Match[str]) -> str:
        is_date = any(start <= found.start() and found.end(1) <= end for start, end in dates)
        return found[0] if is_date else ""

    plain = re.sub(rf"(?<![^\W\d_])({named})(?:['’]s)?(?![^\W\d_])[\s_,.-]*", instead_of, stem, flags=re.I)
    return name if plain == stem else safe_name((plain.strip(" _,.-") or "file") + suffix)


def split(name: str) -> tuple[str, str]:
    """The stem, and an ending such as ".pdf"."""
    suffix = PurePosixPath(name).suffix
    return (name.removesuffix(suffix), suffix) if len(suffix) <= 12 else (name, "")
