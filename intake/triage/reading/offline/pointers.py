"""Settle "the same period", "their emails" and "the ones for 2025" from what came before."""

import re
from dataclasses import replace
from itertools import pairwise

from intake.triage.reading.offline.drafts import FIELDS, Draft, Drafter, Found
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import LIKELY, SHAKY, Field, Mention
from intake.triage.reading.offline.speech import OF_THE_WRITER, has_verb, is_aside
from intake.triage.reading.patterns import closing, cue

_THAT = "(that|this|those|these|same)( same)?"
_POINTS_BACK: dict[Field, re.Pattern[str]] = {
    "period": cue(
        "(that|those|same) (period|time|years?|dates?|day|night|week|months?|window|range|span|stretch)",
        r"same \w+ and (period|years?|dates|months?)",
        "(this|these) (period|dates)|back then|at the time",
    ),
    "custodians": cue(
        f"{_THAT} (office|department|unit|team|division)",
        r"(their|his|her)(?= (\w+ )?(e-?mails|calendars?|diary|texts|memos|correspondence|records|files))",
    ),
    "topics": cue(
        r"(about|on|regarding|concerning|to|discussing) (it|this|that|them)"
        r"(?! (?!from|during|between|held)\w{4})",
        f"{_THAT} (subject|topic|issue|problem)",
    ),
}
_POINTS_AT = cue("that|those|them|these|it|the (others|rest)")
_LEAST_CHANCE = 0.1
_ONLY = cue("only|(one|single) day")
_NARRATES = cue("he|she|they|it|was|were|has|had|have")
_OF_ANOTHER_REQUEST = cue(
    r"requests?|foi\w*|tracking|ref|reference|appeal|already|previous\w*|earlier|received|sent|released"
)
_THE = closing(r"the( \w+){0,2}")


def follow_pointers(drafts: list[Draft], clauses: list[Marked], drafter: Drafter) -> None:
    around = [one for one in clauses if not one.speaks]
    for index, draft in enumerate(drafts):
        previous = drafts[index - 1] if index else None
        behind = [one for one in around if one.clause.start < draft.source.clause.start]
        if not draft.settled("record_types") and _points_at_records(draft):
            _repeat(draft, previous, behind, drafter)
        for name, pointer in _POINTS_BACK.items():
            if not draft.settled(name) and pointer.search(draft.text):
                draft.take(_antecedent(name, previous, behind, drafter), (name,))
        if not previous and behind and _is_a_question(behind[-1]) and behind[-1].role == "background":
            _answer(draft, drafter.whole(behind[-1]))
        titles = [
            Found(one, marked) for marked in around if marked.slot == "subject" for one in marked.of("period")
        ]
        draft.take(
            (one for one in titles if one.mention.period and not one.mention.period.is_one_day), ("period",)
        )
    _refuse_what_is_pointed_at(drafts, clauses)
    _take_stray_period(drafts, clauses)
    _take_stray_numbers(drafts, clauses)


def _answer(draft: Draft, question: Draft) -> None:
    """In "What do you say about the leak? Emails, please", the question gives the subject."""
    plain = (one for one in question.found if one.mention.key and one.mention.sure > SHAKY)
    draft.take((one.at_most(LIKELY) for one in plain), ("topics", "custodians"))


def _points_at_records(draft: Draft) -> bool:
    kinds = draft.stated("record_types") + draft.stated("body")
    return all(one.mention.state == "reference" for one in kinds) and (
        bool(kinds) or draft.source.slot != "entry"
    )


def _repeat(draft: Draft, previous: Draft | None, behind: list[Marked], drafter: Drafter) -> None:
    """Take whatever the draft does not say from the records that were last spoken of."""
    spoken_of = [one for one in behind if one.names_records]
    if previous:
        draft.take(previous.found)
    elif spoken_of:
        sure = LIKELY if len(spoken_of) == 1 else SHAKY
        draft.take(one.at_most(sure) for one in drafter.whole(spoken_of[-1]).found)


def _antecedent(name: Field, previous: Draft | None, behind: list[Marked], drafter: Drafter) -> list[Found]:
    if previous and previous.settled(name):
        return previous.settled(name)
    nearest = (drafter.whole(marked).settled(name) for marked in reversed(behind[-3:]))
    return [one.at_most(LIKELY) for one in next(filter(None, nearest), [])]


def _refuse_what_is_pointed_at(drafts: list[Draft], clauses: list[Marked]) -> None:
    """As in "I have the 2023 ones, so leave those out"."""
    for before, refusal in pairwise(clauses):
        named = any(one.key or one.period for one in refusal.mentions)
        if (
            refusal.role == "refusal"
            and before.role == "aside"
            and not named
            and _POINTS_AT.search(refusal.text)
        ):
            for draft in drafts:
                draft.found += [Found(replace(one, excluded=True), before) for one in before.mentions]


def _take_stray_period(drafts: list[Draft], clauses: list[Marked]) -> None:
    """A period that stands in no telling sentence is still the likeliest one for items that have none."""
    if not drafts or any(draft.stated("period") for draft in drafts):
        return
    stray = [
        Found(one, marked).at_most(LIKELY if _is_a_question(marked) else SHAKY)
        for marked in clauses
        for one in marked.of("period")
        if marked.sheet.chance(marked.sheet.run_of(one), "period") > _LEAST_CHANCE
        and _may_be_the_period(one, marked, after_the_ask=marked.clause.start > drafts[0].source.clause.start)
    ]
    for draft in drafts:
        draft.take(stray[-1:], ("period",))


def _take_stray_numbers(drafts: list[Draft], clauses: list[Marked]) -> None:
    """A record's number often stands apart from the ask: in the subject line, a form's field or the story."""
    numbered = [
        marked
        for marked in clauses
        if marked.of("documents") and marked.role != "aside" and not _OF_ANOTHER_REQUEST.search(marked.text)
    ]
    if len(numbered) != 1 or any(draft.stated("documents") for draft in drafts):
        return
    (marked,) = numbered
    sure = SHAKY if has_verb(marked.text) else LIKELY
    for draft in drafts:
        if draft.source.clause.sentence == marked.clause.sentence or _needs_a_number(draft):
            draft.found += [Found(one, marked).at_most(sure) for one in marked.of("documents")]


def _needs_a_number(draft: Draft) -> bool:
    """It asks for "the report", or for kinds of record with nothing to say which."""
    for kind in draft.stated("record_types"):
        sheet = kind.source.sheet
        if _THE.search(kind.before) and not sheet.is_plural(sheet.run_of(kind.mention)[-1]):
            return True
    return not any(draft.settled(name) for name in FIELDS if name != "record_types")


def _is_a_question(marked: Marked) -> bool:
    return marked.text.rstrip().endswith("?") and not OF_THE_WRITER.search(marked.text)


def _may_be_the_period(mention: Mention, marked: Marked, after_the_ask: bool) -> bool:
    period = mention.period
    if not period or period.problem:
        return False
    if period.is_one_day:  # most often the date of the letter, or of something that happened
        return marked.role != "aside" and bool(_ONLY.search(marked.text))
    lead = marked.text[: mention.start]
    if marked.role == "aside":  # "the tank, which was tested from May to July"
        return marked.text.startswith("which") and not period.bare and not is_aside(marked.text)
    if _is_a_question(marked) or (marked.names_records and not period.bare):
        return True
    if after_the_ask and not marked.is_title:
        return not OF_THE_WRITER.search(lead)
    return not period.bare and not OF_THE_WRITER.search(lead) and not _NARRATES.search(lead)
