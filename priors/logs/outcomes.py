"""Guess an outcome from an office's closing words.

A wrong "released" could cause a wrong re-release. So the four legal outcomes are guessed only when
the whole phrase is known and says how much was released: "Granted" and "Completed" are asked about.
"""

import re
from enum import StrEnum
from functools import lru_cache

from priors.logs.cells import plain_words


class Outcome(StrEnum):
    RELEASED_IN_FULL = "released_in_full"
    RELEASED_IN_PART = "released_in_part"
    WITHHELD_IN_FULL = "withheld_in_full"
    NO_RECORDS_LOCATED = "no_records_located"
    STILL_OPEN = "still_open"
    CLOSED_WITHOUT_SEARCH = "closed_without_search"
    UNKNOWN = "unknown"


_GIVEN = "(?:grant(?:ed)?|released?|disclosed|disclosure|provided|produced)"
_KEPT = "(?:denied|denial|withheld|exempt(?:ed)?|refused)"
_WHOLLY = "(?:in full|in whole|entirely|in (?:its |their )?entirety)"
_RECORDS = "(?:responsive )?(?:records?|documents?|information)"
_PARTLY = "(?:partial(?:ly)?|partly|part)"
_FRAME = re.compile(r"^(?:(?:closed|completed?|other reasons?|other|request|foia) )+| closed$")
_CLOSED = re.compile(
    r"\b(?:closed?|completed?|done|finished|fulfilled|resolved|successful|rejected|fermee?|terminee?)\b"
)

_WHOLE_PHRASES = {
    Outcome.RELEASED_IN_FULL: (
        f"(?:full|fully|total|all) (?:{_RECORDS} )?{_GIVEN}|(?:{_RECORDS} )?{_GIVEN} (?:{_WHOLLY}|full)"
        "|(?:communication|divulgation) (?:totale|complete|integrale)"
    ),
    Outcome.RELEASED_IN_PART: (
        f"{_PARTLY} {_GIVEN}(?: (?:and )?(?:{_PARTLY} )?{_KEPT})?"
        f"|(?:{_RECORDS} )?{_GIVEN} (?:{_KEPT} )?in part(?: (?:and )?{_KEPT} in part)?"
        f"|{_PARTLY} {_KEPT}|{_KEPT} in part|(?:{_RECORDS} )?{_GIVEN} with redactions?"
        "|(?:communication|divulgation) partielle|partially successful"
    ),
    Outcome.WITHHELD_IN_FULL: (
        f"(?:(?:full|fully|total|all) (?:{_RECORDS} )?{_KEPT}|(?:{_RECORDS} )?{_KEPT} {_WHOLLY})"
        "(?: based on exemptions?)?|all excluded|exception totale|nothing disclosed (?:exemption"
        "|exclusion|excluded)"
    ),
    Outcome.NO_RECORDS_LOCATED: (
        f"(?:(?:full )?{_KEPT} )?no (?:such )?{_RECORDS}(?: (?:were )?(?:found|located|exists?|responsive))?"
        f"|{_RECORDS} (?:do(?:es)? not exist|not (?:found|located))|aucun document(?: n existe)?|no docs"
        f"|(?:{_RECORDS} )?not held|no {_RECORDS} held"
    ),
    Outcome.STILL_OPEN: (
        "(?:still )?open(?:ed)?|new|active|pending(?: review| clarification| payment)?|received"
        "|submitted|assigned"
        "|assignment|perfected|(?:in )?process(?:ing)?|in progress|ongoing|on hold(?: .*)?|tolled"
        "|overdue|due soon"
        "|(?:in|under) review|(?:initial )?evaluation|awaiting .*|waiting(?: .*)?|acknowledged|searching"
        "|(?:fix|payment|clarification) (?:required|needed|requested)|paused|reopened"
        "|(?:documents|docs) added(?: .*)?|for docs sent|en cours|ouverte?|en attente"
    ),
}
_NO_SEARCH = re.compile(
    r"\b(?:withdrawn|withdrew|abandoned|abandonnee|retiree|discontinued|cancell?ed|duplicate|referred"
    r"|transferred|transferee|forwarded|redirected|misdirected|directed requester|wrong agency|fee related"
    r"|non ?payment|fees? not paid|not (?:an? )?(?:agency records?|reasonably described|proper)|improper"
    r"|referral(?:$| to)|unperfected|publicl?(?:al)?l?y available)\b"
)
_ALSO_SEARCHED = re.compile(rf"\b(?:{_GIVEN}|{_PARTLY}|no {_RECORDS}|not (?:withdrawn|referred|duplicate))\b")


def guess_outcome(closing_words: str) -> Outcome:
    return _guess(closing_words) if len(closing_words) <= 200 else Outcome.UNKNOWN


def phrase_key(closing_words: str) -> str:
    return " ".join(closing_words.casefold().split())


def says_closed(status: str) -> bool:
    return bool(_CLOSED.search(plain_words(status[:200])))


@lru_cache(maxsize=4096)
def _guess(closing_words: str) -> Outcome:
    if "?" in closing_words:
        return Outcome.UNKNOWN
    words = plain_words(closing_words)
    core = _FRAME.sub("", words)
    for outcome, phrase in _WHOLE_PHRASES.items():
        if re.fullmatch(phrase, core):
            return Outcome.UNKNOWN if outcome is Outcome.STILL_OPEN and says_closed(words) else outcome
    if _NO_SEARCH.search(words) and not _ALSO_SEARCHED.search(words):
        return Outcome.CLOSED_WITHOUT_SEARCH
    # A bilingual value counts when both of its halves say the same.
    halves = closing_words.split(" / ")
    if len(halves) == 2 and _guess(halves[0]) is _guess(halves[1]):
        return _guess(halves[0])
    return Outcome.UNKNOWN
