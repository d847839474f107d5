"""Topics, offices and kinds of record that the tagger found, and the rules of grammar did not."""

from directive.engine.scope import Axis
from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import EMPTY_WORDS, IDLE, LIKELY, SHAKY, UNSURE, Mention, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary

# The least score at which a phrase is taken for a term, and the least chance that it is one at all.
_LEAST_FIT, _LEAST_CHANCE = 0.36, 0.7
# Below this chance, a word that could mean a term is only talked about: "the plate cameras".
_UNLIKELY = 0.15


def mark_tagged_terms(sheet: Sheet, vocabulary: Vocabulary) -> None:
    axis: Axis
    for axis in ("record_types", "custodians"):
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
            is_open = is_open and not any(mark.state == "every" and axis == "custodians" for mark in marks)
            if (
                is_open
                and sheet.chance(run, axis) > _LEAST_CHANCE
                and (found := _term(sheet, run, axis, vocabulary))
            ):
                sheet.mark(found)


def _term(sheet: Sheet, run: range, axis: Axis, vocabulary: Vocabulary) -> Mention | None:
    phrase, forms = sheet.phrase(run), sheet.forms[run.start : run.stop]
    if (EMPTY_WORDS | listed("offices", "bodies") | vocabulary.own_words).issuperset(forms):
        return None
    if axis == "record_types" and len(keys := vocabulary.record_words.get(tuple(forms), ())) == 1:
        return sheet.mention(axis, run, keys[0], sure=LIKELY)
    fit = (vocabulary.fit_custodian if axis == "custodians" else vocabulary.record_types.fit)(phrase, forms)
    if fit.score >= _LEAST_FIT and (fit.words or axis == "record_types"):
        sure = fit.sure if fit.words else min(fit.sure, SHAKY)
        return sheet.mention(axis, run, fit.key, sure=sure, candidates=fit.choices[1:], margin=fit.margin)
    state = "unknown" if axis == "custodians" else "unplaced"
    return sheet.mention(axis, run, sure=UNSURE, state=state, candidates=fit.choices)
