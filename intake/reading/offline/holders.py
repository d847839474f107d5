"""Who holds the records: offices named loosely, as "your lawyers" or "the team that issues permits"."""

import re

from intake.reading.english import listed
from intake.reading.offline.gazetteer import is_place
from intake.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, SMALL_WORDS, UNSURE, Mention, Sheet
from intake.reading.offline.senses import Fit
from intake.reading.offline.vocabulary import Vocabulary

_EVERY_OFFICE = re.compile(
    r"\b(?:every|all|each|any)(?: of)?(?: (?:the|your|other|single|\w+'s|city|county|council))* "
    r"(?:offices?|departments?|divisions?|units?|teams?|custodians?|sections?|programs?|branch(?:es)?"
    r"|bureaus?"
    r"|directorates?)\b(?! (?:e-?mails?|records|memos|that|which|who))|\b(?:everyone|everybody"
    r"|everywhere)(?= (?:but|except))",
    re.IGNORECASE,
)
_MODIFIERS = (
    r"(?:(?:both|either|only|just|the|your|its|any|all|those|that|an?|whichever|whatever|[\w-]+'s?) ){0,4}$"
)
_HOLDS = re.compile(
    r"\b(?:by|from|with|of|in|at|between|to|ask|asking|search|try|that|what|where|whatever|anything"
    r"|everything|are|is"
    r"|would|could|can|not|but|except|excluding|than|out|skip|(?:e-?mail|record|memo|file|document|report"
    r"|one)s) " + _MODIFIERS
)
_LISTED = re.compile(r"(?:,|\band|\bor|\bplus|\bas well as) (?:(?:by|from|with|of) )?" + _MODIFIERS)
_YOURS = re.compile(
    r"\b(?:your|(?:city|county|department|agency|council|district|authority|university|state)'s) $"
)
_DEFINES = re.compile(
    r" (?:(?:at|in|of|within) (?:your|the) (?:\w+ )?\w+ |there |over there )?"
    r"(?:who|that|which|whose|in charge|responsible|charged with|tasked with|(?:you|they) (?!have|hold|keep)"
    r"|(?:handl|runn|manag|oversee|look|deal|work|issu)ing\b)"
)
_ENDS = re.compile(
    r"[,;:()?!]| - |\.(?: |$)| (?:about|regarding|concerning|relating|related|pertaining|dated|covering"
    r"|during|between"
    r"|from|since|please|for the (?:period|years?)|(?:and|or) (?:by|from|also|any|all|your)"
    r"|and the (?=[\w' ]{0,30}(?:who|that|office"
    r"|department|team|staff|unit))|as well as|but|except|excluding|other than)\b"
)
_HOLDING_VERB = re.compile(
    r" (?:has|have|had|holds?|held|keeps?|kept|sent|wrote|received|produced?|should|would|will|may)\b"
)
_NOT_STAFF = frozenset(
    {"side", "shop", "arm", "force", "service", "program", "group", "counter", "head", "function", "wing"}
)
_ANYONE = frozenset(
    {"whoever", "whomever", "person", "those", "one", "anyone", "someone", "individual", "official"}
)
_PLAIN = listed("offices") | listed("regions") | EMPTY_WORDS | {"member", "official", "officer"}


def mark_holders(sheet: Sheet, vocabulary: Vocabulary, expected: bool = False) -> None:
    """`expected` says that the whole clause names offices, as a form's field does."""
    for found in _EVERY_OFFICE.finditer(sheet.text):
        if all(map(sheet.free, sheet.indexes(*found.span()))):
            sheet.mark(Mention("custodians", "", *found.span(), state="every"))
    for index in range(len(sheet.words)):
        if _is_head(sheet, index, vocabulary):
            name = _noun_phrase(sheet, index, vocabulary)
            if mention := _judge(sheet, name, _defined(sheet, name), vocabulary, expected):
                sheet.mark(mention)
    for run in list(
        sheet.runs([sheet.free(i) and sheet.forms[i] not in EMPTY_WORDS for i in range(len(sheet.words))])
    ):
        if mention := _short_name(sheet, run, vocabulary, expected):
            sheet.mark(mention)


def _is_head(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    form = sheet.forms[index]
    if not (sheet.free(index) or (sheet.field_at(index) == "topics" and form in vocabulary.roles)):
        return False
    if form in _ANYONE:
        return form.startswith("who") or bool(_DEFINES.match(sheet.rest(index)))
    return form in vocabulary.roles or form in listed("offices")


def _noun_phrase(sheet: Sheet, head: int, vocabulary: Vocabulary) -> range:
    def open_word(index: int) -> bool:
        return sheet.free(index) or sheet.field_at(index) == "topics"

    start, stop = head, head + 1
    while (
        sheet.joined(stop)
        and open_word(stop)
        and sheet.forms[stop] in vocabulary.roles | listed("offices")
        and sheet.forms[stop] not in SMALL_WORDS
    ):
        stop += 1
    while sheet.joined(start) and head - start < 6:
        form, hyphenated = sheet.forms[start - 1], "-" in (sheet.gap(start), sheet.gap(start - 1))
        qualifies = (
            sheet.field_at(start - 1) == "record_types"
            and start == head
            and sheet.form(start - 2) in ("the", "your")
        )
        pairs = (
            form == "and"
            and start < head
            and start > 2
            and sheet.free(start - 2)
            and sheet.form(start - 3) in ("the", "your")
            and sheet.form(start - 2) not in vocabulary.roles | listed("offices")
        )
        plain = (
            form not in EMPTY_WORDS
            or hyphenated
            or form in ("public", "law", "general", "internal", "traffic", "record", "information", "code")
        )
        if not (qualifies or pairs or (open_word(start - 1) and plain)) or (
            sheet.words[start - 1].possessive and form in _PLAIN
        ):
            break
        start -= 1
    if sheet.form(stop) in ("of", "for") and sheet.joined(stop):
        end = stop + 1 + (sheet.form(stop + 1) in ("the", "your"))
        titled = sheet.forms[stop - 1] in (
            "head",
            "chief",
            "director",
            "office",
            "department",
            "division",
            "bureau",
        )
        while (
            open_word(end)
            and sheet.joined(end)
            and (
                sheet.proper(end)
                or (titled and sheet.form(stop) == "of" and sheet.forms[end] not in SMALL_WORDS)
            )
        ):
            stop = end = end + 1
    return range(start, stop)


def _defined(sheet: Sheet, name: range) -> range:
    """The name with the clause that says what the office does."""
    end, rest = sheet.span(name)[1], sheet.rest(name[-1], 160)
    opening = _DEFINES.match(rest)
    if not opening and not re.search(
        r"\b(?:who(?:m?ever)|whichever|whatever) $",
        sheet.lead(name[0])
        + sheet.forms[name[0]] * sheet.forms[name[0]].startswith("who")
        + " " * sheet.forms[name[0]].startswith("who"),
    ):
        return name
    skip = opening.end() if opening else 0
    endings = (_ENDS.search(rest, skip), _HOLDING_VERB.search(rest, skip + 6))
    reach = end + min((found.start() for found in endings if found), default=len(rest))
    stop = name.stop
    while (
        stop < len(sheet.words)
        and sheet.words[stop].end <= reach
        and sheet.field_at(stop) not in ("matters", "period", "custodians")
    ):
        stop += 1
    while stop > name.stop and sheet.forms[stop - 1] in SMALL_WORDS:
        stop -= 1
    return range(name.start, stop)


def _judge(sheet: Sheet, name: range, whole: range, vocabulary: Vocabulary, expected: bool) -> Mention | None:
    lead, last = sheet.lead(name[0]), sheet.words[name[-1]]
    forms = sheet.forms[whole.start : whole.stop]
    yours = _YOURS.search(lead)
    listed_after = _LISTED.search(lead) and any(
        mention.end <= last.start for mention in sheet.of("custodians")
    )
    before_record = sheet.field_at(name.stop) == "record_types" or sheet.form(name.stop) in listed(
        "any_record"
    )
    placed = expected or yours or last.possessive or listed_after or before_record or _HOLDS.search(lead)
    placed = placed or _HOLDING_VERB.match(sheet.rest(whole[-1])) or re.fullmatch(_MODIFIERS, lead)
    about = sheet.is_subject(name[0]) and not (yours and _HOLDING_VERB.match(sheet.rest(whole[-1])))
    about = (
        about
        and not re.search(r"\b(?:by|from|with|that) " + _MODIFIERS, lead)
        and not _HOLDING_VERB.match(sheet.rest(whole[-1]))
    )
    if (
        not placed
        or about
        or set(sheet.forms[name.start : name.stop])
        & listed("outsiders") - {"public", "customer", "student", "patient", "business"}
    ):
        return None
    telling = [form for form in forms if form not in _PLAIN or form in ("law", "traffic", "code")]
    if (
        set(telling) <= vocabulary.own_words
        and not any(map(vocabulary.custodians.knows, telling))
        and "charge" not in forms
    ):
        return (
            Mention("noise", "", *sheet.span(name))
            if whole == name and last.form in listed("offices") - _NOT_STAFF
            else None
        )
    fit = vocabulary.custodians.fit(sheet.phrase(whole), forms)
    titled = [
        index
        for index in name
        if sheet.proper(index) and sheet.forms[index] not in _PLAIN | vocabulary.own_words
    ]
    if titled and any(not vocabulary.custodians.knows(sheet.forms[index]) for index in titled):
        return _stranger(sheet, name, fit)
    return _by_fit(sheet, name, whole, fit, bool(yours or listed_after or expected))


def _stranger(sheet: Sheet, name: range, fit: Fit) -> Mention | None:
    """A capitalised name that is none of the office's: another office, unless it is a site's or a firm's."""
    forms = sheet.forms[name.start : name.stop]
    runs_on = sheet.joined(name.stop) and sheet.free(name.stop) and sheet.proper(name.stop)
    if (
        runs_on
        or forms[-1] in listed("companies", "any_place") - {"program", "service"}
        or any(map(is_place, forms[:-1]))
    ):
        return None
    if (
        forms[-1] in ("program", "service")
        and not sheet.words[name[-1]].possessive
        and re.search(r"\b(?:with|of|to|at|in) (?:the )?$", sheet.lead(name[0]))
    ):
        return None
    candidates = tuple(key for key in (fit.key, fit.second) if key)
    return Mention("custodians", "", *sheet.span(name), state="unknown", candidates=candidates)


def _by_fit(sheet: Sheet, name: range, whole: range, fit: Fit, surely_staff: bool) -> Mention | None:
    head = sheet.forms[name[-1]]
    is_office = surely_staff or head in (
        "office",
        "department",
        "division",
        "unit",
        "team",
        "bureau",
        "whoever",
    )
    candidates = tuple(key for key in (fit.key, fit.second) if key)
    if fit.score < (0.3 if is_office else 0.5) or (head in _NOT_STAFF and not is_office and fit.words < 0.6):
        return (
            Mention("custodians", "", *sheet.span(whole), state="unknown", candidates=candidates)
            if is_office
            else None
        )
    sure = (
        LIKELY
        if fit.margin > 0.12 and fit.score > 0.45
        else SHAKY
        if fit.margin > 0.04 and (fit.words or fit.score > 0.38)
        else UNSURE
    )
    return Mention("custodians", fit.key, *sheet.span(whole), "meaning", sure, candidates=candidates[1:])


def _short_name(sheet: Sheet, run: range, vocabulary: Vocabulary, expected: bool) -> Mention | None:
    """An office called by a part of its name: "ask Finance", "Legal's emails"."""
    forms = sheet.forms[run.start : run.stop]
    if not all(map(vocabulary.custodians.knows, forms)) or sheet.is_subject(run[0]):
        return None
    holds = re.search(r"\b(?:(?:held|kept|sent) by|from|check with|ask|try|in) $", sheet.lead(run[0]))
    owns = sheet.words[run[-1]].possessive or _HOLDING_VERB.match(sheet.rest(run[-1]))
    named = sheet.words[run[0]].capitalised and (
        holds or owns or (sheet.proper(run[0]) and sheet.field_at(run.stop) == "record_types")
    )
    if not (expected or named or re.search(r"\b(?:(?:held|kept) by|check with) $", sheet.lead(run[0]))):
        return None
    fit = vocabulary.custodians.fit(sheet.phrase(run), forms)
    return _by_fit(sheet, run, run, fit, surely_staff=False) if fit.words >= 0.6 else None
