"""Records that another body holds."""

from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import cue

# People ask the wrong body for their own papers far more often than for anything else.
_OF_ONE_PERSON = cue(r"my (own|late|\w+'s)|cop(y|ies) of my|(need|want|send|get|request) my")


def mark_holdings(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Mark what is asked for in the very words of another body's holdings."""
    for run in sheet.phrases("body") if vocabulary.policy.other_bodies else ():
        fit = vocabulary.bodies.fit(sheet.phrase(run), sheet.forms[run.start : run.stop])
        named = [mark.key for index in run if (mark := sheet.marks[index]) and mark.field == "body"]
        if named or (fit.score > 0.25 and sheet.chance(run, "body") > 0.6):
            sheet.mark(sheet.mention("body", run, named[0] if named else fit.key, sure=LIKELY))
    for forms, body in vocabulary.holdings.items():
        for start in range(len(sheet.forms)):
            run = range(start, start + len(forms))
            if tuple(sheet.forms[start : run.stop]) == forms and _is_theirs(sheet, run, vocabulary):
                with_noun = (
                    sheet.joined(run.stop)
                    and sheet.free(run.stop)
                    and vocabulary.is_record(sheet.forms[run.stop])
                )
                sheet.mark(sheet.mention("body", range(start, run.stop + with_noun), body, sure=LIKELY))


def _is_theirs(sheet: Sheet, run: range, vocabulary: Vocabulary) -> bool:
    marks = [mark for index in run if (mark := sheet.marks[index])]
    if any(mark.field == "matters" or not set(sheet.run_of(mark)) < set(run) for mark in marks):
        return False
    if sheet.is_subject(run[0]) or sheet.chance(run, "body") < 0.03:
        return False
    if len(run) > 1:
        return True
    index, form = run[0], sheet.forms[run[0]]
    ours = (
        vocabulary.topics.knows(form)
        or vocabulary.custodians.knows(form)
        or form in vocabulary.gazetteer.postings
    )
    is_a_noun = sheet.is_plural(index) or sheet.form(index - 1) in listed("determiners")
    is_asked_for = sheet.form(sheet.link(index)) == "and" or not any(
        sheet.field_at(earlier) == "record_types" for earlier in range(index)
    )
    return is_a_noun and is_asked_for and not (ours or sheet.proper(index) or form in EMPTY_WORDS)


def likely_body(passages: list[tuple[Sheet, range]], vocabulary: Vocabulary) -> tuple[str, float] | None:
    """The body that holds what these words describe, if one fits them better than the office does."""
    telling = [
        (sheet, index)
        for sheet, run in passages
        for index in run
        if sheet.field_at(index) not in ("period", "noise", "limit")
        and (sheet.forms[index] not in EMPTY_WORDS or sheet.forms[index] == "case")
    ]
    text = " ".join(sheet.words[index].text for sheet, index in telling)
    forms = [sheet.forms[index] for sheet, index in telling]
    # A word counts once: inside the name of one of our kinds of record, it is not also theirs.
    others = [sheet.forms[index] for sheet, index in telling if not _names_our_kind(sheet, index)]
    theirs = vocabulary.bodies.fit(text, others)
    likeness = theirs.likeness if vocabulary.has_meaning else 0.3
    named_kind = len(others) < len(forms)
    # One of the office's own kinds of record goes elsewhere only for a word of that body's own.
    enough_words = 0.9 if named_kind else 0.6
    by_words = theirs.words >= enough_words and likeness > (0.15 if theirs.words > 1.2 else 0.24)
    if not by_words and (named_kind or likeness < 0.42):
        return None
    lead = theirs.score - vocabulary.topics.fit(text, forms).score
    personal = any(_OF_ONE_PERSON.search(sheet.text) for sheet, _ in passages)
    if lead < (0.0 if named_kind else -0.3 if personal or theirs.words > 1.8 else -0.1):
        return None
    return theirs.key, LIKELY if lead > 0.15 and theirs.margin > 0.1 else SHAKY


def _names_our_kind(sheet: Sheet, index: int) -> bool:
    mark = sheet.marks[index]
    return bool(mark and mark.field == "record_types" and mark.key and mark.how == "name")
