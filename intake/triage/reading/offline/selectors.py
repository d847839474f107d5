"""Document numbers, people, search terms and limits: the requester's own words that narrow an item."""

import re
from itertools import pairwise

from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import SMALL_WORDS, Field, Mention, Sheet
from intake.triage.reading.patterns import closing, cue

_CODE = re.compile(r"[^\W_]+(?:[-/._:][^\W_]+)*")
# Small numbers, pages, ordinals, fiscal years, dates, telephone numbers and coordinates.
_NO_IDENTIFIER = re.compile(
    r"\d\d?(-\d\d?)?|\d+(st|nd|rd|th|s)|(?i:[fc]y ?[\d/-]{2,9}|q\d)|(\d\d?[-/.]){2}\d{2,4}"
    r"|(\d{3}[-.]){2}\d{4}|\d{1,3}\.\d{3,}"
)
_NOT_A_RECORD = closing(
    r"(forms?|section|(transaction|payment|confirmation)(\Wref\w*)?"
    r"|u\.?s\.?c|c\.?f\.?r|(our|my) (file|ref\w*|claim))\W{0,4}"
    r"(no\W{0,3})?",
    r"[§$£€]",
)
_PLAINLY_A_CODE = re.compile(r"(?=.*[A-Za-z])(?=(.*\d){4})|(\D*\d){6}")
_A_STREET = re.compile(
    r" ([A-Z][\w.]* ){1,3}(?i:st|street|ave|avenue|rd|road|blvd|ct|ln|lane|dr|drive|way)\b"
)
_A_LONG_CODE = re.compile(r"(?=.*[A-Z])(?=(.*\d){5})[A-Z\d]{10,20}")
_REDACTED = cue(r"b\(?[1-9]\)?(?!\w)")
_HEADS_TERMS = closing(r"(term|word|keyword|phrase)s:")
_HEADS_PEOPLE = closing("(individuals|people|persons|officials|employees):")
_LABELS = ("no", "nos", "num", "ref", "id", "ids", "case", "file", "rpt")
_A_LONG_NUMBER = re.compile(r"\d{5,}")
_A_LABEL = re.compile(r"(\b[A-Z]{3,5}\)?:?|\b(?i:no\.?|number|id):?|#) ?$")
_LEAST_CHANCE = 0.02
_QUOTED = re.compile(r'"([^"]{2,80})"')
_TERMS_FOLLOW = cue(
    r"(key ?|search )(word|term|phrase|string)s?|the (word|term|phrase)s?|contain\w*|mention\w*"
)
_TERMS_LISTED = cue(
    r"((key ?|search )(word|term|phrase|string)s?|^terms)(:| are| -|(?= \w+$))(?! ?\")|^keywords?(?= )"
)
_A_TERM = re.compile(r"(?:(?! or | and |\. )[^,;])+")
_BOTH_TERMS = re.compile(r'\w{1,40}("? AND "?\w{1,40}){1,5}')
_LONGEST_TERM = 5
_BETWEEN = closing(r"(between|btwn|among)( [A-Za-z.]+){0,2}")
_A_FORM = cue(r"forms? (?!(19|20)\d\d\b)(?=[\w-]{0,5}\d)[\w-]{1,8}")
_LIMIT_WORDS = cue(
    "(only )?(the )?final (versions?|copies|drafts?|reports? only)( only)?|finals( only)?",
    "(no|not|excluding|without) (the )?drafts",
)


def mark_selectors(sheet: Sheet) -> None:
    """Before the other stages, as a search term may be any word at all."""
    _mark_documents(sheet)
    _mark_people(sheet)
    _mark_quoted_terms(sheet)
    _mark_listed_terms(sheet)
    _mark_other_terms(sheet)


def mark_limits(sheet: Sheet) -> list[Mention]:
    """A limit may hold other mentions, which stay."""
    limits = [Mention("limit", "", *found.span()) for found in _LIMIT_WORDS.finditer(sheet.text)]
    for form in _A_FORM.finditer(sheet.text):  # One that the office does not list is narrower than any kind.
        run = sheet.indexes(*form.span())
        if not any(mark and mark.how == "name" for mark in sheet.marks[run.start : run.stop]):
            limits.append(Mention("limit", "", *form.span()))
            sheet.mark(sheet.mention("record_types", run, state="every"))
    # An agency's mark for a name that it left out of its log.
    limits += [
        Mention("limit", "", *found.span()) for found in _REDACTED.finditer(sheet.text) if found[0].islower()
    ]
    for run in sheet.phrases("limit"):
        if not any(one.start < sheet.span(run)[1] and sheet.span(run)[0] < one.end for one in limits):
            is_sure = sheet.chance(run, "limit") > 0.5
            limits += [sheet.mention("limit", run)] if is_sure and any(map(sheet.is_loose, run)) else []
    return limits


def mark_listed_names(heading: Sheet, entry: Sheet) -> None:
    """A short entry under "the following terms:" is a search term, whatever it looks like."""
    words = entry.trimmed(range(len(entry.words)))
    field: Field = "keywords" if _HEADS_TERMS.search(heading.text) else "people"
    if 0 < len(words) <= _LONGEST_TERM and (field == "keywords" or _HEADS_PEOPLE.search(heading.text)):
        entry.mark(_named(entry, field, words))


def is_surely_a_document(written: str) -> bool:
    """Letters and digits in a long unbroken run, as a contract's number is. No letterhead has one."""
    return bool(_A_LONG_CODE.fullmatch(written))


def is_a_short_form(sheet: Sheet, run: range) -> bool:
    """Initials in brackets after the words that they stand for."""
    written = sheet.phrase(run).removesuffix("s")
    if len(run) > 1 or not written.isupper() or "(" not in sheet.gap(run[0]):
        return False
    before = {word.text[0].upper() for word in sheet.words[max(0, run[0] - len(written) - 3) : run[0]]}
    return {written[0], written[-1]} <= before


def _mark_documents(sheet: Sheet) -> None:
    for phrase in sheet.phrases("documents"):
        start, end = sheet.span(phrase)
        codes = [code for code in _CODE.finditer(sheet.text) if code.start() < end and start < code.end()]
        codes = [code for code in codes if code[0].lower() not in ("and", "or")] or codes
        while (
            len(codes) > 1
            and codes[0][0].isalpha()
            and (len(codes[0][0]) > 4 or codes[0][0].lower() in _LABELS)
        ):
            del codes[0]  # a label
        first = codes[0].start()
        for code, following in pairwise(codes):  # "NP 25061402" is one number, and "88213 88290" two
            if sheet.text[code.end() : following.start()].strip(" #-") or len(code[0]) > 4 < len(
                following[0]
            ):
                _mark_document(sheet, first, code.end())
                first = following.start()
        _mark_document(sheet, first, codes[-1].end())
    for code in _CODE.finditer(sheet.text):
        run = sheet.indexes(*code.span())
        labelled = _A_LONG_NUMBER.fullmatch(code[0]) and _A_LABEL.search(sheet.text, 0, code.start())
        least = _LEAST_CHANCE if labelled or not code[0][0].isdigit() else 10 * _LEAST_CHANCE
        likely = (labelled or _PLAINLY_A_CODE.match(code[0])) and sheet.chance(
            run, "documents", "keywords"
        ) > least
        likely = likely or (is_surely_a_document(code[0]) and sheet.chance(run, "requester") < 0.5)
        if likely and all(map(sheet.free, run)) and sheet.chance(run, "keywords") < 0.7:
            _mark_document(sheet, *code.span())


def _mark_document(sheet: Sheet, start: int, end: int) -> None:
    written, run = sheet.text[start:end], sheet.indexes(start, end)
    is_one = re.search(r"\d.*\d", written) and not _NO_IDENTIFIER.fullmatch(written)
    taken = any(sheet.field_at(index) in ("matters", "noise") for index in run)
    is_one = is_one and not _A_STREET.match(sheet.text, end)
    if is_one and not taken and not sheet.follows(run[0], _NOT_A_RECORD):
        sheet.mark(Mention("documents", written, start, end))


def _mark_people(sheet: Sheet) -> None:
    for phrase in sheet.phrases("people"):
        for run in sheet.pieces(phrase, [sheet.forms[index] not in ("and", "or") for index in phrase]):
            run = sheet.trimmed(run) if sheet.forms[run[0]] != "between" else run[1:]
            if not all(sheet.field_at(index) in ("matters", "custodians", "noise") for index in run):
                for one in _one_by_one(sheet, run):
                    _mark_person(sheet, one)
    for first, second in pairwise(sheet.of("people")):
        opening, ending = sheet.run_of(first), sheet.run_of(second)
        paired = opening and sheet.text[first.end : second.start].lower().split()[:1] in (["and"], ["&"])
        if paired and sheet.marks[opening[0]] == first and sheet.follows(opening[0], _BETWEEN):
            both = range(opening.start, ending.stop)
            sheet.mark(_named(sheet, "people", both, f"between {first.key} and {second.key}"))


def _one_by_one(sheet: Sheet, run: range) -> list[range]:
    """A list of people whose line breaks were lost. Each starts at a given name, or else has two words."""
    starts = [run.start]
    for index in run[2:-1] if listed("titles", "roles").isdisjoint(sheet.forms[run.start : run.stop]) else ():
        length = (
            index
            - starts[-1]
            - sum(sheet.gap(i) == "-" or len(sheet.forms[i]) == 1 for i in range(starts[-1] + 1, index))
        )
        is_given, next_is_given = (sheet.forms[i] in listed("given_names") for i in (index, index + 1))
        is_whole = (
            sheet.gap(index) != "-" and sheet.words[index].text.istitle() and len(sheet.forms[index]) > 1
        )
        if length >= 2 and is_whole and (is_given or (len(run) > 5 and not next_is_given)):
            starts.append(index)
    return [range(*ends) for ends in pairwise([*starts, run.stop])]


def _mark_person(sheet: Sheet, run: range) -> None:
    name = run
    while len(name) > 1 and (sheet.forms[name[0]] in listed("titles", "roles") | SMALL_WORDS):
        name = name[1:]
    is_a_name = not sheet.cased or any(sheet.words[index].capitalised for index in name)
    if is_a_name and sheet.forms[name[-1]] not in listed("titles", "roles") | SMALL_WORDS:
        sheet.mark(_named(sheet, "people", run, sheet.name(name)))


def _mark_quoted_terms(sheet: Sheet) -> None:
    for quoted in _QUOTED.finditer(sheet.text):
        run = sheet.indexes(*quoted.span(1))
        announced = _TERMS_FOLLOW.search(sheet.text, 0, quoted.start()) and sheet.chance(run, "nothing") < 0.5
        if run and is_a_short_form(sheet, run):
            sheet.mark(sheet.mention("noise", run))
        elif run and (announced or sheet.chance(run, "keywords") > 0.4):
            sheet.mark(_named(sheet, "keywords", run))


def _mark_listed_terms(sheet: Sheet) -> None:
    if listing := _TERMS_LISTED.search(sheet.text):
        for term in _A_TERM.finditer(sheet.text, listing.end()):
            run = sheet.trimmed(sheet.indexes(*term.span()))
            if len(run) > _LONGEST_TERM or sheet.chance(run, "period", "nothing", "requester") > 0.5:
                break
            if run and not any(sheet.field_at(index) == "keywords" for index in run):
                sheet.mark(_named(sheet, "keywords", run))


def _mark_other_terms(sheet: Sheet) -> None:
    for phrase in sheet.phrases("keywords"):
        announced = _TERMS_FOLLOW.search(sheet.text, 0, sheet.words[phrase[0]].start)
        kept = (
            ("keywords", "documents", "period")
            if announced
            else ("keywords", "documents", "period", "matters")
        )
        for run in sheet.pieces(phrase, [sheet.field_at(index) not in kept for index in phrase]):
            if (run := sheet.trimmed(run)) and (
                announced or not sheet.phrase(run).islower() or sheet.chance(run, "keywords") > 0.8
            ):
                sheet.mark(_named(sheet, "keywords", run))
    for both in _BOTH_TERMS.finditer(sheet.text) if sheet.cased else ():
        run = sheet.indexes(*both.span())
        terms = [
            sheet.run_of(mark) for index in run if (mark := sheet.marks[index]) and mark.field == "keywords"
        ]
        whole = range(min(one.start for one in (run, *terms)), max(one.stop for one in (run, *terms)))
        if sheet.chance(run, "keywords") > 0.1 or _TERMS_FOLLOW.search(sheet.text):
            sheet.mark(_named(sheet, "keywords", whole, sheet.phrase(whole).replace('"', "")))


def _named(sheet: Sheet, field: Field, run: range, name: str = "") -> Mention:
    return Mention(field, name or sheet.name(run), *sheet.span(run))
