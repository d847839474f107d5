"""A clause's words, and what has been recognised among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from directive.engine.scope import AXES, Axis
from intake.triage.reading.dates.periods import Period
from intake.triage.reading.english import listed
from intake.triage.reading.patterns import closing
from intake.triage.reading.words import split_words

Field = Axis | Literal["period", "body", "limit", "noise"]
How = Literal["name", "spelling", "meaning", "date"]
# `reference` is "that site", `every` is "all offices", and `unplaced` is wording that fits no term.
State = Literal["", "unknown", "ambiguous", "reference", "every", "unplaced"]

# How far a value can be trusted. The caller asks below 0.5, and releases nothing again below 0.8.
CERTAIN = 1.0
LIKELY = 0.85
SHAKY = 0.65
UNSURE = 0.4

SMALL_WORDS = listed("determiners", "prepositions", "grammar")
EMPTY_WORDS = SMALL_WORDS | listed("filler", "any_record", "times", "software")

_ABOUT = closing(
    r"(about|on|regarding|concerning|re|over|involving|discuss\w+|mention\w*|concerns?|how|why|whether"
    r"|(relat|pertain|refer|regard|respect)\w* to|(deal\w+|do|connect\w+|associated) with|touching|around"
    r"|(subject|topic) (of|is)|(aris|stemm|result)ing from):?"
    r"( (?!(and|or|plus|from|by|that|held|kept|in|along|as|so|but|save|bar|minus|\d+)\b)"
    r"[\w'-]+){0,4} "
)
_LINKS = listed("prepositions") | {
    "and",
    "or",
    "plus",
    "but",
    "not",
    "no",
    "that",
    "which",
    "what",
    "save",
    "bar",
    "minus",
}
_PRONOUNS = listed("grammar") - {"and", "or", "also", "plus", "then", "just", "only", "other", "same"}
_LONGEST_NOUN_PHRASE = 6


@dataclass(frozen=True)
class Mention:
    """Offsets count from the clause's start. An empty key on an axis means that no one term is meant."""

    field: Field
    key: str
    start: int
    end: int
    how: How = "name"
    sure: float = CERTAIN
    state: State = ""
    candidates: tuple[str, ...] = ()
    period: Period | None = None
    excluded: bool = False

    @property
    def axis(self) -> Axis | None:
        return next((axis for axis in AXES if axis == self.field), None)


class Sheet:
    """The stages mark a sheet in turn. A word counts once, so each word has at most one mention."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = split_words(text)
        self.forms = [word.form for word in self.words]
        self.marks: list[Mention | None] = [None] * len(self.words)
        self._starts = [word.start for word in self.words]
        self._ends = [word.end for word in self.words]
        plain = [word for word in self.words if word.text.isalpha()]
        # In capitals, in title case or all in lower case, a capital says nothing.
        self.cased = any(word.text.islower() for word in plain) and not text.islower()

    @property
    def mentions(self) -> list[Mention]:
        return list(dict.fromkeys(mark for mark in self.marks if mark))

    def of(self, *fields: Field) -> list[Mention]:
        return [mention for mention in self.mentions if mention.field in fields]

    def indexes(self, start: int, end: int) -> range:
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))

    def span(self, run: range) -> tuple[int, int]:
        return self.words[run[0]].start, self.words[run[-1]].end

    def phrase(self, run: range) -> str:
        start, end = self.span(run)
        return self.text[start:end]

    def mention(
        self,
        field: Field,
        run: range,
        key: str = "",
        *,
        sure: float = CERTAIN,
        state: State = "",
        candidates: tuple[str, ...] = (),
    ) -> Mention:
        """A mention of some of these words that is not one of the office's own names."""
        return Mention(field, key, *self.span(run), "meaning", sure, state, candidates)

    def run_of(self, mention: Mention) -> range:
        return self.indexes(mention.start, mention.end)

    def mark(self, mention: Mention) -> None:
        """Whatever it overlaps is withdrawn."""
        run = self.indexes(mention.start, mention.end)
        for old in {self.marks[index] for index in run}:
            if old:
                self.withdraw(old)
        self.marks[run.start : run.stop] = [mention] * len(run)

    def withdraw(self, mention: Mention) -> None:
        for index in self.indexes(mention.start, mention.end):
            self.marks[index] = None

    def free(self, index: int) -> bool:
        return 0 <= index < len(self.words) and self.marks[index] is None

    def is_loose(self, index: int) -> bool:
        """Whether a word tells something, and nothing accounts for it yet."""
        return self.free(index) and self.forms[index] not in EMPTY_WORDS

    def is_plural(self, index: int) -> bool:
        written = self.words[index].text.lower().removesuffix("'s").removesuffix("'")
        return written.endswith("s") and not self.forms[index].endswith("s")

    def field_at(self, index: int) -> Field | None:
        mark = self.marks[index] if 0 <= index < len(self.words) else None
        return mark.field if mark else None

    def form(self, index: int) -> str:
        return self.forms[index] if 0 <= index < len(self.forms) else ""

    def gap(self, index: int) -> str:
        """What stands between a word and the one before it, spaces aside."""
        return self.text[self._ends[index - 1] if index else 0 : self._starts[index]].strip()

    def joined(self, index: int) -> bool:
        """Whether a word follows the one before it with no punctuation that parts them."""
        if not 0 < index < len(self.words):
            return False
        between = self.text[self._ends[index - 1] : self._starts[index]]
        return between in ("-", ".", ". ") or between.isspace()

    def lead(self, index: int, width: int = 70) -> str:
        """The text before a word, in lower case."""
        return self.text[max(0, self._starts[index] - width) : self._starts[index]].lower()

    def rest(self, index: int, width: int = 70) -> str:
        """The text after a word, in lower case."""
        return self.text[self._ends[index] : self._ends[index] + width].lower()

    def follows(self, index: int, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.search(self.lead(index)))

    def precedes(self, index: int, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self.rest(index)))

    def link(self, index: int) -> int:
        """The preposition or conjunction that brings in a word's noun phrase, or -1 if none does."""
        for _ in range(_LONGEST_NOUN_PHRASE):
            if mark := self.marks[index]:
                index = self.run_of(mark)[0]
            if not self.joined(index):
                break
            index -= 1
            if self.free(index) and self.forms[index] in _LINKS:
                return index
        return -1

    def is_noun_phrase(self, run: range) -> bool:
        """Whether these words could all qualify a noun that follows them."""
        verbs = any(self.free(index) and self.forms[index] in _PRONOUNS for index in run[1:])
        return not verbs and self.form(run.start) not in ("i", "we") and sum(map(self.is_loose, run)) <= 2

    def proper(self, index: int) -> bool:
        """Whether a word's capital marks a name."""
        opens = index == 0 or self.gap(index)[-1:] in (":", '"', "?", "!")
        return self.cased and self.words[index].capitalised and not opens

    def is_subject(self, index: int) -> bool:
        """Whether a word says what the records are about."""
        return self.follows(index, _ABOUT)

    def runs(self, wanted: list[bool]) -> Iterator[range]:
        """The stretches of wanted words that no punctuation parts."""
        start = None
        for index, take in enumerate([*wanted, False]):
            if start is not None and not (take and self.joined(index)):
                yield range(start, index)
                start = None
            if take and start is None:
                start = index
