"""Sites in common words: "the quarry", "that place", "every site", "the whole county"."""

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import Profile, is_place, is_site
from intake.triage.reading.offline.mentions import (
    EMPTY_WORDS,
    LIKELY,
    SHAKY,
    SMALL_WORDS,
    Mention,
    Sheet,
)
from intake.triage.reading.offline.named_sites import as_subject, keys_of, site_named
from intake.triage.reading.offline.vocabulary import Vocabulary
from intake.triage.reading.patterns import closing, cue

_BODY = "state|city|county|agency|department|system|district|campus|borough|council|town|province|authority"
_WHOLE_OFFICE = cue(
    rf"(\w+-|({_BODY}|nation|university|network|trust|organi[sz]ation) ?)wide(?! contract)",
    rf"(across|throughout|for) the (whole|entire) ({_BODY})|the ({_BODY}) as a whole",
    rf"(across|throughout) the ({_BODY})(?!'s)",
)
_NO_SITE = cue(
    r"(no|not (\w+ ){0,3}(any|a)) (one |single )?(particular|specific|one|single|named) \w+( or \w+)?",
    r"(isn't|not) (tied|specific) to any \w+",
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
_SURELY_A_SITE = 0.6
_ANY_SITE = frozenset({"site", "facility", "property", "place", "premise", "building", "plant"})


def mark_whole_office(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for found in (*_WHOLE_OFFICE.finditer(sheet.text), *_NO_SITE.finditer(sheet.text)):
        run = sheet.indexes(*found.span())
        of_sites = found.re is _WHOLE_OFFICE or any(is_place(sheet.forms[index]) for index in run)
        if of_sites and all(map(sheet.free, run)):
            sheet.mark(sheet.mention("matters", run, vocabulary.policy.default_matter))


def mark_other_sites(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """A part of a matter's name, or common words for a site: "the quarry", "that place", "my house"."""
    for run in list(sheet.runs([_may_name(sheet, index) for index in range(len(sheet.words))])):
        for phrase in _noun_phrases(sheet, run, vocabulary):
            if mention := _judge(sheet, phrase, vocabulary):
                sheet.mark(mention)
    for run in map(sheet.trimmed, sheet.phrases("site")):
        is_open = all(map(sheet.free, run)) and any(map(sheet.is_loose, run))
        if is_open and not sheet.of("matters") and sheet.chance(run, "site") > _SURELY_A_SITE:
            sheet.mark(as_subject(sheet, run, ()))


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
    if sheet.chance(run, "requester") > 0.8 or (len(run) == 1 and sheet.rest(run[0]).startswith(":")):
        return None
    if _is_every_site(sheet, run):
        return sheet.mention("matters", run, state="every")
    if set(forms) <= vocabulary.own_words | listed("regions") and not sheet.is_plural(run[-1]):
        return sheet.mention("noise", run) if sheet.proper(run[0]) else None
    best = vocabulary.gazetteer.closest(forms)
    is_tagged = sheet.chance(run, "site") > 0.3
    is_own = any(form in one.proper and not is_place(form) for one in best for form in forms)
    if any(map(sheet.proper, run)) or (is_own and (is_tagged or is_place(forms[-1]))):
        named = site_named(sheet, run, vocabulary)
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
        return as_subject(sheet, run, keys_of(best))
    sure = LIKELY if named or is_place(forms[-1]) else SHAKY
    return sheet.mention("matters", run, sure=sure, state="reference", candidates=keys_of(best))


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
    return sheet.mention("matters", run, sure=sure, state="reference", candidates=keys_of(fitting))
