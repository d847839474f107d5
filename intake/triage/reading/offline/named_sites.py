"""Which listed matter a name is, if any. Any other is a subject, however like a matter's it may be."""

import re
from dataclasses import replace

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import LEGAL_FORMS, Profile, is_place
from intake.triage.reading.offline.mentions import (
    EMPTY_WORDS,
    IDLE,
    LIKELY,
    SMALL_WORDS,
    Mention,
    Sheet,
)
from intake.triage.reading.offline.selectors import is_a_short_form
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue

# A request names the body that it is sent to, in more ways than the directive lists. That is no subject.
_A_PUBLIC_BODY = cue(
    r"(U\.? ?S\.? )?(national|federal) (\w+ ){1,2}(service|administration|agency)",
    r"(U\.? ?S\.? )?(department|office) of (the )?\w+( and \w+( \w+)?)?",
)
_A_PART = cue(r"(unit|apt|suite|ste|room|floor|building|bldg|tower|block|wing|phase|gate|lot)\.? #?\w{1,4}")
_NO_NAME = EMPTY_WORDS | LEGAL_FORMS | listed("any_place", "titles") | {"national", "federal", "annual"}
_NEEDS_A_NAME = listed("bodies", "offices") | {"center", "institute", "museum", "bank", "school", "society"}
_YOURS = closing("your|(held|kept) by( the)?")
_COMPASS = re.compile(r" ([NSEW]{1,2}\.? )?")
_CROSSING = closing("(intersection|corner|junction|crossing)( of|:| at)?")


def mark_named_sites(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """The names that the tagger found. Run first, so that a word inside one counts for nothing else."""
    for lookalike in (one for one in sheet.of("matters") if one.state == "subject"):
        run = sheet.run_of(lookalike)
        whole = next((one for one in sheet.phrases("site") if set(run) <= set(one)), run)
        sheet.mark(as_subject(sheet, sheet.trimmed(whole), lookalike.candidates))
    for phrase in _site_phrases(sheet):
        for run in _unsettled(sheet, phrase, vocabulary):
            if run and sheet.forms[run[-1]] in listed("surely_offices") and sheet.follows(run[0], _YOURS):
                continue
            if run and is_a_short_form(sheet, run):
                sheet.mark(sheet.mention("noise", run))
            elif any(_is_name(sheet, index, vocabulary) for index in run):
                sheet.mark(site_named(sheet, _whole_name(sheet, run), vocabulary))


def mark_strange_names(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """One that the tagger passed over is kept, as the item would otherwise be about no site at all."""
    for index in range(len(sheet.words)):
        if _is_a_strange_name(sheet, index, vocabulary) and not sheet.of("matters", "people", "documents"):
            sheet.mark(site_named(sheet, _whole_name(sheet, range(index, index + 1)), vocabulary))


def _is_a_strange_name(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    form, word = sheet.forms[index], range(index, index + 1)
    if not (sheet.is_loose(index) and sheet.proper(index) and sheet.words[index].text.istitle()):
        return False
    is_likely = sheet.chance(word, "site", "keywords", "people") > 0.05 and sheet.chance(word, *IDLE) < 0.5
    return is_likely and len(form) > 4 and not vocabulary.is_common(form)


def _site_phrases(sheet: Sheet) -> list[range]:
    """An address is one site, and so is a crossing of two streets."""
    found: list[range] = []
    for run in sheet.phrases("site"):
        last = found[-1] if found else None
        between = sheet.text[sheet.span(last)[1] : sheet.span(run)[0]] if last else ""
        is_address = (
            last and sheet.forms[last[-1]].isdigit() and len(last) < 3 and _COMPASS.fullmatch(between)
        )
        crosses = last and between in (" and ", " & ") and sheet.follows(last[0], _CROSSING)
        is_one = last and between in (" of ", " of the ", " for ") and sheet.forms[last[-1]] in _NEEDS_A_NAME
        if last and (is_address or crosses or is_one or between == "-"):
            found[-1] = range(last.start, run.stop)
        else:
            found.append(run)
    return found


def _unsettled(sheet: Sheet, phrase: range, vocabulary: Vocabulary) -> list[range]:
    """The parts of a phrase that the office's own names leave open. A name may hold a topic's word."""
    marks = [sheet.marks[index] for index in phrase]
    if all(marks) and (len(set(marks)) == 1 or not any(map(sheet.proper, phrase))):
        return []
    is_open = [
        mark is None
        or mark.field in ("topics", "record_types", "custodians")
        or (mark.field, mark.how) == ("noise", "name")
        for mark in marks
    ]
    runs = [sheet.trimmed(run) for run in sheet.pieces(phrase, is_open)]
    matters = [vocabulary.gazetteer.profile(mark.key) for mark in marks if mark and mark.field == "matters"]
    return [
        run
        for run in runs
        if not matters
        or any(
            sheet.free(i) and sheet.proper(i) and not any(one.has(sheet.forms[i]) for one in matters)
            for i in run
        )
    ]


def _whole_name(sheet: Sheet, run: range) -> range:
    """With the capitalised words beside it that nothing else claims."""

    def belongs(index: int) -> bool:
        is_plain = sheet.is_loose(index) and sheet.tag(index) in ("ask", "site") and sheet.proper(index)
        return is_plain and sheet.chance(range(index, index + 1), "site") > 0.15

    start, stop = run.start, run.stop
    while sheet.joined(start) and belongs(start - 1):
        start -= 1
    while sheet.joined(stop) and (belongs(stop) or (sheet.free(stop) and sheet.forms[stop] in LEGAL_FORMS)):
        stop += 1
    return range(start, stop)


def _is_name(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    form, word = sheet.forms[index], sheet.words[index]
    if form in SMALL_WORDS and not word.text.isupper():
        return False
    return word.capitalised or not form.isalpha() or not vocabulary.is_common(form)


def site_named(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention:
    """A name is a matter's only if all its words are, and one of them is the matter's proper name."""
    forms = sheet.forms[run.start : run.stop]
    if set(forms) <= vocabulary.own_words | listed("regions") | SMALL_WORDS and set(forms) - SMALL_WORDS:
        return sheet.mention("noise", run)
    if (
        len(run) == 1
        and (forms[0] in _NO_NAME or (forms[0].isdigit() and len(forms[0]) < 3 and sheet.of("matters")))
        and not sheet.words[run[0]].text.isupper()
    ):
        return sheet.mention("noise", run)
    if len(forms) > 1 and (respaced := forms[0] + forms[1]) in vocabulary.gazetteer.postings:
        forms = [respaced, *forms[2:]]
    best = vocabulary.gazetteer.closest(forms)
    slight = {sheet.forms[index] for index in run if not sheet.words[index].text.isupper()} & SMALL_WORDS
    telling = (
        set(forms) - slight - listed("any_place") - vocabulary.own_words - LEGAL_FORMS - {"no", "number"}
    )
    fitting = [one for one in best if _is_called(one, telling)]
    if len(fitting) == 1 and not all(map(vocabulary.gazetteer.is_crowded, forms)):
        return sheet.mention("matters", run, fitting[0].key, sure=LIKELY)
    if fitting:
        return sheet.mention("matters", run, state="ambiguous", candidates=keys_of(fitting))
    if _A_PART.fullmatch(sheet.phrase(run)) and sheet.field_at(run[0] - 1) == "matters":
        return replace(sheet.mention("keywords", run, sheet.name(run)), how="name")
    if _A_PUBLIC_BODY.fullmatch(sheet.phrase(run)):
        return sheet.mention("limit", run)
    return as_subject(sheet, run, keys_of([one for one in best if one.proper & telling]))


def _is_called(profile: Profile, telling: set[str]) -> bool:
    described = {form for form in telling & profile.described if not is_place(form)}
    is_own = bool(telling & profile.proper or described or len(telling & profile.named) > 1)
    fits = all(profile.has(form) or profile.abbreviated_by(form) for form in telling)
    return is_own and fits and any(len(form) > 2 for form in telling)


def as_subject(sheet: Sheet, run: range, alike: tuple[str, ...]) -> Mention:
    """Named without "Inc." or "'s", so that the same firm is the same subject however it is written."""
    name = (
        run[1:]
        if len(run) > 1 and sheet.words[run[0]].text in ("old", "new") and sheet.proper(run[1])
        else run
    )
    while len(name) > 1 and (
        sheet.forms[name[-1]] in LEGAL_FORMS or sheet.words[name[-1]].text in ("site", "facility")
    ):
        name = name[:-1]
    mention = sheet.mention("matters", run, sheet.name(name), state="subject", candidates=alike)
    return replace(mention, how="name")


def keys_of(profiles: list[Profile]) -> tuple[str, ...]:
    return tuple(profile.key for profile in profiles)
