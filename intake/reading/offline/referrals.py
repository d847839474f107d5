"""Records that another body holds."""

from intake.reading.english import listed
from intake.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, Mention, Sheet
from intake.reading.offline.vocabulary import Vocabulary


def mark_holdings(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Mark what is asked for in the very words of another body's holdings."""
    for forms, body in vocabulary.holdings.items():
        for start in range(len(sheet.forms)):
            run = range(start, start + len(forms))
            if tuple(sheet.forms[start : run.stop]) == forms and _is_theirs(sheet, run, vocabulary):
                sheet.mark(Mention("body", body, *sheet.span(run), "meaning", LIKELY))


def _is_theirs(sheet: Sheet, run: range, vocabulary: Vocabulary) -> bool:
    start, end = sheet.span(run)
    marks = {mark for index in run if (mark := sheet.marks[index])}
    if any(
        mark.field == "matters"
        or mark.start < start
        or mark.end > end
        or (mark.start, mark.end) == (start, end)
        for mark in marks
    ):
        return False
    if sheet.is_subject(run[0]) or (sheet.proper(run[0]) and len(run) == 1):
        return False
    if len(run) > 1:
        return True
    form = sheet.forms[run[0]]
    ours = (
        vocabulary.topics.knows(form)
        or vocabulary.custodians.knows(form)
        or form in vocabulary.gazetteer.postings
    )
    if not sheet.words[run[0]].text.endswith("s") and sheet.form(run[0] - 1) not in listed("determiners"):
        return False
    earlier_record = any(mention.end <= start for mention in sheet.of("record_types"))
    return (
        not ours
        and form not in EMPTY_WORDS
        and (not earlier_record or sheet.form(run[0] - 1) in ("and", "any"))
    )


def likely_body(sheets: list[Sheet], vocabulary: Vocabulary) -> tuple[str, float] | None:
    """The body that holds what these clauses describe, if one fits them better than the office does."""
    words = [
        (sheet.words[index].text, form)
        for sheet in sheets
        for index, form in enumerate(sheet.forms)
        if sheet.field_at(index) not in ("period", "noise", "limit")
        and (form not in EMPTY_WORDS or form == "case")
    ]
    text, forms = " ".join(word for word, _ in words), [form for _, form in words]
    theirs = vocabulary.bodies.fit(text, forms)
    likeness = theirs.likeness if vocabulary.has_meaning else 0.3
    if not (
        (theirs.words >= 0.6 and likeness > 0.27)
        or (theirs.words >= 1.2 and likeness > 0.2)
        or likeness > 0.45
    ):
        return None
    lead = theirs.score - vocabulary.topics.fit(text, forms).score
    typed = any(mention.key for sheet in sheets for mention in sheet.of("record_types"))
    if lead < (0.0 if typed else -0.1):
        return None
    return theirs.key, LIKELY if lead > 0.15 and theirs.margin > 0.1 else SHAKY
