"""Which listed matter a site is, if any. Any other name is a subject, however like a matter's it may be."""

import re
from dataclasses import replace

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import LEGAL_FORMS, Profile, is_place, is_site
from intake.triage.reading.offline.mentions import (
    EMPTY_WORDS,
    IDLE,
    LIKELY,
    SHAKY,
    SMALL_WORDS,
    Mention,
    Sheet,
)
from intake.triage.reading.offline.selectors import is_a_short_form
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue

_BODY = "state|city|county|agency|department|system|district|campus|borough|council|town|province|authority"
_WHOLE_OFFICE = cue(
    rf"(\w+-|({_BODY}|nation|university|network|trust|organi[sz]ation) ?)wide(?! contract)",
    rf"(across|throughout|for) the (whole|entire) ({_BODY})|the ({_BODY}) as a whole",
    rf"(across|throughout) the ({_BODY})(?!'s)",
)
_NO_SITE = cue(
    r"(no|not (\w+ ){0,3}(any|a)) (one |single )?(particular|specific|one|single|named) \w+( or \w+)?"
)
_EVERY = closing(
    r"(every|each( and every)?|all|any( and all)?)( one)?( of)?( (the|your|its))?"
    r"( (?!for|at|on|about)[\w'-]+){0,2}",
    "(regardless|irrespective) of( the| which)?|no matter (which|what)|whichever",
    r"(the|your|any) other( [\w'-]+)?",
)
_DEFINITE = closing(r"(the|that|this|those|these|your|our|said|its|\w+'s)( (same|old|new|whole))?")
# "West of the theater" says where something happened, and names no matter.
_A_LANDMARK = closing(r"((north|south|east|west)\w* of|near|behind|beside|outside|opposite|next to) (the)?")
# A request names the body that it is sent to, in more ways than the directive lists. That is no subject.
_A_PUBLIC_BODY = cue(
    r"(U\.? ?S\.? )?(national|federal) (\w+ ){1,2}(service|administration|agency)",
    r"(U\.? ?S\.? )?(department|office) of (the )?\w+( and \w+( \w+)?)?",
)
_NO_NAME = EMPTY_WORDS | LEGAL_FORMS | listed("any_place")
_NEEDS_A_NAME = listed("bodies", "offices") | {"center", "institute", "museum", "bank", "school", "society"}
_COMPASS = re.compile(r" ([NSEW]{1,2}\.? )?")
_CROSSING = closing("(intersection|corner|junction|crossing)( of|:| at)?")
_SURELY_A_SITE = 0.7
_ANY_SITE = frozenset({"site", "facility", "property", "place", "premise", "building", "plant"})


def mark_whole_office(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for found in (*_WHOLE_OFFICE.finditer(sheet.text), *_NO_SITE.finditer(sheet.text)):
        run = sheet.indexes(*found.span())
        of_sites = found.re is _WHOLE_OFFICE or any(is_place(sheet.forms[index]) for index in run)
        if of_sites and all(map(sheet.free, run)):
            sheet.mark(sheet.mention("matters", run, vocabulary.policy.default_matter))


def mark_named_sites(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """The names that the tagger found. Run first, so that a word inside one counts for nothing else."""
    for lookalike in (one for one in sheet.of("matters") if one.state == "subject"):
        run = sheet.run_of(lookalike)
        whole = next((one for one in sheet.phrases("site") if set(run) <= set(one)), run)
        sheet.mark(_subject(sheet, sheet.trimmed(whole), lookalike.candidates))
    for phrase in _site_phrases(sheet):
        for run in _unsettled(sheet, phrase, vocabulary):
            if run and is_a_short_form(sheet, run):
                sheet.mark(sheet.mention("noise", run))
            elif any(_is_name(sheet, index, vocabulary) for index in run):
                sheet.mark(_named(sheet, _whole_name(sheet, run), vocabulary))


def mark_other_sites(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """A part of a matter's name, or common words for a site: "the quarry", "that place", "my house"."""
    for run in list(sheet.runs([_may_name(sheet, index) for index in range(len(sheet.words))])):
        for phrase in _noun_phrases(sheet, run, vocabulary):
            if mention := _judge(sheet, phrase, vocabulary):
                sheet.mark(mention)
    for run in map(sheet.trimmed, sheet.phrases("site")):
        is_open = all(map(sheet.free, run)) and any(map(sheet.is_loose, run))
        if is_open and sheet.chance(run, "site") > _SURELY_A_SITE and not sheet.of("matters"):
            sheet.mark(_subject(sheet, run, ()))
    for index in range(len(sheet.words)):
        if _is_a_strange_name(sheet, index, vocabulary) and not sheet.of("matters", "people", "documents"):
            sheet.mark(_named(sheet, _whole_name(sheet, range(index, index + 1)), vocabulary))


def _is_a_strange_name(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    """One that the tagger passed over is kept, as the item would otherwise be about no site at all."""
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
    is_open = [mark is None or mark.field in ("topics", "record_types", "custodians") for mark in marks]
    runs = [sheet.trimmed(run) for run in sheet.pieces(phrase, is_open)]
    listed_ = [vocabulary.gazetteer.profile(mark.key) for mark in marks if mark and mark.field == "matters"]
    return [
        run
        for run in runs
        if not listed_
        or any(
            sheet.free(i) and sheet.proper(i) and not any(one.has(sheet.forms[i]) for one in listed_)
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


def _named(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention:
    """A name is a matter's only if all its words are, and one of them is the matter's proper name."""
    forms = sheet.forms[run.start : run.stop]
    if set(forms) <= vocabulary.own_words | listed("regions") | SMALL_WORDS and set(forms) - SMALL_WORDS:
        return sheet.mention("noise", run)
    if len(run) == 1 and forms[0] in _NO_NAME and not sheet.words[run[0]].text.isupper():
        return sheet.mention("noise", run)
    best = vocabulary.gazetteer.closest(forms)
    slight = {sheet.forms[index] for index in run if not sheet.words[index].text.isupper()} & SMALL_WORDS
    telling = (
        set(forms) - slight - listed("any_place") - vocabulary.own_words - LEGAL_FORMS - {"no", "number"}
    )
    fitting = [one for one in best if _is_called(one, telling)]
    if len(fitting) == 1 and not all(map(vocabulary.gazetteer.is_crowded, forms)):
        return sheet.mention("matters", run, fitting[0].key, sure=LIKELY)
    if fitting:
        return sheet.mention("matters", run, state="ambiguous", candidates=_keys(fitting))
    if _A_PUBLIC_BODY.fullmatch(sheet.phrase(run)):
        return sheet.mention("limit", run)
    return _subject(sheet, run, _keys([one for one in best if one.proper & telling]))


def _is_called(profile: Profile, telling: set[str]) -> bool:
    described = {form for form in telling & profile.described if not is_place(form)}
    is_own = bool(telling & profile.proper or described or len(telling & profile.named) > 1)
    fits = all(profile.has(form) or profile.abbreviated_by(form) for form in telling)
    return is_own and fits and any(len(form) > 2 for form in telling)


def _subject(sheet: Sheet, run: range, alike: tuple[str, ...]) -> Mention:
    """Named without "Inc." or "'s", so that the same firm is the same subject however it is written."""
    name = run
    while len(name) > 1 and (
        sheet.forms[name[-1]] in LEGAL_FORMS or sheet.words[name[-1]].text in ("site", "facility")
    ):
        name = name[:-1]
    mention = sheet.mention("matters", run, sheet.name(name), state="subject", candidates=alike)
    return replace(mention, how="name")


def _may_name(sheet: Sheet, index: int) -> bool:
    form = sheet.forms[index]
    return sheet.free(index) and form not in SMALL_WORDS and (form not in EMPTY_WORDS or is_place(form))


def _noun_phrases(sheet: Sheet, run: range, vocabulary: Vocabulary) -> list[range]:
    """A capital starts a phrase after lower case, and each ends at its last word that could name a site."""

    def starts_one(index: int) -> bool:
        before = sheet.words[index - 1]
        return (sheet.proper(index) and before.text.islower()) or (
            before.possessive and not before.capitalised
        )

    def could_name(index: int) -> bool:
        form = sheet.forms[index]
        return is_place(form) or form in vocabulary.gazetteer.postings or sheet.proper(index)

    cuts = [index for index in run[1:] if starts_one(index)]
    pieces = [range(start, stop) for start, stop in zip([run.start, *cuts], [*cuts, run.stop], strict=True)]
    ends = [max(filter(could_name, piece), default=None) for piece in pieces]
    return [range(piece.start, end + 1) for piece, end in zip(pieces, ends, strict=True) if end is not None]


def _judge(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    forms = sheet.forms[run.start : run.stop]
    if sheet.chance(run, "requester") > 0.5 or (len(run) == 1 and sheet.rest(run[0]).startswith(":")):
        return None
    if _is_every_site(sheet, run):
        return sheet.mention("matters", run, state="every")
    if set(forms) <= vocabulary.own_words | listed("regions") and not sheet.is_plural(run[-1]):
        return sheet.mention("noise", run) if sheet.proper(run[0]) else None
    best = vocabulary.gazetteer.closest(forms)
    is_tagged = sheet.chance(run, "site") > 0.3
    is_own = any(form in one.proper and not is_place(form) for one in best for form in forms)
    if any(map(sheet.proper, run)) or (is_own and (is_tagged or is_place(forms[-1]))):
        named = _named(sheet, run, vocabulary)
        is_a_place = len(run) > 1 and any(
            is_place(form) or form in listed("streets", "companies") for form in forms
        )
        return named if named.state != "subject" or is_a_place or is_tagged else None
    if sheet.follows(run[0], _A_LANDMARK) and not any(one.described for one in best):
        return None
    # Only a matter that the office has described can be told by common words.
    found = _described(sheet, run, [one for one in best if one.described], vocabulary)
    is_vague = found and found.state == "reference" and not found.candidates
    return None if is_vague and is_tagged and forms[-1] not in listed("any_place") and len(run) > 1 else found


def _is_every_site(sheet: Sheet, run: range) -> bool:
    head = sheet.forms[run[-1]]
    quantifier = _EVERY.search(sheet.lead(run[-1]))
    if not quantifier or not (is_site(head) or head in listed("any_place")) or sheet.proper(run[0]):
        return False
    between = sheet.indexes(sheet.words[run[-1]].start - len(quantifier[0]), sheet.words[run[-1]].start)
    if _modifies(sheet, run) or any(sheet.field_at(index) not in (None, "noise") for index in between):
        return False
    if {"all", "other"}.intersection(quantifier[0].split()):
        return sheet.is_plural(run[-1])
    placed = sheet.form(between.start - 1) in ("for", "at", "about", "on", "from")
    return placed or not quantifier[0].startswith("any")


def _modifies(sheet: Sheet, run: range) -> bool:
    """Whether a phrase only qualifies the noun after it, as in "road repairs"."""
    noun = sheet.form(run.stop) not in EMPTY_WORDS or sheet.form(run.stop) in listed("any_record")
    follows = sheet.joined(run.stop) and noun and sheet.field_at(run.stop) not in ("period", "matters")
    return follows and not sheet.words[run[-1]].possessive


def _described(sheet: Sheet, run: range, best: list[Profile], vocabulary: Vocabulary) -> Mention | None:
    """A phrase in common words: "the quarry", "that site", "the plate cameras"."""
    forms = sheet.forms[run.start : run.stop]
    definite = sheet.follows(run[0], _DEFINITE)
    shared, named = best[0].overlap(forms) if best else (0, 0)
    only_a_topic = all(map(vocabulary.topics.knows, forms[: len(forms) - is_place(forms[-1])]))
    if named <= 1 and not (shared > 1 and definite and not only_a_topic):
        return _by_its_kind(sheet, run, best, vocabulary)
    unmarked_name = not sheet.cased and not definite and best[0].proper and is_place(forms[-1])
    if not best[0].has(forms[0]) and (forms[0] in listed("distinguishing") or unmarked_name):
        return _subject(sheet, run, _keys(best))
    sure = LIKELY if named or is_place(forms[-1]) else SHAKY
    return sheet.mention("matters", run, sure=sure, state="reference", candidates=_keys(best))


def _by_its_kind(sheet: Sheet, run: range, best: list[Profile], vocabulary: Vocabulary) -> Mention | None:
    *qualifiers, head = sheet.forms[run.start : run.stop]
    if head in listed("any_place"):
        fitting = [one for one in best if any(map(one.has, qualifiers or [head]))]
    else:
        fitting = [one for one in best if head in one.kinds or head in one.named - one.proper]
    is_topic = vocabulary.topics.says(head) if fitting else vocabulary.topics.knows(head)
    if not fitting:
        qualifies = _modifies(sheet, run) and not (
            is_site(head) and sheet.field_at(run.stop) == "record_types"
        )
        if sheet.is_plural(run[-1]) or qualifies or (is_topic and head not in _ANY_SITE):
            return None
        if not (is_site(head) or head in listed("any_place")):
            return None
    elif (is_place(head) and not is_site(head) and head not in listed("any_place")) or (
        is_topic and (_modifies(sheet, run) or not is_place(head))
    ):
        return None
    alone = fitting and not qualifiers and not sheet.joined(run[0])
    if not (alone or sheet.follows(run[0], _DEFINITE)):
        return None
    plain = not qualifiers or any(all(map(one.has, qualifiers)) for one in fitting)
    sure = LIKELY if plain else SHAKY
    return sheet.mention("matters", run, sure=sure, state="reference", candidates=_keys(fitting))


def _keys(profiles: list[Profile]) -> tuple[str, ...]:
    return tuple(profile.key for profile in profiles)
