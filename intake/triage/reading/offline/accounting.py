"""Account for every word. It is a value, or is known to ask for nothing, or it was not understood."""

from collections.abc import Collection, Iterator, Sequence

from intake.triage.reading.english import listed
from intake.triage.reading.offline.drafts import Draft
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import EMPTY_WORDS, IDLE
from intake.triage.reading.offline.tagger import TAGS, Tag
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import cue

# How sure the tagger must be that a clause asks for nothing, and that a word adds nothing to what was read.
SURE_OF_NOTHING, SURE_OF_A_WORD = 0.6, 0.5
MOST_CHANCE_OF_MORE = 0.4
_WIDENS_NOTHING = cue(r"not (be )?limited|other (\w+ )?(records|documents|materials|information|papers)")
_TERMS: tuple[Tag, ...] = ("topics", "custodians", "record_types", "period")


def not_understood(
    clauses: Sequence[Marked], drafts: Sequence[Draft], referred: Collection[Draft], vocabulary: Vocabulary
) -> Iterator[tuple[Marked, range]]:
    held = [one for draft in drafts for one in draft.found]
    values = {(one.mention.field, one.mention.key) for one in held if one.mention.key}
    for marked in clauses:
        sheet, words = marked.sheet, range(len(marked.sheet.words))
        own = [one.mention for one in held if one.source.sheet is sheet]
        own += [one for one in marked.mentions if (one.field, one.key) in values]
        used = {index for one in own if one.field != "limit" for index in sheet.run_of(one)}
        used.update(index for draft in referred if draft.source is marked for index in draft.words)
        limited = {index for one in own if one.field == "limit" for index in sheet.run_of(one)}
        if not own and (not words or sheet.chance(words, *IDLE) >= SURE_OF_NOTHING):
            continue
        said = {"site" if one.field == "matters" else one.field for one in own}
        allowed = [tag for tag in TAGS if tag in ("ask", *IDLE) or (tag in said and tag in (*_TERMS, "site"))]
        strange = [
            index
            for index in words
            if index not in used
            and (
                _widens(marked, index, bool(own))
                or (index not in limited and _is_strange(marked, index, allowed, vocabulary))
            )
        ]
        if strange:
            yield from ((marked, run) for run in (_joined(strange) if own else [words]))


def _widens(marked: Marked, index: int, beside_values: bool) -> bool:
    sheet, word = marked.sheet, range(index, index + 1)
    excludes = not marked.refused.isdisjoint(range(index, index + 3)) and any(
        one.excluded for one in marked.mentions
    )
    if excludes or sheet.chance(word, *IDLE) >= SURE_OF_NOTHING or not sheet.free(index):
        return False
    if sheet.forms[index] in listed("widening"):
        return sheet.chance(word, "topics") < 0.8 and not _WIDENS_NOTHING.match(
            sheet.text, sheet.words[index].start
        )
    return sheet.chance(word, "more") > MOST_CHANCE_OF_MORE and (sheet.is_loose(index) or not beside_values)


def _is_strange(marked: Marked, index: int, allowed: Sequence[Tag], vocabulary: Vocabulary) -> bool:
    sheet, word = marked.sheet, range(index, index + 1)
    form, mark = sheet.forms[index], sheet.marks[index]
    if mark and (mark.field == "noise" or mark.state in ("every", "reference")):
        return False
    if sheet.chance(word, *IDLE) >= SURE_OF_NOTHING or form in vocabulary.own_words:
        return False
    if form in listed("grammar", "prepositions", "determiners") and not mark:
        return False
    if mark or (form.isdigit() and len(form) == len("2024")):
        return True
    if form in EMPTY_WORDS:
        return not marked.of("period") and sheet.chance(word, "period") > 0.7 and marked.slot != "period"
    return sheet.chance(word, *allowed) < SURE_OF_A_WORD


def _joined(indexes: list[int]) -> Iterator[range]:
    """Strange words with at most two others between them are one stretch."""
    start = 0
    for position, index in enumerate(indexes):
        if position + 1 == len(indexes) or indexes[position + 1] - index > 3:
            yield range(indexes[start], index + 1)
            start = position + 1
