"""Plain text to read, and the way back to the original's offsets."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache

from intake.triage.reading.result import Span

_UNUSUAL = re.compile(r"[ \t\xa0]{0,80}(?:(\r?\n|—|―)[ \t\xa0]*)|[ \t\xa0]{2,}|[^\n -~]")
_PLAIN = {
    **dict.fromkeys(("\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"), "\n"),
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―", " - "),
    **dict.fromkeys("•◦▪▫‣●○■□·➢\uf0b7\uf0a7", "*"),
    **dict.fromkeys("\u115f\u1160\u3164\uffa0", ""),
    "\t": " ",
    "⁄": "/",
    "→": "-",
}


@dataclass(frozen=True)
class Cleaned:
    text: str
    # For each replacement that changed the length: its start and end here, and in the original.
    _shifts: tuple[tuple[int, int, int, int], ...] = ()

    def original(self, start: int, end: int) -> Span:
        """Where a stretch of the clean text stands in the original."""
        first = self._source(start)[0]
        return Span(first, self._source(end - 1)[1] if end > start else first)

    def _source(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._shifts, offset, key=lambda shift: shift[0]) - 1
        _, end, source_start, source_end = self._shifts[index] if index >= 0 else (0, 0, 0, 0)
        if offset < end:
            return source_start, source_end
        return source_end + offset - end, source_end + offset - end + 1


def clean(text: str) -> Cleaned:
    """Fold accents, ligatures, quotes and dashes; drop invisible characters and spare spaces."""
    shifts: list[tuple[int, int, int, int]] = []

    def swap(match: re.Match[str]) -> str:
        plain = _plain(match[1] or match[0][0])
        if len(plain) != len(match[0]):
            start = match.start() + (shifts[-1][1] - shifts[-1][3] if shifts else 0)
            shifts.append((start, start + len(plain), *match.span()))
        return plain

    return Cleaned(_UNUSUAL.sub(swap, text), tuple(shifts))


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if (digit := unicodedata.decimal(character, None)) is not None:
        return str(digit)
    return "".join(
        _PLAIN.get(part, part)
        for part in unicodedata.normalize("NFKD", character)
        if unicodedata.category(part) not in ("Cc", "Cf", "Cs", "Mn", "Me")
    )
