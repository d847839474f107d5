"""Who holds the records: offices named loosely, as "your lawyers" or "the team that issues permits"."""

from dataclasses import replace

from intake.reading.english import listed
from intake.reading.offline.gazetteer import is_place
from intake.reading.offline.mentions import EMPTY_WORDS, SHAKY, SMALL_WORDS, Mention, Sheet
from intake.reading.offline.senses import Fit
from intake.reading.offline.vocabulary import Vocabulary
from intake.reading.patterns import closing, cue, opening

_OFFICES = "office|department|division|unit|team|custodian|section|program(me)?|branch|bureau|directorate"
_EVERY_OFFICE = cue(
    rf"(every|all|each|any)( of)?( (the|your|other|single|\w+'s|city|county|council))* ({_OFFICES})e?s?"
    r"(?! (e-?mails?|records|memos|that|which|who)\b)",
    r"(every|all) (part|area|corner)s? of (the|your) \w+",
    r"(?<=search )the (whole|entire) \w+(?= (but|bar|except|other than|apart from)\b)",
    r"every(one|body|where)('s)?(?= (but|bar|except|other than|apart from)\b)",
)
_DUTIES = opening(
    r"((at|in|of|within) (your|the) (\w+ )?\w+ |there |over there )?"
    r"(who|that|which|whose|in charge|responsible|charged with|tasked with|(you|they)(?! (have|hold|keep))"
    r"|(handl|runn|manag|oversee|look|deal|work|issu)ing)"
)
_DUTIES_END = cue(
    r"[,;:()?!]| - |\.( |$)|as well as|but|except|excluding|other than|please",
    "about|regarding|concerning|relating|related|pertaining|dated|covering|during|between|since",
    "from(?= (the|your|both|who))|for the (period|years?)|(and|or) (by|from|also|any|all|your|who\\w+)",
    r"and the(?= [\w' ]{0,30}(who|that|office|department|team|staff|unit))|(for|to send me) (its|their|the)$",
)
_HOLD = (
    "ha(s|ve|d)|holds?|held|keeps?|kept|sent|wrote|received|produced?|prepared|filed|should|would|will|may"
)
_HOLDS = opening(_HOLD, "(please|to) (send|provide|supply|produce)")
_HOLDS_LATER = cue(rf"(?<!who )(?<!that )(?<!which )({_HOLD}|to (send|provide|supply|produce))")
_YOURS = closing("your")
_HELD_BY = closing("((held|kept|maintained) by|check with|(files|hands|possession|custody) of)( (the|your))?")
_ASKED_OF = closing("from|ask|try|in|by|with|and|or|but|except|not|than|excluding")
_ENTOURAGE = closing(r"(and|or|plus|with) (his|her|their|its)( \w+){0,2}")
_HEADS_THE_BODY = cue(
    "(heads?( up| of)?|leads|leader of|runs|in charge of|top of|boss of) (the|your|this) (whole |entire )?"
    rf"({'|'.join(sorted(listed('bodies')))}|organisation|place)(?!'s| of)"
)
_AIDES = frozenset(
    {"assistant", "aide", "deputy", "boss", "manager", "supervisor", "chief", "secretary", "adviser"}
)
_A_TRADE = cue(r"\w{3,}([eo]r|ist|ian|ant)")
_ANYONE = frozenset({"person", "those", "one", "anyone", "someone", "individual"})
_NOT_HOLDERS = ("for", "against", "about", "on", "regarding", "concerning", "involving")
# Filler in a request, and yet part of what an office is called.
_QUALIFIERS = frozenset(
    {"public", "law", "general", "internal", "traffic", "record", "information", "code", "it"}
)
_PLAIN = (
    listed("offices", "regions")
    | EMPTY_WORDS - {"law", "traffic", "code"}
    | {"member", "official", "officer"}
)
_LONGEST_NAME = 6


def mark_holders(sheet: Sheet, vocabulary: Vocabulary, expected: bool = False) -> None:
    """`expected` says that the whole clause names offices, as a form's field does."""
    for found in _EVERY_OFFICE.finditer(sheet.text):
        if all(map(sheet.free, run := sheet.indexes(*found.span()))):
            sheet.mark(sheet.mention("custodians", run, state="every"))
    for named in sheet.of("custodians"):
        _settle_named(sheet, named, vocabulary)
    for index in range(len(sheet.words)):
        if _is_head(sheet, index, vocabulary):
            name = range(_start(sheet, index, vocabulary), _stop(sheet, index, vocabulary))
            if mention := _judge(sheet, name, vocabulary, expected):
                sheet.mark(mention)
    for run in list(sheet.runs([sheet.is_loose(index) for index in range(len(sheet.words))])):
        if (
            vocabulary.own_words.issuperset(sheet.forms[run.start : run.stop])
            or sheet.field_at(run.stop) == "custodians"
        ):
            continue
        if expected or sheet.follows(run[0], _HELD_BY):
            fit = vocabulary.fit_custodian(sheet.phrase(run), sheet.forms[run.start : run.stop])
            is_a_name = any(map(sheet.proper, run)) and not fit.words
            mention = _by_fit(sheet, run, Fit() if is_a_name else fit, surely_staff=not is_a_name)
        else:
            mention = _short_name(sheet, run, vocabulary)
        if mention:
            sheet.mark(mention)


def _settle_named(sheet: Sheet, named: Mention, vocabulary: Vocabulary) -> None:
    """What a named office does is no topic, and an office that is only talked about may hold nothing."""
    run = sheet.run_of(named)
    while sheet.joined(run.stop) and sheet.free(run.stop) and sheet.forms[run.stop] in vocabulary.staff_nouns:
        run = range(run.start, run.stop + 1)  # "the Finance director"
    if sheet.form(run.stop) == "who" or run != sheet.run_of(named):
        sheet.mark(replace(named, end=sheet.span(_with_duties(sheet, run))[1]))
    elif sheet.form(sheet.link(run[0])) in ("about", "regarding", "concerning") and not _holds(sheet, run):
        sheet.mark(replace(named, sure=SHAKY))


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
        if sheet.words[index].possessive and (form in _PLAIN or form in vocabulary.own_words):
            return False
        hyphenated = "-" in (sheet.gap(index), sheet.gap(index + 1))
        return _is_open(sheet, index) and (form not in EMPTY_WORDS or form in _QUALIFIERS or hyphenated)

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


def _with_duties(sheet: Sheet, name: range) -> range:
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
        if owned or sheet.field_at(stop) in ("matters", "period", "custodians"):
            break
        stop += 1
    while stop > name.stop and sheet.forms[stop - 1] in SMALL_WORDS:
        stop -= 1
    return range(name.start, stop)


def _holds(sheet: Sheet, run: range) -> bool:
    """Whether the words after an office say that the records are its own."""
    owns = sheet.field_at(run.stop) == "record_types" or sheet.form(run.stop) in listed("any_record")
    return (owns and sheet.joined(run.stop)) or sheet.precedes(run[-1], _HOLDS)


def _stands_as_holder(sheet: Sheet, name: range, whole: range) -> bool:
    """Not in "pay for firefighters", nor in "emails about force used by officers"."""
    names_a_place = sheet.joined(name.stop) and sheet.free(name.stop) and is_place(sheet.forms[name.stop])
    if sheet.form(name[0] - 1) in ("my", "our") or (names_a_place and whole == name):
        return False
    if _holds(sheet, whole):
        return True
    link = sheet.link(name[0])
    if sheet.form(link) in ("and", "or") and sheet.field_at(link - 1) in ("custodians", "noise"):
        return True
    if (
        sheet.is_loose(name.stop)
        and sheet.joined(name.stop)
        and whole == name
        and sheet.is_subject(max(link - 1, 0))
    ):
        return False  # "about queues and emergency department delays"
    if sheet.form(link) == "with" and sheet.is_subject(link) and sheet.free(link - 1):
        return not sheet.is_loose(link - 1)  # "about bargaining with the drivers"
    if sheet.form(link) in ("by", "from", "with"):
        bare = link == name[0] - 1 and whole == name and sheet.is_plural(name[-1])
        return not (bare and sheet.is_subject(link) and not sheet.follows(name[0], _HELD_BY))
    return sheet.form(link) not in _NOT_HOLDERS and not sheet.is_subject(name[0])


def _judge(sheet: Sheet, name: range, vocabulary: Vocabulary, expected: bool) -> Mention | None:
    whole = _with_duties(sheet, name)
    head, forms = sheet.forms[name[-1]], sheet.forms[whole.start : whole.stop]
    is_an_office = sheet.forms[name[-1]] not in _PLAIN | _AIDES and vocabulary.custodians.knows(head)
    if sheet.follows(name[0], _ENTOURAGE) and sheet.of("custodians") and not is_an_office:
        return sheet.mention("noise", whole)
    if not (expected or _stands_as_holder(sheet, name, whole)) or set(forms[: len(name)]) & listed(
        "strangers"
    ):
        return None
    telling = [form for form in forms if form not in _PLAIN and form not in vocabulary.own_words]
    telling += [
        form for form in forms[: len(name) - 1] if form in ("it", "personnel", "record", "information")
    ]
    telling += [form for form in forms if form in listed("governing") and vocabulary.custodians.knows(form)]
    if _is_the_chief(sheet, whole, telling, vocabulary):
        return _by_fit(sheet, whole, vocabulary.chief, surely_staff=True)
    describes_records = sheet.field_at(name.stop) == "record_types" and head in vocabulary.roles
    if describes_records and vocabulary.record_types.knows(head) and not vocabulary.custodians.knows(head):
        return sheet.mention("noise", name)  # "the vet's charts"
    if not telling:
        return sheet.mention("noise", name) if whole == name and head in listed("offices") else None
    fit = vocabulary.fit_custodian(sheet.phrase(whole), forms)
    titled = [index for index in name if sheet.proper(index) and sheet.forms[index] in set(telling) - {"it"}]
    if any(not vocabulary.custodians.knows(sheet.forms[index]) for index in titled):
        return _stranger(sheet, name, fit)
    surely = expected or whole != name or sheet.follows(name[0], _YOURS) or sheet.follows(name[0], _HELD_BY)
    surely = surely or (_holds(sheet, whole) and sheet.form(name[0] - 1) == "the")
    return _by_fit(sheet, whole, fit, surely or bool(listed("surely_offices").intersection(forms)))


def _is_the_chief(sheet: Sheet, run: range, telling: list[str], vocabulary: Vocabulary) -> bool:
    """Whether the words say only that somebody is at the top."""
    forms = set(sheet.forms[run.start : run.stop])
    ranks = listed("ranks") & forms
    runs_it = not telling and forms & vocabulary.own_words and forms & {"run", "lead"}
    only_rank = ranks and ranks.issuperset(telling) and vocabulary.custodian_names.isdisjoint(telling)
    return bool(runs_it or only_rank or _HEADS_THE_BODY.search(sheet.phrase(run)))


def _stranger(sheet: Sheet, name: range, fit: Fit) -> Mention | None:
    """A capitalised name that is none of the office's: another office, unless it is a site's or a firm's."""
    *qualifiers, head = sheet.forms[name.start : name.stop]
    runs_on = sheet.joined(name.stop) and sheet.free(name.stop) and sheet.proper(name.stop)
    may_be_a_firm = head in listed("companies", "any_place") and not sheet.words[name[-1]].possessive
    is_a_person = sheet.forms[name[0]] in listed("titles") and head not in listed("offices")
    if runs_on or may_be_a_firm or is_a_person or any(map(is_place, qualifiers)):
        return None
    return sheet.mention("custodians", name, state="unknown", candidates=fit.choices)


def _by_fit(sheet: Sheet, run: range, fit: Fit, surely_staff: bool) -> Mention | None:
    if fit.score >= 0.3 if surely_staff else (fit.score >= 0.5 and fit.words >= 0.4):
        return sheet.mention("custodians", run, fit.key, sure=fit.sure, candidates=fit.choices[1:])
    return sheet.mention("custodians", run, state="unknown", candidates=fit.choices) if surely_staff else None


def _short_name(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    """An office called by a part of its name: "ask Finance", "Legal's emails"."""
    forms = sheet.forms[run.start : run.stop]
    if not all(map(vocabulary.custodians.knows, forms)) or sheet.form(run[0] - 1) in _NOT_HOLDERS:
        return None
    in_its_name = vocabulary.custodian_names.issuperset(forms)
    owns = sheet.words[run[-1]].possessive or sheet.precedes(run[-1], _HOLDS)
    asked = sheet.follows(run[0], _ASKED_OF) or sheet.field_at(run.stop) == "record_types"
    if sheet.proper(run[0]):
        placed = owns or (
            asked and in_its_name and not (sheet.is_subject(run[0]) and sheet.form(run[0] - 1) == "and")
        )
    else:
        owns_records = sheet.words[run[-1]].possessive and sheet.field_at(run.stop) == "record_types"
        source = sheet.form(run[0] - 1) == "from" and not sheet.is_subject(run[0] - 1)
        placed = owns_records or (in_its_name and (owns or source))
    if not placed:
        return None
    fit = vocabulary.fit_custodian(sheet.phrase(run), forms)
    return _by_fit(sheet, run, fit, surely_staff=False) if fit.words >= 0.6 else None
