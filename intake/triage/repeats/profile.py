"""What is compared of a request: its words, names, identifiers and periods."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import pairwise

from directive.engine.days import Window, join
from directive.engine.policy import Policy
from intake.triage.reading.cleaning import clean
from intake.triage.reading.dates.periods import Period, combine, find_periods
from intake.triage.reading.dates.points import Calendar
from intake.triage.repeats.terms import (
    LONGEST_TERM,
    SERIAL_DIGITS,
    PlacedTerm,
    code_of,
    codes_in,
    is_identifier,
    term_of,
    words_in,
)

MOST_CHARACTERS = 4000

_BOILERPLATE_WORDS = """
    request requester copy record document documentation file information material provide send share seek
    need want like ask obtain access look receive produce furnish release disclose available possible thank
    dear sir madam hello hi sincerely regards kindly hereby respectfully pursuant foia foi foil freedom act
    public law relate regard pertain concern reference associate involve connection include limit limited
    follow following electronic format pdf full complete entire date dated period time range present other
    such etc either both per via within through upon out us only may must shall number no occur made make
    able know see get well specific specifically responsive relevant attach below above
    excel inc llc ltd corp co www http https com gov org
"""
_BOILERPLATE = frozenset(map(term_of, _BOILERPLATE_WORDS.split()))
_NOT_A_RECORD = re.compile(
    r"\(?\b\d{3}\)?[ .-]\d{3}[.-]\d{4}\b|\b\d+ ?(?:U\.? ?S\.? ?C|C\.? ?F\.? ?R)\b\D{0,12}[\d.]+|§+ ?[\d.-]+"
    r"|\$ ?[\d,.]+|\S+@\S+|(?<=\b[A-Z]{2} )(?<!ID )\d{5}(?:-\d{4})?\b|\b\d\d?:\d\d\b"
)
_WITHIN_A_NAME = re.compile(r" (?:[A-Z]\.? )?")
_COMPASS = r"(?:[nsew]|[ns][ew]|north|south|east|west)\.? "
_STREET = (
    r"(?:st|street|ave?|avenue|rd|road|dr|drive|ln|lane|blvd|boulevard|ct|court|pl|place|way|ter|terrace"
    r"|cres|crescent|cir|circle|hwy|highway|pkwy|parkway|trail|trl|square|sq)\b"
)
_ADDRESSES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?P<number>\d{{1,6}}[a-z]?),? (?:{_COMPASS})?(?P<street>[^\W_]+)(?: [a-z]+)?? {_STREET}",
        # People often leave the kind of street out.
        rf"\b(?P<number>\d{{2,6}}) {_COMPASS}(?P<street>[^\W_]{{3,}})",
        r"(?:(?<=\bat )|(?<=\bfor )|^)(?P<number>(?!19\d\d|20\d\d)\d{3,5}) (?P<street>(?-i:[A-Z])[a-z]{2,})",
    )
]
# A portal's receipt in brackets, or the requester's own number.
_OWN_NUMBER = re.compile(
    r"(?:\.(?:gov|com|org)|\b(?:claim|policy|tracking|transaction|confirmation"
    r"|(?:our|my) (?:file|ref|reference|matter)))"
    r"(?:\W{1,3}(?:no|number|id|reference))?\W{0,4}$",
    re.IGNORECASE,
)


class TermKind(StrEnum):
    WORD = "w"
    NAME = "n"
    IDENTIFIER = "i"
    ADDRESS = "a"
    # The request's own reference, or the requester's. It counts when it is shared, and not when it differs.
    REFERENCE = "r"
    DAY = "d"


@dataclass(frozen=True, slots=True)
class TextProfile:
    """The terms are in the order of the text. They are packed, since a whole log's are held at once."""

    text: str
    terms: tuple[str, ...]
    # A letter of Kind for each term.
    kinds: str
    # A start and an end in `text` for each term.
    offsets: "array[int]"
    periods: tuple[Window, ...]
    reference: str

    def kind_of(self) -> dict[str, str]:
        """Each distinct term. A word that is once written as a name is a name."""
        found: dict[str, str] = {}
        for term, kind in zip(self.terms, self.kinds, strict=True):
            if found.get(term, TermKind.WORD) == TermKind.WORD:
                found[term] = kind
        return found

    def written(self, places: range) -> str:
        """The words from the first of these terms to the last."""
        return self.text[self.offsets[2 * places[0]] : self.offsets[2 * places[-1] + 1]]

    def as_written(self, term: str) -> str:
        place = self.terms.index(term)
        return self.written(range(place, place + 1)) or self.reference

    def neighbours(self) -> dict[int, tuple[str, str]]:
        """Each two terms with only a space or an initial between them, by the place of the second."""
        pairs = enumerate(pairwise(self.terms), 1)
        return {place: both for place, both in pairs if _WITHIN_A_NAME.fullmatch(self.before(place))}

    def two_word_names(self) -> list[tuple[str, str]]:
        names = {
            at: both
            for at, both in self.neighbours().items()
            if self.kinds[at - 1 : at + 1] == TermKind.NAME * 2
        }
        return [both for at, both in names.items() if at - 1 not in names and at + 1 not in names]

    def before(self, place: int) -> str:
        """What stands between a term and the one before it."""
        return self.text[self.offsets[2 * place - 1] : self.offsets[2 * place]]


def profile_of(text: str, received: date, policy: Policy, *references: str) -> TextProfile:
    """`references` are the request's own, by which a later one may quote it."""
    text = " ".join(clean(text[:MOST_CHARACTERS]).text.split())
    addresses = _addresses(text)
    periods = [
        period
        for period in combine(find_periods(text, Calendar(received, policy)))
        if period.windows and not any(one.start() <= period.start < one.end() for one in addresses)
    ]
    found = sorted(_tokens(text, addresses, periods), key=lambda pair: pair[0].start)
    own = [code for code in map(code_of, references) if code.isdecimal() and len(code) >= SERIAL_DIGITS]
    found += [(PlacedTerm(code, 0, 0), TermKind.REFERENCE) for code in own]
    return TextProfile(
        text,
        tuple(token.term for token, _ in found),
        "".join(kind for _, kind in found),
        array("I", [offset for token, _ in found for offset in token[1:]]),
        tuple(join(window for period in periods for window in _windows(period, received))),
        references[0] if references else "",
    )


def _addresses(text: str) -> list[re.Match[str]]:
    found = (match for pattern in _ADDRESSES for match in pattern.finditer(text))
    return [match for match in found if (street := term_of(match["street"])) and street not in _BOILERPLATE]


def _windows(period: Period, received: date) -> Iterator[Window]:
    for first, last in period.windows:
        first, last = first or date.min, last or received
        if first <= last:
            yield Window(first, last)


def _tokens(
    text: str, addresses: list[re.Match[str]], periods: list[Period]
) -> Iterator[tuple[PlacedTerm, TermKind]]:
    """Each stretch of the text counts once, as the first of these that claims it."""
    taken = bytearray(len(text))

    def claim(start: int, end: int) -> bool:
        is_free = not any(taken[start:end])
        if is_free:
            taken[start:end] = b"\1" * (end - start)
        return is_free

    for period in periods:
        if claim(period.start, period.end) and period.is_one_day:
            yield (
                PlacedTerm(f"d{period.windows[0][0]}".replace("-", ""), period.start, period.end),
                TermKind.DAY,
            )
    for match in _NOT_A_RECORD.finditer(text):
        claim(*match.span())
    for match in addresses:
        if claim(*match.span()):
            street = term_of(match["street"])
            yield (
                PlacedTerm(f"{match['number'].lower()}{street}"[:LONGEST_TERM], *match.span()),
                TermKind.ADDRESS,
            )
            yield PlacedTerm(street, *match.span()), TermKind.NAME
    for token in codes_in(text):
        if claim(token.start, token.end) and (kind := _kind_of_code(text, token)):
            yield token, kind
    for token in words_in(text):
        if not taken[token.start] and len(token.term) > 1 and token.term not in _BOILERPLATE:
            yield token, TermKind.NAME if _is_name(text, token) else TermKind.WORD


def _kind_of_code(text: str, token: PlacedTerm) -> TermKind | None:
    if _OWN_NUMBER.search(text[max(token.start - 30, 0) : token.start]):
        return TermKind.REFERENCE
    is_decimal = re.fullmatch(r"\d+\.\d+", text[token.start : token.end])
    if is_identifier(token.term) and not is_decimal:
        return TermKind.IDENTIFIER
    is_bullet = len(token.term) == 1 or (len(token.term) == 2 and text[token.end : token.end + 1] in ".)")
    return None if is_bullet else TermKind.NAME


def _is_name(text: str, token: PlacedTerm) -> bool:
    written = text[token.start : token.end]
    opens_sentence = text[max(token.start - 2, 0) : token.start] in ("", ". ", "? ")
    opens_name = re.fullmatch(" [A-Z]", text[token.end : token.end + 2])
    return written.isupper() or (written[0].isupper() and bool(opens_name or not opens_sentence))
