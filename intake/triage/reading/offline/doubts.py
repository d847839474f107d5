"""What the reader only doubts."""

from collections.abc import Iterator
from dataclasses import dataclass

from directive.engine.policy import Policy
from directive.engine.scope import AXIS_NOUNS
from intake.triage.reading.dates.periods import Period
from intake.triage.reading.offline.ask import Ask
from intake.triage.reading.offline.drafts import Draft
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import CERTAIN, IDLE, LIKELY, SHAKY, UNSURE, Mention
from intake.triage.reading.offline.passage import Passage
from intake.triage.reading.offline.speech import is_aside
from intake.triage.reading.patterns import cue

_OF_TIME = cue(
    r"(last|this|past|previous|that|next|same|current) (\w+ )?"
    "(semester|term|season|session|cycle|day|night|weekend)s?",
    r"(few|several|some|many|recent|couple of) (days|weeks|months|years)|recent(ly)?|lately|back then|ago",
    r"all time|ever|all (years|dates)|from the (start|beginning|outset)|as far back",
    r"(19|20)\d\d|(for|in|from|since) \d\w{2,4}(?=\W*$)",
)
_CHOOSES = cue("first thought|going to say|on (reflection|second thoughts?)|let's|is the (one|year)")


@dataclass(frozen=True)
class Doubt:
    sure: float
    sentence: str
    # It stops a re-release by itself. The others are weighed with all else that is known.
    is_firm: bool = True


def doubt_about(mention: Mention, phrase: str, policy: Policy) -> Doubt | None:
    if mention.period:
        return _about_a_period(mention.period, mention.sure, phrase)
    if mention.sure == CERTAIN:
        return None
    axis = mention.axis
    if mention.field == "body":
        return Doubt(mention.sure, f"“{phrase}” was taken for records of {mention.key}.")
    if mention.field == "documents":
        sentence = f"“{phrase}” stands apart from the request, and was taken for the number of its records."
        return Doubt(mention.sure, sentence, is_firm=mention.sure < LIKELY)
    if mention.state == "unplaced" or axis is None:
        return Doubt(
            mention.sure, f"“{phrase}” fits no {AXIS_NOUNS[axis] if axis else 'name'} that this office uses."
        )
    if mention.state == "subject":
        return Doubt(mention.sure, f"“{phrase}” may not be what the records are about.", is_firm=False)
    if not mention.key:
        return None
    close = mention.sure < LIKELY and mention.candidates
    # A site that was only carried over, or an office that shares no word with its own.
    is_firm = (
        mention.sure < SHAKY
        if axis == "custodians"
        else axis == "matters" and mention.how == "name" and mention.sure < LIKELY
    )
    rival = f", but could be {policy.label(axis, mention.candidates[0])}" if close else ""
    return Doubt(
        mention.sure,
        f"“{phrase}” was read as {policy.label(axis, mention.key)}{rival}.",
        is_firm,
    )


def _about_a_period(period: Period, sure: float, phrase: str) -> Doubt | None:
    if period.problem:
        return None
    if period.vague:
        return Doubt(SHAKY, f"“{phrase}” does not give exact days.")
    if sure < CERTAIN:
        return Doubt(sure, f"“{phrase}” may not be the period of the records.", is_firm=False)
    return (
        Doubt(LIKELY, f"“{phrase}” gives no year, so the likeliest was taken.")
        if period.guessed_year
        else None
    )


def unapplied(exclusion: str) -> Doubt:
    return Doubt(SHAKY, f"The exclusion of “{exclusion}” holds only in part, and was not applied.")


def doubts_about_the_ask(passage: Passage, ask: Ask, drafts: list[Draft], whole: bool) -> Iterator[Doubt]:
    """`whole` says that the drafts are all of the request: no part went to another body."""
    if passage.quoted:
        yield Doubt(SHAKY, "The only request is in a quoted or forwarded message.")
    if passage.scattered:
        yield Doubt(SHAKY, "Records are asked for in passages far apart; one may be background.")
    if passage.unclear:
        yield Doubt(UNSURE, "The message is long, and no part of it stands out as the request.")
    unnamed = any(not draft.stated("record_types") and draft.source.role == "detail" for draft in drafts)
    if unnamed or (ask.guessed and any(draft.source.idleness > 0.25 for draft in drafts)):
        yield Doubt(SHAKY, "No sentence plainly asks for records.")
    if whole:
        yield from _about_what_was_left_out(ask, drafts)
    dated = [bool(draft.stated("period")) for draft in drafts if not draft.keys("documents")]
    if any(dated) and not all(dated):
        yield Doubt(
            SHAKY,
            "Some items give a period and others do not.",
            is_firm=not all(draft.keys("matters") or draft.keys("people") for draft in drafts),
        )
    for draft in drafts:
        yield from _about_what_is_unsaid(draft)


def _about_what_was_left_out(ask: Ask, drafts: list[Draft]) -> Iterator[Doubt]:
    """A site or a period that the request itself names, and no item holds, may be a part that was missed."""
    held = {(one.mention.field, one.mention.key) for draft in drafts for one in draft.found}
    for marked in ask.clauses if drafts else ():
        if not any(field == "period" for field, _ in held) and _settles_a_period(marked):
            yield Doubt(UNSURE, f"“{marked.text.strip()}” seems to choose a period, and none was taken.")
        elif (marked.speaks or marked.slot == "entry") and not is_aside(marked.text):
            for one in marked.of("matters", "period"):
                is_idle = marked.sheet.chance(marked.sheet.run_of(one), *IDLE) > 0.6
                if (one.key or one.period) and (one.field, one.key) not in held and not is_idle:
                    yield Doubt(SHAKY, f"“{marked.text[one.start : one.end]}” is part of no item.")


def _settles_a_period(marked: Marked) -> bool:
    return marked.role != "aside" and bool(marked.of("period") and _CHOOSES.search(marked.text))


def _about_what_is_unsaid(draft: Draft) -> Iterator[Doubt]:
    if not any(one.mention.key or one.mention.period for one in draft.found):
        sure = LIKELY if draft.stated("matters") else UNSURE
        yield Doubt(sure, "An item names no site, subject, office, kind of record or period.")
    if draft.keys("custodians") and any(one.mention.state == "every" for one in draft.stated("custodians")):
        yield Doubt(SHAKY, "An item speaks of every office, and also names one.")
    if draft.stated("period"):
        return
    sheet = draft.source.sheet
    for found in _OF_TIME.finditer(sheet.text):
        if all(
            index in draft.words and sheet.free(index) and sheet.tag(index) in ("ask", "period", "more")
            for index in sheet.indexes(*found.span())
        ):
            yield Doubt(UNSURE, f"“{found[0]}” seems to give a period, but not its days.")
