"""Sites and companies: a known name that runs on into another, a part of a name, or a name that is new."""

import re
from dataclasses import replace

from intake.reading.english import listed
from intake.reading.offline.gazetteer import Profile, is_place, place_kinds, shape
from intake.reading.offline.mentions import EMPTY_WORDS, LIKELY, SHAKY, SMALL_WORDS, Mention, Sheet
from intake.reading.offline.vocabulary import Vocabulary

_WHOLE_OFFICE = re.compile(
    r"\b(?:\w+-wide|(?:state|city|county|agency|department|system|district|campus|nation|borough|council|town"
    r"|province|authority|university|network|organi[sz]ation) ?wide"
    r"|(?:across|throughout) the (?:whole |entire )?(?:state|city|county|agency|department|district|council"
    r"|borough)"
    r"|(?:no|not (?:\w+ ){0,3}(?:any|a)) (?:one |single )?(?:particular|specific|one|single|named) \w+"
    r"(?: or \w+)?)\b"
    r"(?! contract)",
    re.IGNORECASE,
)
_EVERY = re.compile(
    r"\b(?:every|each(?: and every)?|all|any and all)(?: one)?(?: of)?(?: (?:the|your|its))?"
    r"(?: [\w'-]+){0,2} $"
)
_DEFINITE = re.compile(
    r"\b(?:the|that|this|those|these|your|our|said|its|\w+'s) (?:same |old |new |whole )?$"
)
_CODE = re.compile(r"\b(?=[\w/-]*\d\d)[A-Za-z]{1,6}[-/]?\d[\w/-]*\b")
_STATUTE = re.compile(r"\b(?:Act|Law|Code|Statutes?|Regulations|Constitution|Ordinance|FOIA?)\b")
_PERSON_LEAD = re.compile(r"\b(?:from|to|by|between|and|or|named|cc) $")
_SELF = re.compile(
    r"\b(?:behalf of|(?:reporter|journalist|editor|writer|producer|student|researcher|professor|attorney"
    r"|paralegal|member"
    r"|volunteer|president|chair|secretary|director|counsel) (?:with|at|for|of|from)|(?:i'm|i am|we're|we are"
    r"|this is)"
    r"(?: with| from)?|name is|work (?:at|for)) (?:the )?$"
)
_NOT_A_SITE = frozenset(
    {"contract", "lease", "line", "field", "main", "work", "bar", "common", "home", "trial"}
)


def mark_whole_office(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for found in _WHOLE_OFFICE.finditer(sheet.text):
        run = sheet.indexes(*found.span())
        denied = found[0].lower().startswith("no")
        if all(map(sheet.free, run)) and (not denied or any(is_place(sheet.forms[index]) for index in run)):
            sheet.mark(Mention("matters", vocabulary.policy.default_matter, *found.span(), "meaning"))


def extend_names(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """ "Ashby" may be an alias; "Ashby gravel pit" is then the same place, and "Ashby Mall" is not."""
    for mention in sheet.of("matters"):
        run = sheet.indexes(mention.start, mention.end)
        if (
            not mention.key
            or mention.key == vocabulary.policy.default_matter
            or sheet.marks[run[0]] != mention
        ):
            continue
        profile = vocabulary.gazetteer.profile(mention.key)
        start, stop, differs = run.start, run.stop, False
        while sheet.joined(stop) and (step := _after(sheet, range(start, stop), profile, vocabulary)):
            stop, differs = stop + 1, differs or step == "other"
        while sheet.joined(start) and _renames(sheet, start - 1, profile, vocabulary):
            start, differs = start - 1, True
        first, last = sheet.span(range(start, stop))
        other = Mention("matters", "", first, last, state="unknown", candidates=(mention.key,))
        sheet.mark(other if differs else replace(mention, start=first, end=last))


def _after(sheet: Sheet, name: range, profile: Profile, vocabulary: Vocabulary) -> str:
    """Whether the word after a name is part of the "same" name, makes it an "other" one, or neither."""
    index, form = name.stop, sheet.form(name.stop)
    if not sheet.free(index):
        earlier_record = any(
            mention.end <= sheet.words[name.start].start for mention in sheet.of("record_types")
        )
        inside = (
            form in profile.named and sheet.marks[index] != (sheet.marks[index + 1 : index + 2] or [None])[0]
        )
        field = sheet.field_at(index)
        return (
            "same" if inside and (field == "topics" or (field == "record_types" and earlier_record)) else ""
        )
    if form in SMALL_WORDS or form in listed("times"):
        return ""
    is_record = (form,) in vocabulary.record_words or form in listed("any_record", "loose_record")
    if (
        form in profile.named
        or form in profile.kinds
        or (form in profile.described and is_place(sheet.form(index + 1)))
    ):
        return "" if is_record and not sheet.is_subject(name.start) else "same"
    if form in listed("any_place") or form in ("inc", "llc", "limited", "corporation"):
        return "same"
    if sheet.words[index - 1].possessive or is_record:
        return ""
    whole = any(sheet.forms[word] in profile.kinds for word in name)
    is_topic = vocabulary.topics.knows(form)
    if form in place_kinds() and form not in _NOT_A_SITE and not whole and not is_topic:
        return "same" if form in profile.described else "other"
    named = sheet.proper(index) and (is_place(form) or not (is_topic or form in EMPTY_WORDS))
    return "other" if (named and not profile.has(form)) or form in listed("distinguishing") else ""


def _renames(sheet: Sheet, index: int, profile: Profile, vocabulary: Vocabulary) -> bool:
    form = sheet.form(index)
    if (
        not sheet.free(index)
        or profile.has(form)
        or sheet.words[index].possessive
        or form in vocabulary.own_words
    ):
        return False
    if form in listed("distinguishing") - {"second"} or (sheet.proper(index) and form in ("new", "old")):
        return True
    return sheet.proper(index) and form not in EMPTY_WORDS and not vocabulary.topics.knows(form)


def mark_sites(sheet: Sheet, vocabulary: Vocabulary) -> None:
    """Judge each noun phrase that is not yet accounted for."""
    for code in _CODE.finditer(sheet.text):
        if (
            all(map(sheet.free, sheet.indexes(*code.span())))
            and shape(code[0]) in vocabulary.gazetteer.code_shapes
        ):
            named = any(mention.key for mention in sheet.of("matters"))
            sheet.mark(
                Mention("limit", "", *code.span())
                if named
                else Mention("matters", "", *code.span(), state="unknown")
            )
    for run in list(sheet.runs([_may_name(sheet, index) for index in range(len(sheet.words))])):
        for part in _parts(sheet, run, vocabulary):
            if mention := _judge(sheet, part, vocabulary):
                sheet.mark(mention)


def _may_name(sheet: Sheet, index: int) -> bool:
    form = sheet.forms[index]
    beside_name = any(
        sheet.free(other)
        and sheet.proper(other)
        and sheet.joined(max(index, other))
        and sheet.forms[other] not in EMPTY_WORDS
        for other in (index - 1, index + 1)
    )
    if not sheet.free(index):
        # "Lakeside Emissions Lab" is one name, though a topic's name stands in it.
        return sheet.field_at(index) == "topics" and sheet.proper(index) and beside_name
    if form in SMALL_WORDS:
        return sheet.words[index].text == "&" and beside_name
    return (
        form not in EMPTY_WORDS
        or is_place(form)
        or (sheet.proper(index) and beside_name and form not in listed("any_record"))
    )


def _parts(sheet: Sheet, run: range, vocabulary: Vocabulary) -> list[range]:
    """A run's noun phrases: a capital starts one after lower case, and each ends at its last telling word."""
    cuts = [
        index
        for index in run[1:]
        if (sheet.proper(index) and sheet.words[index - 1].text.islower())
        or (sheet.words[index - 1].possessive and not sheet.words[index - 1].capitalised)
    ]
    parts = []
    for start, stop in zip([run.start, *cuts], [*cuts, run.stop], strict=True):
        telling = [
            index
            for index in range(start, stop)
            if sheet.proper(index)
            or is_place(sheet.forms[index])
            or sheet.forms[index] in listed("streets")
            or sheet.forms[index] in vocabulary.gazetteer.postings
            or (
                index == 0
                and sheet.words[0].capitalised
                and not vocabulary.speller.is_english(sheet.forms[0])
            )
        ]
        if telling:
            parts.append(range(start, telling[-1] + 1))
    return parts


def _judge(sheet: Sheet, run: range, vocabulary: Vocabulary) -> Mention | None:
    forms = [sheet.forms[index] for index in run]
    if _SELF.search(sheet.lead(run[0])) or _STATUTE.search(sheet.phrase(run)):
        return Mention("noise", "", *sheet.span(run)) if sheet.words[run[-1]].capitalised else None
    if set(forms) <= vocabulary.own_words | listed("regions") and sheet.proper(run[0]):
        return Mention("noise", "", *sheet.span(run))
    if is_place(forms[-1]) and not sheet.proper(run[0]) and _EVERY.search(sheet.lead(run[-1])):
        is_site = (
            forms[-1] not in _NOT_A_SITE and not _modifies(sheet, run) and sheet.lead(run[0]).strip() != "all"
        )
        counted = sheet.words[run[-1]].text.endswith("s") or re.search("every|each", sheet.lead(run[0], 24))
        if (
            is_site
            and counted
            and not any(sheet.field_at(index) for index in range(max(0, run[0] - 2), run[0]))
        ):
            return Mention("matters", "", *sheet.span(run), state="every")
    ranked = sorted(
        vocabulary.gazetteer.candidates(forms), key=lambda one: _overlap(forms, one), reverse=True
    )
    best = [one for one in ranked if _overlap(forms, one) == _overlap(forms, ranked[0]) > (0, 0)]
    names = [sheet.forms[index] for index in run if _is_name(sheet, run, index, best, vocabulary)]
    return _named(sheet, run, names, best, vocabulary) if names else _described(sheet, run, best, vocabulary)


def _overlap(forms: list[str], profile: Profile) -> tuple[int, int]:
    return sum(map(profile.has, forms)), sum(form in profile.named for form in forms)


def _modifies(sheet: Sheet, run: range) -> bool:
    """Whether a phrase only qualifies the noun after it, as in "road repairs"."""
    follows = sheet.joined(run.stop) and (sheet.form(run.stop) not in EMPTY_WORDS - listed("any_record"))
    return follows and sheet.field_at(run.stop) != "period" and not sheet.words[run[-1]].possessive


def _is_name(sheet: Sheet, run: range, index: int, best: list[Profile], vocabulary: Vocabulary) -> bool:
    form, word = sheet.forms[index], sheet.words[index]
    placed = is_place(sheet.forms[run[-1]]) or sheet.forms[run[-1]] in listed("streets", "companies")
    if form.isdigit():
        return sheet.forms[run[-1]] in listed("streets") or bool(
            best and best[0].proper & set(sheet.forms[run.start : run.stop])
        )
    if form in vocabulary.own_words and not placed:
        return False
    if sheet.proper(index):
        return not (word.text.rstrip("s").isupper() and len(run) == 1 and not best)
    english = vocabulary.speller.is_english(form)
    if any(form in profile.proper for profile in best):
        return not english or (len(run) > 1 and placed and index < run[-1]) or word.capitalised
    if sheet.cased:
        return word.capitalised and (
            (placed and len(run) > 1) or not english or (index < run[-1] and sheet.proper(index + 1))
        )
    strange = not english and vocabulary.has_meaning
    return placed and index < run[-1] and (strange or sheet.forms[index + 1] in listed("streets"))


def _named(
    sheet: Sheet, run: range, names: list[str], best: list[Profile], vocabulary: Vocabulary
) -> Mention | None:
    forms = [sheet.forms[index] for index in run]
    span, keys = sheet.span(run), tuple(profile.key for profile in best)
    neutral = listed("any_place") | vocabulary.own_words | {"inc", "llc", "limited"}
    inner = forms[forms.index(names[0]) :]
    fitting = [
        profile
        for profile in best
        if all(profile.has(form) or form in neutral for form in inner)
        and any(
            name in profile.proper
            or (name in profile.described and not is_place(name))
            or (name in profile.named and len(inner) > 1)
            for name in names
        )
    ]
    if len(fitting) > 1 or (fitting and all(map(vocabulary.gazetteer.is_crowded, inner))):
        return Mention("matters", "", *span, state="ambiguous", candidates=tuple(one.key for one in fitting))
    if fitting:
        sure = (
            LIKELY
            if len(inner) > 1 or not vocabulary.speller.is_english(names[0]) or names[0] in fitting[0].proper
            else SHAKY
        )
        return Mention("matters", fitting[0].key, *span, "meaning", sure)
    if len(forms) == 1 and is_place(forms[0]):
        return _described(sheet, run, best, vocabulary)
    first = run.start + forms.index(names[0])
    span = (sheet.words[first].start, span[1])
    if any(map(is_place, forms)) or forms[-1] in listed("streets", "companies"):
        return Mention("matters", "", *span, state="unknown", candidates=keys)
    return _bare_name(sheet, range(first, run.stop), keys, vocabulary)


def _bare_name(sheet: Sheet, run: range, keys: tuple[str, ...], vocabulary: Vocabulary) -> Mention | None:
    """A proper name with no word to say what it names."""
    forms, span = [sheet.forms[index] for index in run], sheet.span(run)
    known = listed("any_record", "loose_record", "software", "times") | EMPTY_WORDS
    if all(
        vocabulary.topics.knows(form)
        or vocabulary.record_types.knows(form)
        or (form,) in vocabulary.record_words
        or form in known
        for form in forms
    ):
        return None
    if forms[-1] in listed("regions"):
        return Mention("noise", "", *span)
    titled = {forms[0], sheet.form(run.start - 1)} & listed("titles")
    if titled or (len(forms) > 1 and forms[0] in listed("given_names")):
        return Mention("limit", "", *span)
    if (
        len(forms) == 2
        and not keys
        and re.search(r"\b(?:to|by|between|from)\b[^,]*$", sheet.lead(run[0], 40))
        and _PERSON_LEAD.search(sheet.lead(run[0]))
    ):
        return Mention("limit", "", *span, sure=SHAKY, state="unplaced")
    return Mention("matters", "", *span, sure=SHAKY, state="unknown", candidates=keys)


def _described(sheet: Sheet, run: range, best: list[Profile], vocabulary: Vocabulary) -> Mention | None:
    """A phrase in common words: "the quarry", "that site", "the plate cameras"."""
    forms, span = [sheet.forms[index] for index in run], sheet.span(run)
    definite = _DEFINITE.search(sheet.lead(run[0]))
    shared, named = _overlap(forms, best[0]) if best else (0, 0)
    if (
        shared > 1
        and (named > 1 or definite)
        and not all(vocabulary.topics.knows(form) for form in forms[: len(forms) - is_place(forms[-1])])
    ) or named > 1:
        keys = tuple(profile.key for profile in best)
        sure = LIKELY if named or is_place(forms[-1]) else SHAKY
        foreign = forms[0] in listed("distinguishing") and not best[0].has(forms[0])
        if foreign or (
            not sheet.cased
            and best[0].proper
            and not best[0].has(forms[0])
            and not definite
            and is_place(forms[-1])
        ):
            return Mention("matters", "", *span, state="unknown", candidates=keys)
        return Mention("matters", "", *span, "meaning", sure, "reference", keys)
    singular = not sheet.words[run[-1]].text.endswith("s") or sheet.words[run[-1]].possessive
    head = forms[-1]
    fitting = tuple(
        one.key for one in best if head in one.kinds or (head in one.named and head not in one.proper)
    )
    if head in listed("any_place"):
        fitting = tuple(one.key for one in best if any(one.has(form) for form in forms[:-1] or forms))
    if not (is_place(head) or (fitting and not vocabulary.topics.knows(head))) or not (singular or fitting):
        return None
    bare = not definite and (run[0] == 0 or sheet.gap(run[0])) and len(run) == 1 and fitting
    if (
        not (definite or bare)
        or head in _NOT_A_SITE
        or (_modifies(sheet, run) and (not fitting or vocabulary.topics.knows(head)))
    ):
        return None
    plain = len(run) == 1 or shared == len(run)
    return Mention("matters", "", *span, "meaning", LIKELY if plain else SHAKY, "reference", fitting)
