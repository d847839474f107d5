"""A known name that runs on: "Ashby gravel pit" is still Ashby, and "Ashby Mall" is somewhere else."""

from dataclasses import replace
from typing import Literal

from rapidfuzz.distance import OSA

from intake.triage.reading.english import listed
from intake.triage.reading.offline.gazetteer import LEGAL_FORMS, Profile, is_place, is_site
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS, Sheet
from intake.triage.reading.offline.vocabulary import Vocabulary


def extend_names(sheet: Sheet, vocabulary: Vocabulary) -> None:
    for mention in sheet.of("matters"):
        run = sheet.run_of(mention)
        if mention.key in ("", vocabulary.policy.default_matter) or sheet.marks[run[0]] != mention:
            continue
        profile = vocabulary.gazetteer.profile(mention.key)
        start, stop, differs = run.start, run.stop, False
        while sheet.joined(stop) and (step := _after(sheet, range(start, stop), profile, vocabulary)):
            stop, differs = stop + 1, differs or step == "other"
        while sheet.joined(start) and _renames(sheet, start - 1, profile, vocabulary):
            start, differs = start - 1, True
        whole = range(start, stop)
        if differs:
            sheet.mark(sheet.mention("matters", whole, state="subject", candidates=(mention.key,)))
        else:
            first, last = sheet.span(whole)
            sheet.mark(replace(mention, start=first, end=last))


def _after(
    sheet: Sheet, name: range, profile: Profile, vocabulary: Vocabulary
) -> Literal["same", "other", ""]:
    """Whether the word after a name is part of the same name, makes it another, or neither."""
    index, form = name.stop, sheet.form(name.stop)
    if form in SMALL_WORDS or form in listed("times"):
        return ""
    if _is_a_slip(form, profile) and (sheet.proper(index) or not sheet.cased):
        return "same"
    if not sheet.free(index):
        return "same" if _is_its_own_word(sheet, name, profile) else ""
    is_record = vocabulary.is_record(form)
    describes = form in profile.described and is_place(sheet.form(index + 1))
    if form in profile.named or form in profile.kinds or describes:
        return "" if is_record and not sheet.is_subject(name.start) else "same"
    if form in listed("any_place") or form in LEGAL_FORMS:
        return "same"
    if sheet.words[index - 1].possessive or is_record:
        return ""
    has_its_kind = any(sheet.forms[word] in profile.kinds for word in name)
    is_topic = vocabulary.topics.knows(form)
    if is_site(form) and not has_its_kind and not is_topic:
        return "same" if form in profile.described else "other"
    named = sheet.proper(index) and (is_place(form) or not (is_topic or form in EMPTY_WORDS))
    numbered = form.isdigit() and len(form) < 3 and sheet.form(index - 1) in ("phase", "no")
    return (
        "other" if (named and not profile.has(form)) or numbered or form in listed("distinguishing") else ""
    )


def _is_a_slip(form: str, profile: Profile) -> bool:
    """Whether two letters of a word of the name have changed places, even if that spells another word."""
    return any(sorted(form) == sorted(own) and OSA.distance(form, own) == 1 for own in profile.named)


def _is_its_own_word(sheet: Sheet, name: range, profile: Profile) -> bool:
    """A word of the matter's label that was marked as something else: "the Ashby contract"."""
    mark = sheet.marks[name.stop]
    if mark is None or len(sheet.run_of(mark)) > 1 or sheet.forms[name.stop] not in profile.named:
        return False
    asked_earlier = any(sheet.field_at(index) == "record_types" for index in range(name.start))
    asked_next = sheet.field_at(name.stop + 1) == "record_types" and sheet.joined(name.stop + 1)
    listing = sheet.form(sheet.link(name.start)) in ("and", "or", "plus", "") and sheet.gap(name.start) != ":"
    return mark.field == "topics" or (
        mark.field == "record_types" and (asked_next or (asked_earlier and not listing))
    )


def _renames(sheet: Sheet, index: int, profile: Profile, vocabulary: Vocabulary) -> bool:
    """Whether the word before a name makes it another: "North Ashby"."""
    form = sheet.form(index)
    if not sheet.free(index) or profile.has(form) or sheet.words[index].possessive:
        return False
    if form in listed("distinguishing") - {"second"} or (sheet.proper(index) and form in ("new", "old")):
        return True
    common = form in vocabulary.own_words or vocabulary.topics.knows(form) or vocabulary.is_record(form)
    return sheet.proper(index) and sheet.is_loose(index) and not common
