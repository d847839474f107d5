"""Who holds the records: offices named loosely, as "your lawyers" or "the team that issues permits"."""

from dataclasses import replace

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import is_place
from intake.triage.reading.offline.mentions import SHAKY, UNSURE, Mention, Sheet
from intake.triage.reading.offline.office_phrases import HOLDS, PLAIN, office_phrase, with_duties
from intake.triage.reading.offline.senses import Fit
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue
from intake.triage.reading.words import forms_of

_OFFICES = "office|department|division|unit|team|custodian|section|program(me)?|branch|bureau|directorate"
_EVERY_OFFICE = cue(
    rf"(every|all|each|any)(( single)? one)?( of)?( (the|your|other|single|\w+'s|city|county|council))* "
    rf"({_OFFICES})e?s?"
    r"(?! (e-?mails?|records|memos|that|which|who)\b)",
    r"(every|all) (part|area|corner)s? of (the|your) \w+",
    r"(?<=search )the (whole|entire) \w+(?= (but|bar|except|other than|apart from)\b)",
    r"every(one|body|where)('s)?(?= (but|bar|except|other than|apart from)\b)",
)
_YOURS = closing("your")
_HELD_BY = closing("((held|kept|maintained) by|check with|(files|hands|possession|custody) of)( (the|your))?")
_ASKED_OF = closing("from|ask|try|in|by|with|and|or|but|except|not|than|excluding")
_ENTOURAGE = closing(r"(and|or|plus|with) (his|her|their|its)( \w+){0,2}")
_HEADS_THE_BODY = cue(
    "(heads?( up| of)?|leads|leader of|runs|in charge of|top of|boss of) (the|your|this) (whole |entire )?"
    rf"({'|'.join(sorted(listed('bodies')))}|organisation|place)(?!'s| of)"
)
_OTHER_LEVELS = frozenset(forms_of("federal national state provincial county city"))
_AIDES = frozenset(forms_of("assistant aide deputy boss manager supervisor chief secretary adviser"))
_NOT_HOLDERS = forms_of("for against about on regarding concerning involving before after as")


def mark_holders(sheet: Sheet, vocabulary: Vocabulary, expected: bool = False) -> None:
    """`expected` says that the whole clause names offices, as a form's field does."""
    for found in _EVERY_OFFICE.finditer(sheet.text):
        if all(map(sheet.free, run := sheet.indexes(*found.span()))):
            sheet.mark(sheet.mention("custodians", run, state="every"))
    for named in sheet.of("custodians"):
        _settle_named(sheet, named, vocabulary)
    for index in range(len(sheet.words)):
        name = office_phrase(sheet, index, vocabulary)
        if name and (mention := _judge(sheet, name, vocabulary, expected)):
            sheet.mark(mention)
    for run in list(sheet.runs([sheet.is_loose(index) for index in range(len(sheet.words))])):
        if mention := _without_a_head(sheet, run, vocabulary, expected):
            sheet.mark(mention)


def _settle_named(sheet: Sheet, named: Mention, vocabulary: Vocabulary) -> None:
    """A county's office is not a city's, its duties are no topic, and one talked about may hold nothing."""
    run = sheet.run_of(named)
    elsewhere = sheet.form(run[0] - 1) in _OTHER_LEVELS - vocabulary.own_words
    if elsewhere and named.key and sheet.joined(run[0]) and sheet.free(run[0] - 1):
        whole = range(run.start - 1, run.stop)
        sheet.mark(sheet.mention("custodians", whole, state="unknown", candidates=(named.key,)))
        return
    while sheet.joined(run.stop) and sheet.free(run.stop) and sheet.forms[run.stop] in vocabulary.staff_nouns:
        run = range(run.start, run.stop + 1)  # "the Finance director"
    if sheet.form(run.stop) == "who" or run != sheet.run_of(named):
        sheet.mark(replace(named, end=sheet.span(with_duties(sheet, run))[1]))
    elif sheet.form(sheet.link(run[0])) in ("about", "regarding", "concerning") and not _holds(sheet, run):
        sheet.mark(replace(named, sure=SHAKY))


def _holds(sheet: Sheet, run: range) -> bool:
    """Whether the words after an office say that the records are its own."""
    owns = sheet.field_at(run.stop) == "record_types" or sheet.form(run.stop) in listed("any_record")
    return (owns and sheet.joined(run.stop)) or sheet.precedes(run[-1], HOLDS)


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
    whole = with_duties(sheet, name)
    head, forms = sheet.forms[name[-1]], sheet.forms[whole.start : whole.stop]
    is_an_office = sheet.forms[name[-1]] not in PLAIN | _AIDES and vocabulary.custodians.knows(head)
    if sheet.follows(name[0], _ENTOURAGE) and sheet.of("custodians") and not is_an_office:
        return sheet.mention("noise", whole)
    if not (expected or _stands_as_holder(sheet, name, whole)) or set(forms[: len(name)]) & listed(
        "strangers"
    ):
        return None
    telling = [form for form in forms if form not in PLAIN and form not in vocabulary.own_words]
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
    if ranks and vocabulary.custodian_names.isdisjoint(("mayor", "governor", "minister")):
        ranks |= {"elected"}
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
    stands_out = fit.words or fit.margin > 0.05
    if (fit.score >= 0.3 and stands_out) if surely_staff else (fit.score >= 0.5 and fit.words >= 0.4):
        # The model always has a favourite, even for an office that does not exist.
        sure = fit.sure if fit.words else min(fit.sure, SHAKY if fit.score > 0.75 else UNSURE)
        return sheet.mention(
            "custodians", run, fit.key, sure=sure, candidates=fit.choices[1:], margin=fit.margin
        )
    return sheet.mention("custodians", run, state="unknown", candidates=fit.choices) if surely_staff else None


def _without_a_head(sheet: Sheet, run: range, vocabulary: Vocabulary, expected: bool) -> Mention | None:
    """Words with no noun for staff among them. After "held by" they are an office all the same."""
    forms = sheet.forms[run.start : run.stop]
    if vocabulary.own_words.issuperset(forms) or sheet.field_at(run.stop) == "custodians":
        return None
    if not (expected or sheet.follows(run[0], _HELD_BY)):
        return _short_name(sheet, run, vocabulary)
    fit = vocabulary.fit_custodian(sheet.phrase(run), forms)
    may_be_a_firm = any(map(sheet.proper, run)) and not fit.words
    return None if may_be_a_firm else _by_fit(sheet, run, fit, surely_staff=True)


def _short_name(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    """An office called by a part of its name: "ask Finance", "Legal's emails"."""
    forms = sheet.forms[run.start : run.stop]
    if not all(map(vocabulary.custodians.knows, forms)) or sheet.form(run[0] - 1) in _NOT_HOLDERS:
        return None
    in_its_name = vocabulary.custodian_names.issuperset(forms)
    owns = sheet.words[run[-1]].possessive or sheet.precedes(run[-1], HOLDS)
    asked = sheet.follows(run[0], _ASKED_OF) or sheet.field_at(run.stop) == "record_types"
    if sheet.proper(run[0]):
        placed = owns or (
            asked and in_its_name and not (sheet.is_subject(run[0]) and sheet.form(run[0] - 1) == "and")
        )
    else:
        is_a_site = forms[-1] in vocabulary.gazetteer.postings and not in_its_name
        owns_records = owns and sheet.field_at(run.stop) == "record_types" and not is_a_site
        source = sheet.form(run[0] - 1) == "from" and not sheet.is_subject(run[0] - 1)
        placed = owns_records or (in_its_name and (owns or source))
    if not placed:
        return None
    fit = vocabulary.fit_custodian(sheet.phrase(run), forms)
    return _by_fit(sheet, run, fit, surely_staff=False) if fit.words >= 0.6 else None
