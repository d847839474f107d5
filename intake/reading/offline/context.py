"""Settle "that site", "the same period" and a site left unsaid, from what else the message says."""

import re
from dataclasses import replace

from intake.reading.offline.drafts import Draft, Found
from intake.reading.offline.marking import Marked
from intake.reading.offline.mentions import CERTAIN, SHAKY, Field
from intake.reading.offline.vocabulary import Vocabulary

_POINTS_BACK: dict[Field, re.Pattern[str]] = {
    "period": re.compile(
        r"(?i)\b(?:that|this|those|these|same) (?:same )?(?:period|time|years?|dates?|months?|window|range"
        r"|span|stretch)|\bback then\b"
    ),
    "custodians": re.compile(
        r"(?i)\b(?:that|this|same) (?:same )?(?:office|department|unit|team|division)|\btheir (?!\w+ staff)"
        r"|\b(?:his|her) (?:e-?mails|calendar|texts)"
    ),
    "topics": re.compile(
        r"(?i)\b(?:about|on|regarding|concerning|to) (?:it|this|that)(?! \w{4})|\b(?:that|this|same) "
        r"(?:same )?(?:subject|topic|issue)"
    ),
    "record_types": re.compile(r"(?i)\bthe same (?:\w+ )?(?:for|from|on|about)\b|\blikewise\b"),
}


_OF_THE_WRITER = re.compile(r"(?i)\b(?:i|we|my|our|he|she|they|it)\b|\b(?:was|were|has|had|have)\b")


def settle(drafts: list[Draft], clauses: list[Marked], vocabulary: Vocabulary) -> None:
    subject = [
        Found(one, marked)
        for marked in clauses
        if marked.clause.sentence.slot == "subject"
        for one in marked.mentions
    ]
    around = [
        Found(one, marked)
        for marked in clauses
        for one in marked.mentions
        if not one.excluded
        and (
            marked.clause.role == "background"
            or marked.clause.sentence.slot == "subject"
            or _is_heading(marked, drafts)
        )
    ]
    refused = {
        one.key for marked in clauses for one in marked.mentions if one.excluded and one.field == "matters"
    }
    sites = [
        one
        for one in around
        if one.mention.field == "matters"
        and (not one.mention.key or one.mention.key not in refused)
        and _names_a_site(one)
    ]
    _stray_period(drafts, clauses)
    for index, draft in enumerate(drafts):
        previous = drafts[index - 1] if index else None
        for name, pointer in _POINTS_BACK.items():
            if pointer.search(draft.text):
                behind = [
                    one
                    for one in around
                    if one.mention.field == name and one.start < draft.source.clause.start
                ]
                draft.take(
                    previous.settled(name) if previous and previous.settled(name) else behind[-1:], (name,)
                )
        if (
            previous
            and _POINTS_BACK["record_types"].search(draft.text)
            and not draft.stated("record_types")[:0]
        ):
            draft.take(previous.found, ("topics", "custodians", "period"))
        if not draft.source.sheet.of("period"):
            draft.take((one for one in subject if one.mention.period and not _is_a_day(one)), ("period",))
        _settle_matter(
            draft, drafts[max(0, index - 20) : index], sites[-20:] if len(sites) > 40 else sites, vocabulary
        )


def _stray_period(drafts: list[Draft], clauses: list[Marked]) -> None:
    """A range that stands in no telling sentence is still the likeliest period of items that have none."""
    if any(draft.stated("period") or _POINTS_BACK["period"].search(draft.text) for draft in drafts):
        return
    stray = [
        Found(replace(one, sure=CERTAIN if marked.clause.sentence.slot == "subject" else SHAKY), marked)
        for marked in clauses
        for one in marked.mentions
        if one.period and not (one.period.bare or one.period.problem or one.excluded)
        if not _OF_THE_WRITER.search(marked.sheet.text[: one.start])
    ]
    for draft in drafts:
        draft.take(stray[-1:], ("period",))


def _is_heading(marked: Marked, drafts: list[Draft]) -> bool:
    """A line above the ask that is nothing but a known name."""
    above = bool(drafts) and marked.clause.end <= drafts[0].source.clause.start
    return above and marked.clause.role == "fragment" and all(one.key for one in marked.mentions)


def _is_a_day(found: Found) -> bool:
    period = found.mention.period
    return bool(period and all(first == last for first, last in period.windows))


def _names_a_site(found: Found) -> bool:
    mention = found.mention
    if mention.state == "unknown":
        return mention.sure == CERTAIN or bool(
            re.search(
                r"\b(?:about|near|next to|at|regarding) (?:the )?$", found.source.sheet.text[: mention.start]
            )
        )
    return mention.state != "every" and bool(mention.key or mention.candidates)


def _settle_matter(draft: Draft, earlier: list[Draft], sites: list[Found], vocabulary: Vocabulary) -> None:
    loose = [
        one
        for one in draft.stated("matters")
        if (one.mention.state in ("reference", "ambiguous") and one.mention.how == "meaning")
        or one.mention.state == "reference"
    ]
    own = [one for one in draft.settled("matters") if one not in loose]
    known = [
        *(one for one in sites if one.start < draft.source.clause.end),
        *(one for other in earlier for one in other.settled("matters")),
    ]
    known = sorted(known, key=lambda one: one.start, reverse=True) + [
        one for one in sites if one.start >= draft.source.clause.end
    ]
    draft.found = [one for one in draft.found if one not in loose]
    for reference in loose:
        draft.found += _resolve(reference, own, known)
    if not draft.settled("matters"):
        inherited = earlier[-1].settled("matters") if earlier else []
        nearer = (
            known[:1]
            and known[0] in sites
            and (not inherited or known[0].start > inherited[0].start)
            and known[0].start < draft.source.clause.end
        )
        draft.found += _from_background(known, sites) if nearer or not inherited else inherited
    # A bare name beside a known site is more often a person or a product than a second site.
    if any(one.mention.key for one in draft.stated("matters")):
        draft.found = [_as_limit(one) for one in draft.found]


def _as_limit(found: Found) -> Found:
    mention = found.mention
    if (
        mention.field != "matters"
        or mention.state != "unknown"
        or mention.sure == CERTAIN
        or mention.candidates
    ):
        return found
    text = found.source.sheet.text
    if re.search(r"\b(?:and|or)(?: (?:the|at|for|about))? $", text[: mention.start]) or re.match(
        r",? (?:and|or) ", text[mention.end :]
    ):
        return found
    return replace(found, mention=replace(mention, field="limit", state="unplaced"))


def _resolve(reference: Found, own: list[Found], known: list[Found]) -> list[Found]:
    mention = reference.mention
    fitting = [one for one in (*own, *known) if one.mention.key in mention.candidates]
    if fitting:
        return [] if fitting[0] in own else [fitting[0], _as(reference, fitting[0].mention.key)]
    strangers = [one for one in (*own, *known) if one.mention.state == "unknown"]
    if strangers:
        return [] if strangers[0] in own else strangers[:1]
    text = reference.source.sheet.text
    listed = re.search(r"\b(?:and|or)(?: (?:at|for|about))? the $", text[: mention.start]) or re.match(
        r",? (?:and|or) ", text[mention.end :]
    )
    if own and not (listed and mention.candidates):
        return []
    named = [one for one in known if one.mention.key]
    if named and (not mention.candidates or re.search(r"(?i)\b(?:that|this|same) $", text[: mention.start])):
        return named[:1]
    if len(mention.candidates) == 1:
        return [_as(reference, mention.candidates[0])]
    if described := [
        one
        for one in known
        if one.mention.state == "reference" and len(one.mention.candidates) == 1 and not mention.candidates
    ]:
        return [_as(described[0], described[0].mention.candidates[0])]
    return [
        replace(reference, mention=replace(mention, state="ambiguous" if mention.candidates else "unknown"))
    ]


def _as(reference: Found, key: str) -> Found:
    return replace(reference, mention=replace(reference.mention, key=key, state="", candidates=()))


def _from_background(known: list[Found], sites: list[Found]) -> list[Found]:
    offered = [one for one in known if one in sites]
    named = [one for one in offered if one.mention.state != "reference"]
    if not named:
        described = [one for one in offered if len(one.mention.candidates) == 1]
        if len({one.mention.candidates for one in described}) != 1:
            return []
        best = max(described, key=lambda one: one.mention.sure)
        return [_as(best, best.mention.candidates[0])]
    nearest = [one for one in named if one.source is named[0].source]
    if len({one.mention.key for one in named}) == 1:
        return nearest
    return [replace(one, mention=replace(one.mention, sure=min(one.mention.sure, SHAKY))) for one in nearest]
