"""The terms under which a text is indexed, compared and highlighted: stems and identifiers.

They are cut here and not by a database, so that SQLite, PostgreSQL and `foia repeats` find the same things.
A term holds only letters and digits, so nothing that is typed reaches either query language.
"""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from directive.engine.names import SHORTEST_UNIQUE_IDENTIFIER
from intake.triage.reading.cleaning import clean
from intake.triage.reading.result import Span
from intake.triage.reading.words import form_of, root

LONGEST_TERM = 40
# A number with this many digits is the same number whatever letters are written before it.
SERIAL_DIGITS = 5

_STOP_WORDS = """
    a about after all also am an and any anything are as at be been before being between but by can could did
    do does during each for from had has have he her his how i if in into is it its me my no not of on or our
    over please she should since so some than that the their them then there these they this those to too
    under up was we were what when where whether which while who whom why will with would you your
"""
_STOPPED = frozenset(map(form_of, _STOP_WORDS.split()))
_WORD = re.compile(r"[^\W_]+(?:'[^\W\d_]+)*")
_YEAR = r"(?:19|20)\d\d"
_PIECE = r"[A-Za-z]{0,8}\d[A-Za-z\d]*"
_CODE = re.compile(rf"(?<![^\W_])(?:[A-Za-z]{{1,8}}-){{0,3}}{_PIECE}(?:[-.]{_PIECE}|-[A-Z]{{1,4}}(?=-\d))*")


class PlacedTerm(NamedTuple):
    term: str
    start: int
    end: int


def words_in(text: str) -> Iterator[PlacedTerm]:
    """The words and bare numbers of clean text, without the stop words."""
    for match in _WORD.finditer(text):
        if term := term_of(match[0]):
            yield PlacedTerm(term, *match.span())


def codes_in(text: str) -> Iterator[PlacedTerm]:
    """Whatever has a digit in clean text, taken whole across its hyphens."""
    for match in _CODE.finditer(text):
        yield PlacedTerm(code_of(match[0]), *match.span())


@lru_cache(maxsize=65536)
def term_of(word: str) -> str:
    """Empty for a stop word."""
    form = form_of(word[:LONGEST_TERM])
    return "" if form in _STOPPED else sys.intern(root(form)[:LONGEST_TERM])


def code_of(written: str) -> str:
    """One term for the ways in which people write one number: CR-2023-04512, 23-04512 and 2304512."""
    runs = re.findall(r"[0-9]+", written)
    if sum(map(len, runs)) < SERIAL_DIGITS:
        return re.sub(r"[^a-z0-9]", "", written.lower())[:LONGEST_TERM]
    if len(runs) > 1 and re.fullmatch(_YEAR, runs[0]):
        runs[0] = runs[0][2:]
    return "".join(runs).lstrip("0").zfill(SERIAL_DIGITS)[:LONGEST_TERM]


def is_identifier(code: str) -> bool:
    """Whether it is long enough to be one record's number, and not a form's, a unit's or a quantity."""
    digits = re.sub(r"\D", "", code)
    is_serial = len(digits) == 4 and not re.fullmatch(_YEAR, digits)
    return len(digits) >= SERIAL_DIGITS or (is_serial and len(code) >= SHORTEST_UNIQUE_IDENTIFIER)


def of_one_series(one: str, other: str) -> bool:
    """Of two ways of writing one code: BP-24-0041 is not FD-24-0041, though 24-0041 may be either."""
    short, long = sorted((re.sub(r"\d.*|[^a-z]", "", written.lower()) for written in (one, other)), key=len)
    return short in long


def terms_in(*texts: str) -> dict[str, str]:
    """Each term once, in order of appearance, with a word that has it."""
    found: dict[str, str] = {}
    for text in (clean(text).text for text in texts):
        for term, start, end in words_in(text):
            found.setdefault(term, form_of(text[start:end]))
    return found


def occurrences(text: str, wanted: frozenset[str]) -> list[Span]:
    cleaned = clean(text)
    return [cleaned.original(start, end) for term, start, end in words_in(cleaned.text) if term in wanted]
