"""Where the words for an office start and end: "the team that issues permits"."""

from directive.engine.scope import SELECTORS
from intake.triage.reading.english import listed
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import cue, opening
from intake.triage.reading.words import forms_of

_DUTIES = opening(
    r"((at|in|of|within) (your|the) (\w+ )?\w+ |there |over there )?"
    r"(who|that|which|whose|in charge|responsible|charged with|tasked with|(you|they)(?! (have|hold|keep))"
    r"|(handl|runn|manag|oversee|look|deal|work|issu)ing)"
)
_DUTIES_END = cue(
    r"[,;:()?!]| - |\.( |$)|as well as|but|except|excluding|other than|please",
    r"(?<!off )(?<!work )(?<!works )(?<!focus )(?<!advise )on(?= (the )?\w+ (of|at|for)\b)",
    "about|regarding|concerning|relating|related|pertaining|dated|covering|during|between|since",
    "from(?= (the|your|both|who))|for the (period|years?)|(and|or) (by|from|also|any|all|your|who\\w+)",
    r"and the(?= [\w' ]{0,30}(who|that|office|department|team|staff|unit))|(for|to send me) (its|their|the)$",
)
_HOLD = (
    "ha(s|ve|d)|holds?|held|keeps?|kept|sent|wrote|received|produced?|prepared|filed|should|would|will|may"
)
HOLDS = opening(_HOLD, "(please|to) (send|provide|supply|produce)", "(send|provide) (their|its)")
_HOLDS_LATER = cue(rf"(?<!who )(?<!that )(?<!which )({_HOLD}|to (send|provide|supply|produce))")
_A_TRADE = cue(r"\w{3,}([eo]r|ist|ian|ant)")
_ANYONE = frozenset({"person", "those", "one", "anyone", "someone", "individual"})
# Filler in a request, and yet part of what an office is called.
_QUALIFIERS = forms_of("public law general internal traffic record information code it")
# Words that do not tell one office from another.
PLAIN = (
    listed("offices", "regions")
    | EMPTY_WORDS - {"law", "traffic", "code"}
    | {"member", "official", "officer"}
)
_LONGEST_NAME = 6


def office_phrase(sheet: Sheet, head: int, vocabulary: Vocabulary) -> range | None:
    """The noun phrase around a word, if that word is a noun for staff or for an office."""
    if not _is_head(sheet, head, vocabulary):
        return None
    return range(_start(sheet, head, vocabulary), _stop(sheet, head, vocabulary))


def _is_open(sheet: Sheet, index: int) -> bool:
    """A topic's name may turn out to be part of an office's: "the permitting team"."""
    return sheet.free(index) or sheet.field_at(index) == "topics"


def _is_head(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    form = sheet.forms[index]
    if not sheet.free(index):
        return _is_open(sheet, index) and form in vocabulary.roles
    if form == "custodian" and not sheet.is_plural(index):
        return False  # of the records, and not of a building
    if form in _ANYONE:
        return sheet.precedes(index, _DUTIES)
    if form in ("whoever", "whomever") or form in vocabulary.staff_nouns:
        return True
    return bool(_A_TRADE.fullmatch(form)) and sheet.is_plural(index) and vocabulary.custodians.knows(form)


def _start(sheet: Sheet, head: int, vocabulary: Vocabulary) -> int:
    def qualifies(index: int) -> bool:
        form, determined = sheet.forms[index], sheet.form(index - 1) in ("the", "your")
        if sheet.field_at(index) == "record_types":
            return index == head - 1 and determined  # "the contracts team"
        if form == "and":  # "the parks and gardens staff"
            partner = sheet.form(index - 1)
            paired = sheet.form(index - 2) in ("the", "your") or sheet.form(index - 2) in vocabulary.own_words
            return (
                index < head - 1
                and paired
                and _is_open(sheet, index - 1)
                and partner not in vocabulary.staff_nouns
            )
        if sheet.words[index].possessive and (form in PLAIN or form in vocabulary.own_words):
            return False
        hyphenated = "-" in (sheet.gap(index), sheet.gap(index + 1))
        inside = hyphenated or (
            form not in SMALL_WORDS
            and index == head - 1
            and sheet.is_loose(index - 1)
            and sheet.joined(index)
        )
        return _is_open(sheet, index) and (form not in EMPTY_WORDS or form in _QUALIFIERS or inside)

    start = head
    while sheet.joined(start) and head - start < _LONGEST_NAME and qualifies(start - 1):
        start -= 1
    return start


def _stop(sheet: Sheet, head: int, vocabulary: Vocabulary) -> int:
    """Past any further nouns for staff, and past "of ..." after a title."""
    stop = head + 1
    for index in range(stop, min(stop + 3, len(sheet.words))):  # "chief financial officer"
        if not (sheet.joined(index) and _is_open(sheet, index)) or sheet.forms[index] in SMALL_WORDS:
            break
        if sheet.forms[index] in vocabulary.staff_nouns:
            stop = index + 1
        elif sheet.forms[index - 1] not in listed("ranks"):
            break
    if sheet.form(stop) not in ("of", "for") or not sheet.joined(stop):
        return stop
    titled = sheet.form(stop) == "of" and sheet.forms[stop - 1] in listed("ranks") | listed("surely_offices")
    end = stop + 1 + (sheet.form(stop + 1) in ("the", "your"))
    while sheet.joined(end) and _is_open(sheet, end):
        if not (sheet.proper(end) or (titled and sheet.forms[end] not in SMALL_WORDS - {"most"})):
            break
        stop = end = end + 1
    return stop


def with_duties(sheet: Sheet, name: range) -> range:
    """The name with the clause that says what the office does."""
    rest = sheet.rest(name[-1], 160)
    duties = _DUTIES.match(rest) if sheet.joined(name.stop) else None
    if not duties and not {sheet.form(name[0] - 1), sheet.forms[name[0]]} & listed("whichever"):
        return name
    skip = duties.end() if duties else 0
    ends = (_DUTIES_END.search(rest, skip), _HOLDS_LATER.search(rest, skip + 8))
    reach = sheet.span(name)[1] + min((found.start() for found in ends if found), default=len(rest))
    stop = name.stop
    while stop < len(sheet.words) and sheet.words[stop].end <= reach:
        owned = sheet.form(stop - 1) in ("its", "their") and sheet.form(stop - 2) == "for"
        is_asked_for = (
            sheet.field_at(stop) == "record_types"
            and sheet.chance(range(stop, stop + 1), "record_types") > 0.5
        )
        if owned or is_asked_for or sheet.field_at(stop) in ("matters", "period", "custodians", *SELECTORS):
            break
        stop += 1
    while stop > name.stop and sheet.forms[stop - 1] in SMALL_WORDS:
        stop -= 1
    return range(name.start, stop)
