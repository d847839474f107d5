"""Numbers in figures or in words."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_FIRSTS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth"
_TENTHS = (
    "tenth|eleventh|twelfth|thirteenth|fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth"
    "|twentieth"
)
_VALUES = {
    **{word: value for value, word in enumerate(f"{_UNITS}|{_TEENS}".split("|"), 1)},
    **{word: value for value, word in enumerate(f"{_FIRSTS}|{_TENTHS}".split("|"), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)},
    "thirtieth": 30,
}
_TO_99 = rf"(?:(?:{_TENS})(?:[ -](?:{_UNITS}))?|{_TEENS}|{_UNITS})\b"

COUNT = rf"(?:\d{{1,4}}|{_TO_99})"
ORDINAL = rf"(?:(?:(?:twenty|thirty)[ -])?(?:{_FIRSTS})|{_TENTHS}|thirtieth)\b"
SPOKEN_YEAR = (
    rf"(?:two thousand(?: and)? {_TO_99}|(?:nineteen|twenty)[ -](?=oh |{_TEENS}|{_TENS})(?:oh )?{_TO_99})"
)


def number(written: str) -> int:
    """The value of a match of one of this module's patterns."""
    if digits := re.match(r"\d+", written):
        return int(digits[0])
    words = re.findall(r"[a-z]+", written)
    if re.fullmatch(SPOKEN_YEAR, written):
        return (1900 if words[0] == "nineteen" else 2000) + sum(_VALUES.get(word, 0) for word in words[1:])
    return sum(_VALUES[word] for word in words)
