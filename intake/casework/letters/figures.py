"""Find the dates, amounts, references and numbers in a letter, however each is written."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from dateutil.parser import parserinfo


@dataclass(frozen=True)
class LetterFigure:
    """Two figures are equal when they mean the same."""

    sort: str
    value: Hashable
    written: str = field(compare=False)
    # The three words before it, which say what it is the figure of.
    lead: tuple[str, ...] = field(compare=False)


_NAMES = parserinfo()
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
# From the fourth: "first", "second" and "third" are everyday words.
_ORDINALS = r"(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|twentie|thirtie)th"
_LARGE = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_CURRENCIES = {"dollar": "$", "usd": "$", "pound": "£", "gbp": "£", "euro": "€", "eur": "€"}

_WORD = rf"(?:{'|'.join([*_SMALL, *_LARGE])})\b"
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_NUMBER = rf"(?P<number>{_DIGITS}|\b{_WORD}(?:(?:[ -]|(?<=hundred) and ){_WORD}){{0,8}})"
_MONTHS = "|".join(name for names in _NAMES.MONTHS for name in reversed(names))
_WEEKDAYS = "|".join(name for _, name in _NAMES.WEEKDAYS)
# "May" and "march" are months only with a capital.
_MONTH = rf"\b(?P<month>(?=(?-i:[A-Z]))(?:{_MONTHS}))\b\.?"
_DAY = r"\b(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,?\s+(?P<year>\d{4})\b)"
_WEEKDAY = rf"(?:\b(?P<weekday>{_WEEKDAYS}),?\s+(?:the\s+)?)?"
_TIME = "minute|hour|day|week|fortnight|month|year"
_SPAN = rf"[\s-]+(?:(?P<counting>working|business|calendar)[\s-]+)?(?P<unit>{_TIME})s?\b"
_MONEY_WORD = r"(?P<currency>(?:dollar|pound|euro|cent)s?|pence|USD|GBP|EUR)\b"
# "One" is seldom a count unless something countable follows.
_PRONOUN = rf"one\b(?!\s+(?:page|hour|file|{_WORD}))"

Meaning = Callable[[re.Match[str], str], Hashable]


def _number(found: re.Match[str], order: str = "") -> Decimal:
    written = found["number"].lower()
    if not written[0].isalpha():
        return Decimal(written.replace(",", ""))
    total = group = 0
    for word in re.findall(_WORD, written):
        if word in _SMALL:
            group += _SMALL[word]
        elif _LARGE[word] < 1000:
            group = (group or 1) * _LARGE[word]
        else:
            total, group = total + (group or 1) * _LARGE[word], 0
    return Decimal(total + group if written not in ("a", "an") else 1)


def _date(found: re.Match[str], order: str) -> Hashable:
    parts = found.groupdict()
    month, day = parts.get("month") or "", parts.get("day")
    if parts.get("first"):
        month, day = (parts["first"], parts["second"])[:: 1 if order == "MDY" else -1]
    when = (int(parts.get("year") or 0), _NAMES.month(month) or int(month), int(day or 0))
    weekday = parts.get("weekday")
    return when if not weekday or _falls_on(when, weekday) else (*when, weekday.lower())


def _falls_on(when: tuple[int, int, int], weekday: str) -> bool:
    try:
        return date(*when).weekday() == _NAMES.weekday(weekday)
    except ValueError:
        return False


def _amount(found: re.Match[str], order: str) -> Hashable:
    currency = found["currency"].lower().removesuffix("s")
    if currency in ("cent", "pence"):
        return "$" if currency == "cent" else "£", _number(found) / 100
    return _CURRENCIES.get(currency, currency), _number(found)


def _span(found: re.Match[str], order: str) -> Hashable:
    return (
        _number(found),
        (found["counting"] or "").lower().replace("business", "working"),
        found["unit"].lower(),
    )


def _as_written(found: re.Match[str], order: str) -> Hashable:
    return found[0].casefold()


# In order: what one pattern has taken, a later one does not see.
_PATTERNS: tuple[tuple[str, str, Meaning], ...] = (
    ("reference", r"(?:https?://|\bwww\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@[\w.-]*\w", _as_written),
    ("date", rf"{_WEEKDAY}(?<![\w-])(?P<year>\d{{4}})-(?P<month>\d\d)-(?P<day>\d\d)(?![\w-])", _date),
    ("date", rf"{_WEEKDAY}(?<![\w/-])(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d{{4}})\b", _date),
    ("date", rf"{_WEEKDAY}{_MONTH}\s+(?:the\s+)?{_DAY}{_YEAR}", _date),
    ("date", rf"{_WEEKDAY}(?<![.$£€-]){_DAY}\s+(?:of\s+)?{_MONTH}{_YEAR}?", _date),
    ("date", rf"{_WEEKDAY}{_MONTH}\s+(?:the\s+)?{_DAY}", _date),
    ("date", rf"{_MONTH}{_YEAR}", _date),
    ("date", rf"(?:(?<=[a-z] )|(?!May\b)){_MONTH}", _date),
    ("date", rf"\b(?:{_WEEKDAYS}|tomorrow|yesterday|next\s+(?:week|month|year))\b", _as_written),
    ("amount", rf"(?P<currency>(?:(?<!\S)-)?[$£€]|\b(?:USD|GBP|EUR))\s?{_NUMBER}(?!\w)", _amount),
    ("amount", rf"(?<![\w.,]){_NUMBER}\s{_MONEY_WORD}", _amount),
    ("period", rf"(?<![\w.,-]){_NUMBER}{_SPAN}", _span),
    # "An hour" is how a rate is said.
    ("period", rf"\b(?P<number>a){_SPAN}", _span),
    ("number", rf"\b(?:{_ORDINALS})\b", _as_written),
    ("number", rf"(?<![\w./(-])\(?(?!{_PRONOUN}){_NUMBER}(?![\w(]|[.,:/-]\w)", _number),
    ("reference", r"(?<![\w./-])(?=[\w./()-]{0,200}\d)\w(?:\w|[./:-](?=\w)|\)?\(\w{1,4}\))*", _as_written),
    ("reference", r"\d+", _as_written),
)
_COMPILED = [(sort, re.compile(pattern, re.IGNORECASE), meaning) for sort, pattern, meaning in _PATTERNS]
_SAID_TWICE = re.compile(rf"{_NUMBER} \((?P<again>\d+)\)", re.IGNORECASE)
# The hyphen in a range of years, and the stop in "s.31", are not part of a reference.
_JOINS = re.compile(r"(?<=(?<![\w/-])(?:19|20)\d\d)-(?=(?:19|20)\d\d(?![\w/-]))|(?<=\b[sp])\.(?=\d)")
_LIST_MARKER = re.compile(r"^[ \t]*\d[.)](?= \S)", re.MULTILINE)


def normalised(text: str) -> str:
    """With look-alike digits, hyphens and quotes made plain, and invisible characters gone."""
    visible = (one for one in unicodedata.normalize("NFKC", text) if unicodedata.category(one) != "Cf")
    return "".join(visible).translate(str.maketrans("‐‑‒−‘’“”", "----''\"\""))


def figures_in(text: str, date_order: str) -> Iterator[LetterFigure]:
    text = _JOINS.sub(" ", _LIST_MARKER.sub("-", normalised(text)))
    rest = text = _SAID_TWICE.sub(_once, text)
    for sort, pattern, meaning in _COMPILED:
        for found in pattern.finditer(rest):
            lead = re.findall(r"\w+", text[max(0, found.start() - 60) : found.start()].casefold())[-3:]
            yield LetterFigure(sort, meaning(found, date_order), found[0].rstrip("."), tuple(lead))
        rest = pattern.sub(lambda found: "|" * len(found[0]), rest)


def _once(found: re.Match[str]) -> str:
    """Lawyers write "ten (10) days"."""
    is_repeat = found["number"][0].isalpha() and _number(found) == Decimal(found["again"])
    return found["again"] if is_repeat else found[0]
