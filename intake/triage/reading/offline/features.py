"""What the tagger is told about each word, besides its meaning: its shape, and what the office knows."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from zlib import crc32

from intake.triage.reading.dates.periods import Period
from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import is_place
from intake.triage.reading.offline.mentions import Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary

# Features are hashed, so that a new one needs no table. Slot 0 is padding.
SLOTS = 4096
_WORD_LISTS = (
    *("determiners", "prepositions", "grammar", "filler", "any_record", "loose_record", "offices", "roles"),
    *("outsiders", "titles", "given_names", "companies", "any_place", "regions", "bodies", "streets"),
    *("times", "software"),
)


def features_of(sheet: Sheet, periods: list[Period], vocabulary: Vocabulary) -> list[list[int]]:
    """The sheet has the office's own names marked, and nothing else."""
    dated = {index: one for one in periods for index in sheet.indexes(one.start, one.end)}
    found = [
        [*_written(sheet, index), *_known(sheet, index, vocabulary), *_dated(dated.get(index))]
        for index in range(len(sheet.words))
    ]
    for length in (1, 2, 3):
        for start in range(len(sheet.words) - length + 1):
            phrase = tuple(sheet.forms[start : start + length])
            for name, phrases in (("record", vocabulary.record_words), ("holding", vocabulary.holdings)):
                for features in found[start : start + length] if phrase in phrases else ():
                    features.append(f"{name} of {length}")
    return [[_slot(feature) for feature in features] for features in found]


def _written(sheet: Sheet, index: int) -> Iterator[str]:
    word, words = sheet.words[index], sheet.words
    before = sheet.text[words[index - 1].end if index else 0 : word.start]
    after = sheet.text[word.end : words[index + 1].start if index + 1 < len(words) else None]
    yield f"before {_gap(before) if index else 'start'}"
    yield f"after {_gap(after) if index + 1 < len(words) else 'end'}"
    yield from (f"before has {mark}" for mark in set(before) - {" "})
    yield from (f"after has {mark}" for mark in set(after) - {" "})
    yield f"shape {_shape(word.text)}"
    yield f"shape {_shape(word.text)} in {_casing(sheet, index)}"
    yield f"length {min(len(word.text), 9)} {word.text.isalpha()}"
    if word.possessive:
        yield "possessive"


def _casing(sheet: Sheet, index: int) -> str:
    """A capital says little where the words around have one too."""
    near = [word.text for word in sheet.words[max(0, index - 8) : index + 9] if word.text.isalpha()]
    long = [text for text in near if len(text) > 3]
    if not any(text.islower() for text in long):
        return "capitals" if all(text.isupper() for text in near) else "title"
    return "lower" if all(text.islower() for text in near) else "prose"


def _known(sheet: Sheet, index: int, vocabulary: Vocabulary) -> Iterator[str]:
    form, mark = sheet.forms[index], sheet.marks[index]
    if mark:
        yield f"named {mark.field}"
        yield f"named {mark.field} {mark.how} {mark.start == sheet.words[index].start}"
    yield from _lists_with().get(form, ())
    if form in listed("determiners", "prepositions", "grammar"):
        yield f"word {form}"
        return
    known = {
        "place": is_place(form),
        "english": vocabulary.speller.is_english(form),
        "own": form in vocabulary.own_words,
        "staff": form in vocabulary.staff_nouns,
        "in a matter": form in vocabulary.gazetteer.postings,
        "in a name": form in vocabulary.name_words,
        "in an office's name": form in vocabulary.custodian_names,
        "in a topic": vocabulary.topics.says(form),
        "like a topic": vocabulary.topics.knows(form),
        "like an office": vocabulary.custodians.knows(form),
        "like a record": vocabulary.record_types.knows(form),
        "like a holding": vocabulary.bodies.knows(form),
        "in a holding": vocabulary.bodies.says(form),
    }
    yield from (name for name, true in known.items() if true)
    if form in listed("filler", "any_record"):
        yield f"word {form}"


def _dated(period: Period | None) -> Iterator[str]:
    if period:
        yield "period"
        yield f"period {period.problem} {period.bare} {period.is_one_day} {period.vague}"


@cache
def _lists_with() -> dict[str, list[str]]:
    return {form: [name for name in _WORD_LISTS if form in listed(name)] for form in listed(*_WORD_LISTS)}


def _gap(between: str) -> str:
    return re.sub(r"(?s)(.)\1{2,}", r"\1\1", between)[:4]


@lru_cache(maxsize=8192)
def _shape(text: str) -> str:
    kinds = "".join("9" if one.isdigit() else "A" if one.isupper() else "a" for one in text if one.isalnum())
    return re.sub(r"(.)\1+", r"\1\1", kinds)[:5]


@lru_cache(maxsize=8192)
def _slot(feature: str) -> int:
    return crc32(feature.encode(errors="replace")) % (SLOTS - 1) + 1
