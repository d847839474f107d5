"""Topics, offices and kinds of record that the tagger found, and the rules of grammar did not."""

from typing import Literal

from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import (
    EMPTY_WORDS,
    IDLE,
    LIKELY,
    SHAKY,
    UNSURE,
    Mention,
    Sheet,
    State,
)
from intake.triage.reading.offline.vocabulary import Vocabulary

_Axis = Literal["record_types", "custodians"]
_AXES: tuple[_Axis, ...] = ("record_types", "custodians")
# The least score at which a phrase is taken for a term, and the least chance that it is one at all.
_LEAST_FIT, _LEAST_CHANCE = 0.36, 0.7
_LEAST_TOPIC_FIT = 0.25
# Below this chance, a word that could mean a term is only talked about: "the plate cameras".
_UNLIKELY = 0.15


def mark_tagged_terms(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for axis in _AXES:
        for mention in sheet.of(axis):
            run = sheet.run_of(mention)
            is_loose = (
                len(run) < 3 and mention.how == "meaning" and mention.state not in ("every", "reference")
            )
            if is_loose and max(sheet.chance(range(i, i + 1), axis, "body", *IDLE) for i in run) < _UNLIKELY:
                sheet.withdraw(mention)
        for run in map(sheet.trimmed, sheet.phrases(axis)):
            marks = [mark for index in run if (mark := sheet.marks[index])]
            is_open = all(mark.field == "topics" or mark.state in ("unplaced", "every") for mark in marks)
            is_talked_about = (
                bool(run)
                and sheet.is_subject(run[0])
                and any(one.end < sheet.span(run)[0] for one in sheet.of(axis))
            )
            is_open = is_open and not (axis == "record_types" and is_talked_about)
            is_open = is_open and not any(mark.state == "every" and axis == "custodians" for mark in marks)
            if (
                is_open
                and sheet.chance(run, axis) > _LEAST_CHANCE
                and (found := _term(sheet, run, axis, vocabulary))
            ):
                sheet.mark(found)


def mark_tagged_topics(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """A phrase that is surely a topic is read whole, before any word of it is taken for something else."""
    for run in map(sheet.trimmed, sheet.phrases("topics")):
        is_open = all(sheet.free(i) or sheet.field_at(i) == "topics" for i in run) and any(
            map(sheet.is_loose, run)
        )
        is_one = not {"and", "or"}.intersection(sheet.forms[run.start : run.stop]) and all(
            map(sheet.free, run)
        )
        if is_open and is_one and sheet.chance(run, "topics") > _LEAST_CHANCE:
            fit = vocabulary.topics.fit(sheet.phrase(run), sheet.forms[run.start : run.stop])
            if fit.score >= _LEAST_TOPIC_FIT:
                sheet.mark(
                    sheet.mention(
                        "topics", run, fit.key, sure=fit.sure, candidates=fit.choices[1:], margin=fit.margin
                    )
                )


def _term(sheet: Sheet, run: range, axis: _Axis, vocabulary: Vocabulary) -> Mention | None:
    phrase, forms = sheet.phrase(run), sheet.forms[run.start : run.stop]
    if axis == "record_types" and len(keys := vocabulary.record_words.get(tuple(forms), ())) == 1:
        return sheet.mention(axis, run, keys[0], sure=LIKELY)
    is_plain = (EMPTY_WORDS | listed("offices", "bodies") | vocabulary.own_words).issuperset(forms)
    if is_plain and not (
        axis == "record_types"
        and vocabulary.record_types.says(forms[0])
        and forms[0] not in listed("any_record")
    ):
        return None
    fit = (vocabulary.fit_custodian if axis == "custodians" else vocabulary.record_types.fit)(phrase, forms)
    if fit.score >= _LEAST_FIT and (fit.words or axis == "record_types" or fit.margin > 0.1):
        sure = fit.sure if fit.words else min(fit.sure, SHAKY)
        return sheet.mention(axis, run, fit.key, sure=sure, candidates=fit.choices[1:], margin=fit.margin)
    state: State = "unknown" if axis == "custodians" else "unplaced"
    return sheet.mention(axis, run, sure=UNSURE, state=state, candidates=fit.choices)
