"""Kinds of record, in words other than the office's own."""

import re
from dataclasses import replace

from intake.reading.english import listed
from intake.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, UNSURE, Mention, Sheet
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.words import forms_of, root

_HOW_TO_SEND = re.compile(r"\b(?:by|via|my|our|an|please|to|can|you|reply|through|over) $")
_SENDING = re.compile(r" ?(?:me|us|them|it|address|is fine|is best|to me|:)(?!\w)")
_ANY_RECORD = re.compile(
    r"\b(?:(?:every|any|all) (?:kind|type|sort|form)s? of \w+|what"
    r"(?:ever)?(?= (?:you|your|the|[A-Z]\w+) [^,.]{0,70}?\b(?:ha(?:s|ve)|holds?|keeps?)\b))"
)
_ALREADY_ASKED = re.compile(
    r"\b(?:these|those|this|such|requested|responsive|said|public|open|of|your|our|my|the above) $"
)
_LONGEST = 4


def mark_kinds(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Mark known words for records. Run before the sites, so that "Payroll Ledger" is no new name."""
    for length in range(_LONGEST, 0, -1):
        for start in range(len(sheet.words) - length + 1):
            run = range(start, start + length)
            keys = vocabulary.record_words.get(tuple(sheet.forms[start : run.stop]))
            if keys and len(keys) == 1 and _open(sheet, run) and not _is_something_else(sheet, run):
                sheet.mark(Mention("record_types", keys[0], *sheet.span(run), "meaning", LIKELY))


def _open(sheet: Sheet, run: range) -> bool:
    """Free words, or a longer phrase around a shorter name: "inspection notes"."""
    if not all(map(sheet.joined, run[1:])):
        return False
    start, end = sheet.span(run)
    marks = {mark for index in run if (mark := sheet.marks[index])}
    return all(
        mark.field in ("topics", "record_types")
        and start <= mark.start
        and mark.end <= end
        and mark.end - mark.start < end - start
        for mark in marks
    )


def _is_something_else(sheet: Sheet, run: range) -> bool:
    if len(run) > 1:
        return False
    index = run[0]
    in_a_name = (
        sheet.proper(index) and sheet.joined(index) and sheet.free(index - 1) and sheet.proper(index - 1)
    )
    modifies = (
        sheet.joined(index + 1)
        and sheet.free(index + 1)
        and sheet.form(index + 1) not in EMPTY_WORDS | listed("loose_record")
    )
    return (
        in_a_name
        or sheet.forms[index] in EMPTY_WORDS
        or (modifies and not sheet.words[index].text.endswith("s"))
    )


def settle_kinds(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Withdraw the kinds that are only talked about, then mark the looser nouns for records."""
    for found in _ANY_RECORD.finditer(sheet.text):
        if all(map(sheet.free, sheet.indexes(*found.span()))):
            sheet.mark(Mention("record_types", "", *found.span(), state="every"))
    seen = False
    for index, form in enumerate(sheet.forms):
        mention = sheet.marks[index]
        if mention and mention.field == "record_types" and mention.start == sheet.words[index].start:
            if form in ("email", "e", "mail", "text") and _is_delivery(sheet, mention):
                sheet.mark(replace(mention, field="noise", key=""))
            elif seen and _is_talked_about(sheet, index, mention, vocabulary):
                sheet.withdraw(mention)
            else:
                seen = True
        elif (
            sheet.free(index)
            and not (seen and sheet.is_subject(index))
            and (loose := _loose(sheet, index, vocabulary, seen))
        ):
            sheet.mark(loose)
            seen = True


def _is_delivery(sheet: Sheet, mention: Mention) -> bool:
    run = sheet.indexes(mention.start, mention.end)
    singular = not sheet.words[run[-1]].text.lower().endswith("s")
    return singular and bool(_HOW_TO_SEND.search(sheet.lead(run[0])) or _SENDING.match(sheet.rest(run[-1])))


def _is_talked_about(sheet: Sheet, index: int, mention: Mention, vocabulary: Vocabulary) -> bool:
    """In "emails about the contract" no contract is asked for."""
    if sheet.is_subject(index):
        return True
    lead = sheet.lead(index)
    if re.search(
        r"\b(?:for|of|under|showing|covering|documenting) (?:(?:the|its|their|an?|any|\w+'s?) ){0,2}$", lead
    ):
        return not re.search(
            r"\b(?:cop(?:y|ies)|except|ask\w*|request\w*|look\w+|all|any|save|instead|not|need) (?:for|of) "
            r"(?:\w+ )?$",
            lead,
        ) and not _after_any_record(sheet, index)
    bare_pair = (
        sheet.form(index - 1) in ("and", "or")
        and index > 2
        and not sheet.gap(index - 1)
        and sheet.is_subject(index - 2)
    )
    listed_topic = sheet.field_at(index - 2) in (None, "topics") and vocabulary.topics.knows(
        sheet.forms[index]
    )
    return (
        bare_pair
        and listed_topic
        and len(sheet.indexes(mention.start, mention.end)) == 1
        and not re.match(r" (?:about|on|regarding)", sheet.rest(index))
    )


def _after_any_record(sheet: Sheet, index: int) -> bool:
    mark = sheet.marks[index - 2] if index > 1 and sheet.form(index - 1) == "of" else None
    return bool(mark and mark.field == "record_types" and not mark.key)


def _loose(sheet: Sheet, index: int, vocabulary: Vocabulary, seen: bool) -> Mention | None:
    form = sheet.forms[index]
    written_up = (form == "up" and sheet.form(index - 1) == "write") or sheet.words[index].text == "ups"
    generic = form in listed("any_record")
    lacking = _lacking(sheet, index, vocabulary)
    if not (generic or written_up or lacking or form in listed("loose_record")):
        return None
    if sheet.joined(index + 1) and (
        (sheet.form(index + 1) in listed("loose_record", "any_record") and sheet.free(index + 1))
        or sheet.field_at(index + 1) == "record_types"
    ):
        return None
    run = lacking or range(index - written_up, index + 1)
    start = run.start
    while (
        sheet.joined(start)
        and run.start - start < 2
        and sheet.field_at(start - 1) in (None, "topics")
        and sheet.forms[start - 1] not in EMPTY_WORDS
    ):
        start -= 1
    if (
        seen
        and (
            sheet.is_subject(max(0, start - 2))
            and sheet.form(start - 1) in ("and", "or")
            and not sheet.gap(start - 1)
        )
        and not generic
        and sheet.field_at(start - 2) in (None, "topics")
    ):
        return None
    if generic:
        return _generic(sheet, range(start, index + 1), vocabulary, seen)
    if seen and not re.search(
        r"(?:,|\band|\bor|\bplus|\bas|&|/|\bexcept|\bno|\bnot|\bexcluding) ?(?:(?:the|any|all|its) )?$",
        sheet.lead(start),
    ):
        return None
    mention = _by_meaning(sheet, range(start, run.stop), run, vocabulary)
    # "The reports" after a kind of report repeats it.
    return (
        None
        if seen
        and start == run.start == index
        and sheet.form(index - 1) in ("the", "those")
        and sheet.gap(index - 1) == "("
        else mention
    )


def _lacking(sheet: Sheet, index: int, vocabulary: Vocabulary) -> range | None:
    """A known kind of record that starts here and that is not plainly one of the office's."""
    for length in (3, 2, 1):
        run = range(index, index + length)
        if tuple(sheet.forms[index : run.stop]) in vocabulary.record_words and all(map(sheet.free, run)):
            is_topic = (
                length == 1
                and vocabulary.topics.knows(sheet.forms[index])
                and sheet.forms[index] not in listed("loose_record")
            )
            return None if _is_something_else(sheet, run) or is_topic else run
    return None


def _generic(sheet: Sheet, run: range, vocabulary: Vocabulary, seen: bool) -> Mention | None:
    """ "Records" means every kind, unless a word of one kind's name goes with it."""
    head = run[-1]
    if sheet.form(head + 1) in (
        "request",
        "act",
        "officer",
        "office",
        "law",
        "section",
        "custodian",
        "department",
    ):
        return None
    of = (
        sheet.form(head + 1) == "of"
        and sheet.field_at(head + 2) in (None, "topics")
        and head + 2 < len(sheet.words)
    )
    for index in (*run[:-1][-1:], *([head + 2] if of else [])):
        keys = [
            term.key
            for term in vocabulary.policy.in_use["record_types"]
            if root(sheet.forms[index]) in map(root, forms_of(term.label)[:-1] or forms_of(term.label))
        ]
        if len(keys) == 1:
            return Mention(
                "record_types",
                keys[0],
                *sheet.span(range(min(index, head), max(index, head) + 1)),
                "meaning",
                LIKELY,
            )
    owned = re.search(r"\b(?:in|from|of|among) (?:[\w'-]+ ){0,5}$", sheet.lead(head)) and sheet.forms[
        head
    ] in ("file", "record")
    listed_too = re.search(r"\b(?:other|all|any) $", sheet.lead(head)) and not owned
    if (
        seen and not listed_too and not re.search(r"(?:[,;]|\band|\bplus) (?:\w+ )?$", sheet.lead(head))
    ) or sheet.field_at(head - 1) == "record_types":
        return None
    state = (
        "reference"
        if _ALREADY_ASKED.search(sheet.lead(head))
        and not re.search(r"(?:cop\w+ of|all public|any public|for public|your) $", sheet.lead(head))
        else "every"
    )
    return Mention(
        "record_types", "", *sheet.span(run[-1:]), state="reference" if state == "reference" else "every"
    )


def _by_meaning(sheet: Sheet, run: range, noun: range, vocabulary: Vocabulary) -> Mention:
    stop = run.stop
    if sheet.form(stop) in ("of", "from", "that", "filed", "written", "made", "after"):
        while (
            sheet.field_at(stop) in (None, "topics")
            and sheet.joined(stop)
            and stop - run.stop < 8
            and sheet.forms[stop] not in ("about", "on", "for", "at", "to")
        ):
            stop += 1
    whole = range(run.start, stop)
    fit = vocabulary.record_types.fit(sheet.phrase(whole), sheet.forms[whole.start : whole.stop])
    candidates = tuple(key for key in (fit.key, fit.second) if key)
    if fit.score < 0.42:
        return Mention(
            "record_types", "", *sheet.span(noun), sure=UNSURE, state="unplaced", candidates=candidates
        )
    sure = LIKELY if fit.margin > 0.15 and fit.score > 0.6 else SHAKY if fit.margin > 0.05 else UNSURE
    used = [index for index in whole if index in noun or vocabulary.record_types.knows(sheet.forms[index])]
    return Mention(
        "record_types",
        fit.key,
        *sheet.span(range(used[0], used[-1] + 1)),
        "meaning",
        sure,
        candidates=candidates[1:],
    )
