"""What a legal outcome amounts to. An office names its own outcomes, so this goes by their words."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache


class Meaning(StrEnum):
    IN_FULL = "released_in_full"
    IN_PART = "released_in_part"
    WITHHELD = "withheld_in_full"
    NO_RECORDS = "no_records_located"


_NOTHING = re.compile(
    r"\b(no (\w+ )?(records?|documents?|information)|(not|none|nothing) (held|found|located|exist)|nil)\b"
)
_PARTLY = re.compile(r"\b(part(ial|ially|ly)?\b|redact)")
_NOT_GIVEN = re.compile(r"\b(not?|nothing|non) (releas|disclos|grant|provid)")
_KEPT = re.compile(r"\b(withh|deni|deny|refus|exempt|reject|declin)")
_GIVEN = re.compile(r"\b(releas|disclos|grant|provid|produc|suppli|fulfil|success)")


@lru_cache(maxsize=1024)
def meaning(outcome: str) -> Meaning | None:
    """None if its words do not say."""
    words = " ".join(re.findall(r"[^\W_]+", outcome.casefold()))
    if _PARTLY.search(words):
        return Meaning.IN_PART
    if _NOTHING.search(words):
        return Meaning.NO_RECORDS
    if _NOT_GIVEN.search(words):
        return Meaning.WITHHELD
    if _KEPT.search(words):
        return Meaning.IN_PART if _GIVEN.search(words) else Meaning.WITHHELD
    return Meaning.IN_FULL if _GIVEN.search(words) else None


def withholds(outcome: str) -> bool:
    return meaning(outcome) in (Meaning.IN_PART, Meaning.WITHHELD)


def name_for(meant: str, outcomes: Iterable[str]) -> str:
    """The one of an office's outcomes that has this meaning. Empty if none has, or several do."""
    alike = [outcome for outcome in outcomes if meaning(outcome) == meant]
    return str(meant) if meant in alike else alike[0] if len(alike) == 1 else ""
