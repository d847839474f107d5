"""Kinds of record, in words other than the office's own."""

from collections.abc import Sequence
from dataclasses import replace

from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, UNSURE, Mention, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue, opening

_ANY_RECORD = cue(
    r"(every|any|all) (kind|type|sort|form)s? of \w+",
    r"all(?= (that )?you('ve got| have| hold) (on|about|regarding|concerning)\b)",
    r"what(ever)?(?= (you|your|the|(?-i:[A-Z])\w+) [^,.]{0,70}?\b(ha(s|ve)|holds?|keeps?)\b)",
)
_THE_SAME = cue(
    r"the ones(?= (for|from|on|about)\b)|likewise|ditto",
    r"(the )?same( (things?|again|records|documents|kind of \w+))?(?=,? (again|for|from|on|about|as|but)\b)",
    r"(?:(?<=send )|(?<=like )|(?<=want )|(?<=see )|(?<=have )|(?<=need )|(?<=provide )|(?<=request ))"
    r"(me )?(them|those|these|it|copies|a copy)(?! (of|\w+s)\b)",
)
_SENT_BY = closing("by|via|my|our|an|please|to|can|you|reply|through|over|this")
_SENT_TO = opening("me|us|them|it|address|is fine|is best|to me|:")
_ALREADY_ASKED = closing("these|those|this|such|requested|responsive|said|open|of|our|my|the above|public")
_ASKED_NOW = closing(r"cop\w+ of|(all|any|for) public|(all|any) of")
_WRITTEN_BEFORE = closing("(my|our) (earlier|previous|last|original)")
_NOT_RECORDS = opening("request|act|officer|office|law|section|custodian|department|desk|team|the subject")
_ASKS_FOR = closing(
    r"(cop(y|ies)|except|ask\w*|request\w*|appl\w+|look\w+|all|any|save|instead|not|need|search|exception"
    r"|chance|grateful|obliged|writing|write|is|just|only|hoping|each|both|set|release|disclosure) (for|of)"
)
_SAYS_ABOUT = opening("about|on|regarding|concerning|relating")
_SETTING_APART = (
    "except",
    "no",
    "not",
    "excluding",
    "including",
    "but",
    "than",
    "without",
    "save",
    "bar",
    "minus",
)
_JOINING = ("and", "or", "plus", "as", "with", *_SETTING_APART)
_LONGEST = 4


def mark_kinds(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Mark known words for records. Run before the sites, so that "Payroll Ledger" is no new name."""
    for length in range(_LONGEST, 0, -1):
        for start in range(len(sheet.words) - length + 1):
            run = range(start, start + length)
            keys = vocabulary.record_words.get(tuple(sheet.forms[start : run.stop]), ())
            left_open = length == 1 and sheet.forms[start] in listed("loose_record")
            if len(keys) == 1 and not left_open and _is_open(sheet, run) and _is_a_noun(sheet, run):
                sheet.mark(sheet.mention("record_types", run, keys[0], sure=LIKELY))


def _is_open(sheet: Sheet, run: range) -> bool:
    """Free words, or a longer phrase around a shorter name: "inspection notes"."""
    inside = [(mark.field, sheet.run_of(mark)) for index in run if (mark := sheet.marks[index])]
    return all(map(sheet.joined, run[1:])) and all(
        field in ("topics", "record_types") and set(words) < set(run) for field, words in inside
    )


def _is_a_noun(sheet: Sheet, run: range) -> bool:
    """Not a word of somebody's name, nor one that qualifies the next, as in "lease negotiations"."""
    index = run[0]
    if len(run) > 1:
        return True
    in_a_name = (
        sheet.proper(index) and sheet.joined(index) and sheet.free(index - 1) and sheet.proper(index - 1)
    )
    qualifies = sheet.joined(index + 1) and sheet.is_loose(index + 1) and not sheet.is_plural(index)
    if sheet.words[index].possessive or (qualifies and sheet.form(index + 1) not in listed("loose_record")):
        return False
    return not in_a_name and sheet.forms[index] not in EMPTY_WORDS


def settle_kinds(sheet: Sheet, vocabulary: Vocabulary, named: Sequence[str]) -> None:
    """Withdraw the kinds that are only talked about, then mark the looser nouns for records.

    `named` are the kinds that the message names plainly, which a looser noun may repeat.
    """
    for found in _ANY_RECORD.finditer(sheet.text):
        if all(map(sheet.free, run := sheet.indexes(*found.span()))):
            sheet.mark(sheet.mention("record_types", run, state="every"))
    for found in _THE_SAME.finditer(sheet.text):
        run = sheet.indexes(*found.span())
        if all(map(sheet.free, run)) and not any(one.end < found.start() for one in sheet.of("record_types")):
            sheet.mark(sheet.mention("record_types", run, state="reference"))
    seen = False
    for index, word in enumerate(sheet.words):
        mention = sheet.marks[index]
        if mention and mention.field == "record_types" and mention.start == word.start:
            if _is_delivery(sheet, mention):
                sheet.mark(replace(mention, field="noise", key=""))
            elif seen and _is_talked_about(sheet, sheet.run_of(mention), vocabulary):
                sheet.withdraw(mention)
            else:
                seen = True
        elif sheet.free(index) and (loose := _loose(sheet, index, vocabulary, named, seen)):
            sheet.mark(loose)
            seen = True


def kinds_in_names(sheet: Sheet, vocabulary: Vocabulary) -> list[Mention]:
    """Where nothing else is asked for, "send the Ashby contract" asks for the contract itself."""
    if sheet.of("record_types", "body"):
        return []
    names = (sheet.run_of(one) for one in sheet.of("matters") if one.key)
    return [
        sheet.mention("record_types", run[-1:], keys[0], sure=LIKELY)
        for run in names
        if len(keys := vocabulary.record_words.get((sheet.forms[run[-1]],), ())) == 1
        and sheet.link(run[0]) < 0
    ]


def _is_delivery(sheet: Sheet, mention: Mention) -> bool:
    run = sheet.run_of(mention)
    if sheet.forms[run[0]] not in ("email", "e", "mail", "text", "letter") or sheet.is_plural(run[-1]):
        return False
    return sheet.follows(run[0], _SENT_BY) or sheet.precedes(run[-1], _SENT_TO)


def _is_talked_about(sheet: Sheet, run: range, vocabulary: Vocabulary) -> bool:
    """In "emails about the contract" no contract is asked for."""
    link = sheet.link(run[0])
    word = sheet.form(link)
    if word in ("and", "or"):  # "about bids and contracts"
        in_the_subject = link == run[0] - 1 and not sheet.gap(link) and sheet.is_subject(link - 1)
        is_topic = len(run) == 1 and vocabulary.topics.knows(sheet.forms[run[0]])
        after_a_topic = sheet.field_at(link - 1) in (None, "topics")
        return in_the_subject and is_topic and after_a_topic and not sheet.precedes(run[-1], _SAYS_ABOUT)
    if word in ("for", "of", "under") and not sheet.is_subject(run[0]):
        spelt_out = sheet.marks[link - 1] if link else None  # "records of invoices"
        return not sheet.follows(link + 1, _ASKS_FOR) and not (spelt_out and spelt_out.state == "every")
    return sheet.is_subject(run[0]) and word not in _SETTING_APART


def _loose(
    sheet: Sheet, index: int, vocabulary: Vocabulary, named: Sequence[str], seen: bool
) -> Mention | None:
    """A noun for records that does not say which of the office's kinds it means."""
    noun = _loose_noun(sheet, index, vocabulary)
    if not noun or (seen and sheet.is_subject(index)):
        return None
    if sheet.form(index - 1) in ("i", "we") or (sheet.form(index - 1) in ("my", "our") and index > 2):
        return None  # "we note", "further to my voicemail"
    if sheet.follows(index, _WRITTEN_BEFORE):
        return None
    start = noun.start
    while sheet.joined(start) and noun.start - start < 2 and _qualifies(sheet, start - 1):
        start -= 1
    run = range(start, noun.stop)
    link = sheet.link(start)
    listed_too = sheet.form(link) in _JOINING or (
        link < 0 and any(map(sheet.gap, range(max(1, start - 1), start + 1)))
    )
    if sheet.forms[noun[-1]] in listed("any_record"):
        return _any_record(sheet, run, vocabulary) if listed_too or not seen else None
    in_the_subject = link > 0 and sheet.is_subject(link - 1) and sheet.field_at(link - 1) in (None, "topics")
    if seen and (not listed_too or (in_the_subject and not sheet.gap(link))):
        return None
    return _by_meaning(sheet, run, noun, vocabulary, named)


def _qualifies(sheet: Sheet, index: int) -> bool:
    return sheet.is_loose(index) or sheet.field_at(index) == "topics"


def _loose_noun(sheet: Sheet, index: int, vocabulary: Vocabulary) -> range | None:
    nouns = listed("any_record", "loose_record")
    noun = None
    for run in (range(index, index + length) for length in (1, 2, 3)):
        known = tuple(sheet.forms[index : run.stop]) in vocabulary.record_words and all(map(sheet.free, run))
        if (
            known
            and _is_a_noun(sheet, run)
            and not (len(run) == 1 and vocabulary.topics.knows(sheet.forms[index]))
        ):
            noun = run
    if not noun and sheet.forms[index] in nouns:
        noun = range(index, index + 1)
    elif sheet.forms[index] == "write" and sheet.form(index + 1) in ("up", "ups") and sheet.free(index + 1):
        noun = range(index, index + 2)
    if not noun or not sheet.joined(noun.stop):
        return noun
    goes_on = sheet.field_at(noun.stop) == "record_types" or (
        sheet.free(noun.stop) and sheet.form(noun.stop) in nouns
    )
    return None if goes_on else noun


def _any_record(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    """The word "records" means every kind, unless a word of one kind's name goes with it."""
    head = run[-1]
    if sheet.precedes(head, _NOT_RECORDS) or (
        sheet.field_at(head - 1) == "record_types" and sheet.joined(head)
    ):
        return None
    partners = [range(head - 1, head + 1)] if len(run) > 1 else []
    if sheet.form(head + 1) == "of" and _qualifies(sheet, head + 2):
        partners.append(range(head, head + 3))
    for words in partners:
        if key := vocabulary.kind_named_by(sheet.forms[words[-1] if words[0] == head else words[0]]):
            return sheet.mention("record_types", words, key, sure=LIKELY)
    repeats = sheet.follows(head, _ALREADY_ASKED) and not sheet.follows(head, _ASKED_NOW)
    return sheet.mention("record_types", run[-1:], state="reference" if repeats else "every")


def _by_meaning(
    sheet: Sheet, run: range, noun: range, vocabulary: Vocabulary, named: Sequence[str]
) -> Mention:
    repeated = [key for key in named if vocabulary.record_types.uses(key, sheet.forms[noun[-1]])]
    if repeated and run == noun:
        return sheet.mention("record_types", noun, repeated[-1], sure=LIKELY)
    whole = range(run.start, _described_until(sheet, run.stop))
    fit = vocabulary.record_types.fit(sheet.phrase(whole), sheet.forms[whole.start : whole.stop])
    used = [index for index in whole if index in noun or vocabulary.record_types.knows(sheet.forms[index])]
    own = vocabulary.record_words.get(tuple(sheet.forms[noun.start : noun.stop]), ())
    if len(own) == 1 and (fit.key == own[0] or len(used) == len(noun)):
        of_another_sort = any(sheet.free(index) and index not in used for index in run)  # "medical notes"
        return sheet.mention("record_types", noun, own[0], sure=SHAKY if of_another_sort else LIKELY)
    if fit.score < 0.42:
        return sheet.mention("record_types", noun, sure=UNSURE, state="unplaced", candidates=fit.choices)
    words = range(used[0], used[-1] + 1)
    sure = fit.sure if fit.words else min(fit.sure, SHAKY)
    return sheet.mention(
        "record_types", words, fit.key, sure=sure, candidates=fit.choices[1:], margin=fit.margin
    )


def _described_until(sheet: Sheet, start: int) -> int:
    """Past the words that say what sort of record it is: "reports written after a call"."""
    stop = start
    if sheet.form(start) in ("of", "from", "that", "filed", "written", "made", "after"):
        while sheet.joined(stop) and stop - start < 8 and sheet.field_at(stop) in (None, "topics"):
            if sheet.forms[stop] in ("about", "on", "for", "at", "to"):
                break
            stop += 1
    return stop
