"""The requester's own words for what no vocabulary lists: a company, a report number, a person, a term."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

_RUNS = re.compile(r"\d+|[^\W\d_]+")
# With fewer letters and digits than this, two sites may well use the same identifier.
SHORTEST_UNIQUE_IDENTIFIER = 6


def fold(written: str) -> str:
    """Its runs of letters and of digits, case aside. Two names are equal when these are."""
    return " ".join(_RUNS.findall(unicodedata.normalize("NFKC", written).casefold()))


@dataclass(frozen=True, order=True, slots=True)
class Name:
    """Compared by `key`, and shown as it was written."""

    key: str
    written: str = field(compare=False)

    @classmethod
    def of(cls, written: str) -> "Name":
        return cls(fold(written), written)

    def __str__(self) -> str:
        return self.written

    @property
    def is_short(self) -> bool:
        return len(self.key.replace(" ", "")) < SHORTEST_UNIQUE_IDENTIFIER


def names(written: Iterable[str]) -> frozenset[Name]:
    """Of two that are equal, the first spelling is kept."""
    return frozenset(map(Name.of, written))


def as_written(some: Iterable[Name]) -> list[str]:
    return [name.written for name in sorted(some)]
