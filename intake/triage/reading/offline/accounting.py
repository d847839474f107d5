"""Account for every word. It is a value, or is known to ask for nothing, or it was not understood."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from intake.triage.reading.english import listed
from intake.triage.reading.offline.ask import ANOTHER
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.gazetteer import is_place
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import EMPTY_WORDS, IDLE, SMALL_WORDS, Mention, Sheet
from intake.triage.reading.offline.speech import OF_THE_WRITER, has_verb, is_aside
from intake.triage.reading.offline.tagger import Tag
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import cue, opening

# How sure the tagger must be that words ask for nothing, or only go with a value that was read.
SURE_OF_NOTHING, SURE_OF_A_WORD = 0.6, 0.5
# How likely a clause of its own, and a word among values, may be to ask for more.
MORE_IN_A_CLAUSE, MORE_IN_A_WORD = 0.15, 0.4

_WIDENS_NOTHING = cue(
    r"not (be )?limited|not? later than|further (request|ask|seek)|(other|next)( one)? is",
    r"other (one|piece|item|thing|(\w+ )?(records|documents|materials|information|papers))",
)
_ANOTHER_PERIOD = cue(
    r"(following|previous|prior|preceding|every) (\w+ )?(year|month|quarter)s?",
    "(year|month)s? (after|before|since)",
)
# Whatever the tagger says, what follows these is more of the request, and no signature or aside.
_GOES_ON = cue(
    "ditto|likewise|(the )?same (again )?(for|with|goes)|i meant?(?! to)|make that",
    r"^(oh,? )?(and|also|plus)"
    r"(?=,? (?!(i|we|my|our|thanks?|please|sorry|happy|have|hope|if|you|it|this|that)\b))",
)
_AS_WELL = cue("also|too|as well")
_OTHER_SITES = ("comparable", "similar", "sister", "other")
_OF_FORMAT = cue("electronic(ally)?|digital(ly)?|pdfs?|excel|format|by (e-?mail|post|mail)")
_SLIGHT = SMALL_WORDS - listed("widening")
_ACRONYM = re.compile("[A-Z]{2,5}")
_A_PLACE = opening("at|near|on|in|by|next|behind")
_GO_WITH_A_VALUE: dict[str, Tag] = {
    "matters": "site",
    "topics": "topics",
    "custodians": "custodians",
    "record_types": "record_types",
    "period": "period",
}


def not_understood(
    clauses: Sequence[Marked], values: Sequence[Found], referred: Collection[Draft], vocabulary: Vocabulary
) -> Iterator[tuple[Marked, range]]:
    """`values` are those that went into an item."""
    has_a_site = any(one.mention.field in ("matters", "documents") and one.mention.key for one in values)
    for marked in clauses:
        sheet, words = marked.sheet, range(len(marked.sheet.words))
        own = [one.mention for one in values if one.source.sheet is sheet]
        is_beside_values = bool(own)
        own += [one for one in marked.mentions if any(_repeats(one, other.mention) for other in values)]
        # With no site to narrow, "at my house" is no limit: it is a site that was not read.
        own = [one for one in own if has_a_site or not _is_a_place(marked, one)]
        theirs = {index for draft in referred if draft.source is marked for index in draft.words}
        account = _Account(marked, own, vocabulary, has_a_site)
        if is_beside_values or theirs:
            strange = [index for index in words if index not in theirs and account.is_strange(index)]
            runs = (run for run in _joined(strange) if len(run) > 1 or sheet.forms[run[0]] not in _SLIGHT)
            yield from ((marked, run) for run in runs)
        elif (
            words
            and not marked.is_signature
            and not account.asks_for_nothing(_more_in_sentence(marked, clauses))
        ):
            yield marked, words


def _more_in_sentence(marked: Marked, clauses: Sequence[Marked]) -> float:
    """A few words are judged with the rest of their sentence, unless they plainly ask for more."""
    chances = [
        one.sheet.chance(range(index, index + 1), "more")
        for one in clauses
        if one.clause.sentence == marked.clause.sentence and not one.speaks
        for index in range(len(one.sheet.words))
    ]
    own = marked.sheet.chance(range(len(marked.sheet.words)), "more")
    return own if own > SURE_OF_A_WORD or not chances else min(own, sum(chances) / len(chances))


def _repeats(mention: Mention, value: Mention) -> bool:
    if mention.period and value.period:
        same = mention.period.windows == value.period.windows or value.period.holds(mention.period)
        return same or (mention.period.bare and bool(mention.period.problem))
    return bool(mention.key) and (mention.field, mention.key) == (value.field, value.key)


def _is_a_place(marked: Marked, mention: Mention) -> bool:
    if mention.field != "limit" and mention.state != "unplaced":
        return False
    sheet = marked.sheet
    first = sheet.run_of(mention)[0]
    return sheet.form(sheet.link(first)) == "at" or bool(_A_PLACE.match(sheet.text[mention.start :]))


@dataclass(frozen=True)
class _Account:
    """One clause, and the values that were taken from it or that it repeats."""

    marked: Marked
    values: list[Mention]
    vocabulary: Vocabulary
    has_a_site: bool

    @property
    def sheet(self) -> Sheet:
        return self.marked.sheet

    def asks_for_nothing(self, more: float) -> bool:
        """Of a clause that gave no value."""
        marked, sheet, words = self.marked, self.sheet, range(len(self.sheet.words))
        idle = sheet.chance(words, *IDLE)
        if _GOES_ON.search(sheet.text) and any(map(self.is_strange, words)):
            return False
        if self._adds_a_value():
            return False
        if _OF_FORMAT.search(sheet.text) and not (marked.loose or ANOTHER.search(sheet.text)):
            return all(one in self.values or not (one.key or one.period) for one in marked.mentions)
        is_titled = len(words) < 6 and not listed("titles").isdisjoint(sheet.forms[:2])
        # Grammar vouches for these: the name before "... requests", and "I already have it".
        only_names = marked.role == "aside" and (
            {one.field for one in marked.mentions} == {"people"} or is_titled
        )
        if only_names or is_aside(sheet.text):
            return more < SURE_OF_A_WORD and (only_names or idle > MORE_IN_A_CLAUSE)
        return more <= MORE_IN_A_CLAUSE and (idle >= SURE_OF_NOTHING or not any(map(self.is_strange, words)))

    def _adds_a_value(self) -> bool:
        """As "also try Legal" does. What writers add about themselves is background."""
        text = self.sheet.text
        is_new = any(one.key and one not in self.values for one in self.marked.of("custodians", "matters"))
        return is_new and bool(_AS_WELL.search(text)) and not OF_THE_WRITER.search(text)

    def is_strange(self, index: int) -> bool:
        sheet, form, mark = self.sheet, self.sheet.forms[index], self.sheet.marks[index]
        holding = (one for one in self.values if index in sheet.run_of(one))
        inside = {"limit" if one.state == "unplaced" else one.field for one in holding}
        if fields := inside - {"limit"}:
            return fields == {"matters"} and sheet.words[index].text in _OTHER_SITES
        if not inside and self._goes_on(index):
            return True
        is_spent = mark and (mark.field == "noise" or mark.state in ("every", "reference"))
        if self._chance(index, *IDLE) >= SURE_OF_NOTHING or (is_spent and form not in listed("widening")):
            return False
        if self._labels_a_number(index):
            return False
        if self._only_excludes(index):
            return bool(mark) and not inside
        return self._widens(index) or not (inside or self._says_nothing(index))

    def _chance(self, index: int, *tags: Tag) -> float:
        return self.sheet.chance(range(index, index + 1), *tags)

    def _goes_on(self, index: int) -> bool:
        text, start = self.sheet.text, self.sheet.words[index].start
        tells = self.sheet.forms[index] not in EMPTY_WORDS and self._chance(index, "ask") < SURE_OF_A_WORD
        return tells and bool(_GOES_ON.search(text, 0, start)) and not has_verb(text[start:])

    def _labels_a_number(self, index: int) -> bool:
        """Apart from the ask, the word before a number says what it is the number of."""
        numbers = (one for one in self.values if one.field == "documents")
        return not self.marked.speaks and any(self.sheet.run_of(one)[0] == index + 1 for one in numbers)

    def _only_excludes(self, index: int) -> bool:
        """One of the words that bring in an exclusion which was applied: "leave out", "other than"."""
        refused = self.marked.refused
        brings_it_in = index not in refused and not refused.isdisjoint(range(index, index + 3))
        opens = self.marked.role == "refusal" and index < 2
        is_small = index in refused and (self.sheet.forms[index] in EMPTY_WORDS or opens)
        return (brings_it_in or is_small) and any(one.excluded for one in self.values)

    def _widens(self, index: int) -> bool:
        sheet, form = self.sheet, self.sheet.forms[index]
        if any(index in sheet.indexes(*found.span()) for found in _ANOTHER_PERIOD.finditer(sheet.text)):
            return True
        if form in listed("widening"):
            describes = form in ("not", "other") and self._chance(index, "topics", "custodians") > 0.6
            is_plain = _WIDENS_NOTHING.match(sheet.text, sheet.words[index].start)
            return not (describes or is_plain or sheet.field_at(index) == "noise")
        if sheet.is_loose(index):
            return self._chance(index, "more") > MORE_IN_A_WORD and not self._is_a_values_own(form)
        # Small words may ask for more too ("and all the rest"), unless they only bring in a value.
        phrase = next((run for run in sheet.phrases("more") if index in run), range(0))
        brings_a_value = any(sheet.run_of(one)[0] in phrase for one in self.values)
        return self._chance(index, "more") > 2 * MORE_IN_A_WORD and not brings_a_value

    def _says_nothing(self, index: int) -> bool:
        """Of which records are wanted, beyond the values."""
        form, mark = self.sheet.forms[index], self.sheet.marks[index]
        if form in self.vocabulary.own_words or (form in SMALL_WORDS and not mark):
            return True
        if mark or (form.isdigit() and len(form) == len("2024")):
            return False
        if form in EMPTY_WORDS:
            is_dated = bool(self.marked.of("period")) or self.marked.slot == "period"
            return is_dated or self._chance(index, "period") < 0.7
        if self._is_a_values_own(form):
            return True
        if (
            not self.has_a_site
            and is_place(form)
            and self._chance(index, "topics", "custodians", "record_types") < SURE_OF_A_WORD
        ):
            return False
        beside = dict.fromkeys(tag for one in self.values if (tag := _GO_WITH_A_VALUE.get(one.field)))
        return self._is_an_acronym(index) or self._chance(index, "ask", *IDLE, *beside) >= SURE_OF_A_WORD

    def _is_a_values_own(self, form: str) -> bool:
        """A word of the office's own wording for a kind of record that was read: "and each amendment"."""
        kinds = (one.key for one in self.values if one.field == "record_types")
        return self.vocabulary.is_record(form) and any(
            self.vocabulary.record_types.uses(key, form) for key in kinds
        )

    def _is_an_acronym(self, index: int) -> bool:
        """Beside a name or a number, a few capitals that no "and" adds are the body's own, or a label."""
        sheet = self.sheet
        is_named = any(one.key and one.field in ("matters", "documents", "people") for one in self.values)
        is_added = sheet.form(sheet.link(index)) in ("and", "or", "plus")
        is_one = _ACRONYM.fullmatch(sheet.name(range(index, index + 1)))
        return bool(is_one) and is_named and sheet.cased and not is_added


def _joined(indexes: list[int]) -> Iterator[range]:
    """Strange words with at most two others between them are one stretch."""
    start = 0
    for position, index in enumerate(indexes):
        if position + 1 == len(indexes) or indexes[position + 1] - index > 3:
            yield range(indexes[start], index + 1)
            start = position + 1
