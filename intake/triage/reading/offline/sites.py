"""Sites and companies that are not named in full: by a part of a name, by what they are, or by a new name."""

import re

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import LEGAL_FORMS, Profile, is_place, is_site, shape
from intake.triage.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, SMALL_WORDS, Mention, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue, opening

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
_SELF = closing(
    "behalf of( the)?|name is|work (at|for)( the)?|(i'm|i am|we're|we are|this is)( with| from)?( the)?",
    "(reporter|journalist|editor|writer|producer|student|researcher|professor|attorney|paralegal|member"
    "|volunteer|president|chair|secretary|director|counsel) (with|at|for|of|from)( the)?",
)
_CODE = re.compile(r"(?<![\w/-])(?=[\w/-]{0,30}\d\d)[A-Za-z]{0,6}[-/]?\d[\w/-]{0,30}\b")
_STATUTE = re.compile(r"\b(?:Act|Law|Code|Statutes?|Regulations|Constitution|Ordinance|FOIA?)\b")
_PHRASE_ENDS = opening(r"$|[,.;:)?]|(for|from|in|during|since|between|please|pls|last|this|\d+)")
_ADDRESS_ENDS = listed("streets", "companies")
_ANY_SITE = frozenset({"site", "facility", "property", "place", "premise", "building", "plant"})


def mark_whole_office(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for found in (*_WHOLE_OFFICE.finditer(sheet.text), *_NO_SITE.finditer(sheet.text)):
        run = sheet.indexes(*found.span())
        of_sites = found.re is _WHOLE_OFFICE or any(is_place(sheet.forms[index]) for index in run)
        if of_sites and all(map(sheet.free, run)):
            sheet.mark(sheet.mention("matters", run, vocabulary.policy.default_matter))


def mark_sites(sheet: Sheet, vocabulary: Vocabulary, expected: bool = False) -> None:
    """Judge each noun phrase not yet accounted for. `expected` says that a form's field names the site."""
    _mark_codes(sheet, vocabulary)
    _mark_numbered(sheet, vocabulary)
    for run in list(sheet.runs([_may_name(sheet, index) for index in range(len(sheet.words))])):
        for phrase in _noun_phrases(sheet, run, vocabulary):
            if mention := _judge(sheet, phrase, vocabulary):
                sheet.mark(mention)
    loose = [index for index in range(len(sheet.words)) if sheet.is_loose(index)]
    if expected and loose and not sheet.of("matters"):
        sheet.mark(sheet.mention("matters", range(loose[0], loose[0] + 1), state="unknown"))


def _mark_codes(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """A number of the same series as a matter's is another matter's, unless a matter is named with it."""
    for code in _CODE.finditer(sheet.text):
        run = sheet.indexes(*code.span())
        if all(map(sheet.free, run)) and shape(code[0]) in vocabulary.gazetteer.code_shapes:
            named = any(mention.key for mention in sheet.of("matters"))
            sheet.mark(
                sheet.mention("limit", run) if named else sheet.mention("matters", run, state="unknown")
            )


def _mark_numbered(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Where the office knows a Pier 4, Pier 5 is another site."""
    for index in range(1, len(sheet.words)):
        run, number = range(index - 1, index + 1), sheet.forms[index]
        is_a_number = number.isdigit() and len(number) < 4 and sheet.joined(index) and sheet.free(index)
        noun = sheet.forms[index - 1]
        takes_one = noun in vocabulary.gazetteer.numbered or (is_place(noun) and sheet.proper(index - 1))
        if not (is_a_number and takes_one):
            continue
        alike = vocabulary.gazetteer.closest([noun, number])
        if sheet.field_at(index - 1) in (None, "topics", "record_types") and not any(
            number in one.named for one in alike
        ):
            sheet.mark(sheet.mention("matters", run, state="unknown", candidates=_keys(alike)))


def _may_name(sheet: Sheet, index: int) -> bool:
    form = sheet.forms[index]
    beside_name = any(
        sheet.is_loose(other) and sheet.proper(other) and sheet.joined(max(index, other))
        for other in (index - 1, index + 1)
    )
    if not sheet.free(index):
        # "Lakeside Emissions Lab" is one name, though a topic's name stands in it.
        return sheet.field_at(index) == "topics" and sheet.proper(index) and beside_name
    if form in SMALL_WORDS:
        return sheet.words[index].text == "&" and beside_name
    in_a_name = sheet.proper(index) and beside_name and form not in listed("any_record")
    return form not in EMPTY_WORDS or is_place(form) or in_a_name


def _noun_phrases(sheet: Sheet, run: range, vocabulary: Vocabulary) -> list[range]:
    """A capital starts a phrase after lower case, and each ends at its last word that could name a site."""

    def starts_one(index: int) -> bool:
        before = sheet.words[index - 1]
        return (sheet.proper(index) and before.text.islower()) or (
            before.possessive and not before.capitalised
        )

    def could_name(index: int) -> bool:
        form = sheet.forms[index]
        known = is_place(form) or form in listed("streets") or form in vocabulary.gazetteer.postings
        return known or sheet.proper(index) or _is_strange(sheet, index, vocabulary)

    cuts = [index for index in run[1:] if starts_one(index)]
    pieces = [range(start, stop) for start, stop in zip([run.start, *cuts], [*cuts, run.stop], strict=True)]
    ends = [max(filter(could_name, piece), default=None) for piece in pieces]
    return [range(piece.start, end + 1) for piece, end in zip(pieces, ends, strict=True) if end is not None]


def _is_strange(sheet: Sheet, index: int, vocabulary: Vocabulary) -> bool:
    """A word that is no English, where a name would stand and no capital can mark it as one."""
    form = sheet.forms[index]
    if not form.isalpha() or len(form) < 4 or vocabulary.is_common(form):
        return False
    if index == 0 and sheet.words[0].capitalised:
        return True
    placed = sheet.form(index - 1) in ("for", "from", "at", "with") and sheet.precedes(index, _PHRASE_ENDS)
    owns = sheet.words[index].possessive or sheet.field_at(index + 1) == "record_types"
    return vocabulary.has_meaning and not sheet.cased and not sheet.is_plural(index) and (placed or owns)


def _judge(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    forms = sheet.forms[run.start : run.stop]
    if sheet.words[run[-1]].capitalised and (
        sheet.follows(run[0], _SELF) or _STATUTE.search(sheet.phrase(run))
    ):
        return sheet.mention("noise", run)
    if len(run) == 1 and forms[0] in listed("any_place") and sheet.rest(run[0]).startswith(":"):
        return sheet.mention("noise", run)  # a label, among fields run into one line
    if _is_every_site(sheet, run):
        return sheet.mention("matters", run, state="every")
    if set(forms) <= vocabulary.own_words | listed("regions") and not sheet.is_plural(run[-1]):
        return sheet.mention("noise", run) if sheet.proper(run[0]) else None
    best = vocabulary.gazetteer.closest(forms)
    names = [index for index in run if _is_name(sheet, run, index, best, vocabulary)]
    return _named(sheet, run, names, best, vocabulary) if names else _described(sheet, run, best, vocabulary)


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


def _is_name(sheet: Sheet, run: range, index: int, best: list[Profile], vocabulary: Vocabulary) -> bool:
    """Whether one word of a phrase is a proper name."""
    form, word, head = sheet.forms[index], sheet.words[index], sheet.forms[run[-1]]
    before_a_place = index < run[-1] and (is_place(head) or head in _ADDRESS_ENDS)
    if form.isdigit():
        forms = set(sheet.forms[run.start : run.stop])
        return len(run) > 1 and bool(forms & listed("streets") or (best and best[0].proper & forms))
    if form in vocabulary.own_words and not before_a_place:
        return False
    if sheet.proper(index):
        is_acronym = word.text.rstrip("s").isupper() and len(run) == 1
        return bool(best) or not is_acronym
    strange = not vocabulary.is_common(form)
    if any(form in profile.proper for profile in best):
        stands_alone = (
            len(run) == 1
            and not vocabulary.is_office_word(form)
            and sheet.form(index - 1) in ("for", "at", "from", "about", "on", "re")
        )
        return strange or before_a_place or word.capitalised or (stands_alone and not is_place(form))
    if sheet.cased:
        return word.capitalised and (
            before_a_place or strange or (index < run[-1] and sheet.proper(index + 1))
        )
    if before_a_place:
        return (strange and vocabulary.has_meaning) or sheet.forms[index + 1] in listed("streets")
    return _is_strange(sheet, index, vocabulary)


def _named(
    sheet: Sheet, run: range, names: list[int], best: list[Profile], vocabulary: Vocabulary
) -> Mention | None:
    """A phrase with a proper name in it is a matter only if all its words are that matter's."""
    name = range(names[0], run.stop)
    forms, propers = sheet.forms[name.start : name.stop], [sheet.forms[index] for index in names]
    telling = set(forms) - listed("any_place") - vocabulary.own_words - LEGAL_FORMS

    def is_named(profile: Profile) -> bool:
        return all(map(profile.has, telling)) and any(
            form in profile.proper
            or (form in profile.described and not is_place(form))
            or (form in profile.named and len(forms) > 1)
            for form in propers
        )

    fitting = [profile for profile in best if is_named(profile)]
    if len(fitting) > 1 or (fitting and all(map(vocabulary.gazetteer.is_crowded, forms))):
        return sheet.mention("matters", run, state="ambiguous", candidates=_keys(fitting))
    if fitting:
        plain = len(forms) > 1 or propers[0] in fitting[0].proper or not vocabulary.is_common(propers[0])
        return sheet.mention("matters", run, fitting[0].key, sure=LIKELY if plain else SHAKY)
    if len(run) == 1 and is_place(forms[0]):
        return _described(sheet, run, best, vocabulary)
    if any(map(is_place, forms)) or {forms[0], forms[-1]} & _ADDRESS_ENDS:
        return sheet.mention("matters", name, state="unknown", candidates=_keys(best))
    return _bare_name(sheet, name, _keys(best), vocabulary)


def _bare_name(sheet: Sheet, run: range, keys: tuple[str, ...], vocabulary: Vocabulary) -> Mention | None:
    """A proper name with no word to say what it names."""
    forms = sheet.forms[run.start : run.stop]
    if all(vocabulary.is_office_word(form) or form in EMPTY_WORDS for form in forms):
        return None
    if forms[-1] in listed("regions"):
        return sheet.mention("noise", run)
    titled = {forms[0], sheet.form(run.start - 1)} & listed("titles")
    if titled or (len(forms) > 1 and forms[0] in listed("given_names")):
        return sheet.mention("limit", run)
    if len(forms) == 2 and not keys and sheet.form(run.start - 1) in ("to", "by", "between", "named", "cc"):
        return sheet.mention("limit", run, sure=SHAKY, state="unplaced")
    return sheet.mention("matters", run, sure=SHAKY, state="unknown", candidates=keys)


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
        return sheet.mention("matters", run, state="unknown", candidates=_keys(best))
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
