"""What a legal outcome amounts to. An office names its own outcomes, and says what each means."""

import re
from enum import StrEnum
from functools import lru_cache


class Meaning(StrEnum):
    IN_FULL = "released_in_full"
    IN_PART = "released_in_part"
    WITHHELD = "withheld_in_full"
    NO_RECORDS = "no_records_located"
    OTHER = "other"


_NOTHING = re.compile(
    r"\b(no (\w+ )?(records?|documents?|information)|(not|none|nothing) (held|found|located|exist)|nil)\b"
)
_PARTLY = re.compile(r"\b(part(ial|ially|ly)?\b|redact)")
_NOT_GIVEN = re.compile(r"\b(not?|nothing|non) (releas|disclos|grant|provid)")
_KEPT = re.compile(r"\b(withh|deni|deny|refus|exempt|reject|declin)")
_GIVEN = re.compile(r"\b(releas|disclos|grant|provid|produc|suppli|fulfil|success)")


@lru_cache(maxsize=1024)
def guess_meaning(outcome: str) -> Meaning:
    """From its words, to offer to an office that has not said."""
    words = _words(outcome)
    if _PARTLY.search(words):
        return Meaning.IN_PART
    if _NOTHING.search(words):
        return Meaning.NO_RECORDS
    if _NOT_GIVEN.search(words):
        return Meaning.WITHHELD
    if _KEPT.search(words):
        return Meaning.IN_PART if _GIVEN.search(words) else Meaning.WITHHELD
    return Meaning.IN_FULL if _GIVEN.search(words) else Meaning.OTHER


def speaks_of_refusal(outcome: str) -> bool:
    return bool(_KEPT.search(_words(outcome)) or _NOT_GIVEN.search(_words(outcome)))


def _words(outcome: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", outcome.casefold()))
