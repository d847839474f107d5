"""A clause's words, and what has been recognised among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from directive.engine.scope import AXES, Axis, NameList
from intake.triage.reading.dates.periods import Period
from intake.triage.reading.english import listed
from intake.triage.reading.offline.tagger import TAGS, Tag, Tagging
from intake.triage.reading.patterns import closing
from intake.triage.reading.words import split_words

Field = Axis | NameList | Literal["period", "body", "limit", "noise"]
How = Literal["name", "spelling", "meaning", "date"]
# `reference` is "that site", `every` is "all offices", and `unplaced` is wording that fits no term.
# A `subject` is a site that the office does not list. Its key is its name, as is a selector's.
State = Literal["", "subject", "unknown", "ambiguous", "reference", "every", "unplaced"]

# How far a value can be trusted. The caller asks below 0.5, and releases nothing again below 0.8.
CERTAIN = 1.0
LIKELY = 0.85
SHAKY = 0.65
UNSURE = 0.4

IDLE: tuple[Tag, ...] = ("nothing", "requester")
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
_EDGE_WORDS = listed("determiners", "prepositions") | {"and", "or", "&"}
_NAME_TAGS, _PARTS_NAMES = ("site", "people", "keywords"), frozenset('();:"')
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
    # How far behind the second choice was, where the term was chosen by meaning.
    margin: float = 1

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
        self.tagging: Tagging | None = None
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
        margin: float = 1,
    ) -> Mention:
        """A mention of some of these words that is not one of the office's own names."""
        return Mention(field, key, *self.span(run), "meaning", sure, state, candidates, margin=margin)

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

    def name(self, run: range) -> str:
        """The words as a name, which has no possessive."""
        return re.sub(r"'[sS]?$", "", self.phrase(run))

    def trimmed(self, run: range) -> range:
        """Without the small words at its ends. In capitals among lower case, one is a name."""

        def is_slight(index: int) -> bool:
            shouted = self.cased and self.words[index].text.isupper() and len(run) > 1
            return self.free(index) and self.forms[index] in _EDGE_WORDS and not shouted

        while run and is_slight(run[0]):
            run = run[1:]
        while run and is_slight(run[-1]):
            run = run[:-1]
        return run

    def tag(self, index: int) -> Tag:
        assert self.tagging
        return self.tagging.tags[index]

    def chance(self, run: range, *tags: Tag) -> float:
        """That a word of the run has one of these tags, on average."""
        if not run or not self.tagging:
            return 0
        return float(self.tagging.chances[run.start : run.stop, list(map(TAGS.index, tags))].sum()) / len(run)

    def phrases(self, tag: Tag) -> list[range]:
        """The stretches that have this tag."""
        found: list[range] = []
        for index in (index for index in range(len(self.words)) if self.tag(index) == tag):
            if found and found[-1].stop == index and not self._opens(index):
                found[-1] = range(found[-1].start, index + 1)
            else:
                found.append(range(index, index + 1))
        return found

    def _opens(self, index: int) -> bool:
        assert self.tagging
        if self.marks[index] and self.marks[index] is self.marks[index - 1]:
            return False
        is_alias = self.gap(index) == "/" and all(
            len(self.forms[i]) > 4 and self.forms[i].isalpha() for i in (index - 1, index)
        )
        if self.tag(index) in _NAME_TAGS and (is_alias or not _PARTS_NAMES.isdisjoint(self.gap(index))):
            return True
        return bool(self.tagging.opens[index] > (0.8 if self.joined(index) else 0.3))

    @staticmethod
    def pieces(run: range, wanted: Sequence[bool]) -> list[range]:
        """The stretches of a run whose words are wanted."""
        groups = (list(group) for take, group in groupby(run, lambda i: wanted[i - run.start]) if take)
        return [range(group[0], group[-1] + 1) for group in groups]
