"""Settle "that site", "the quarry" and a site left unsaid, from what else the message says."""

from dataclasses import replace

from directive.engine.scope import SELECTORS
from intake.triage.reading.offline.ask import APART
from intake.triage.reading.offline.drafts import Draft, Found
from intake.triage.reading.offline.marking import Marked
from intake.triage.reading.offline.mentions import CERTAIN, LIKELY, SHAKY, UNSURE
from intake.triage.reading.patterns import closing, cue, opening

_POINTS_THERE = cue(
    r"(?<!is )(?<!are )there|its|(about|on|for|to|of) it|(that|this|same|my|our) (?!year|month)\w+"
)
_SETS_THE_SUBJECT = cue(
    r"(request|interest|question|concern|[ei]nquiry|query|this)( time)?( it)?('s| is| concerns| relates)",
    r"(story|article|piece|book|paper|project|thesis|writing|curious|concerned|worried) (on|about)",
    r"research\w*|investigating|looking into|interested in|regarding|represent|act for",
)
_PERSONAL = opening("i|we|my|our|as an?")
_DISOWNS = cue(r"(isn't|is not|not) about (that|it)|nothing to do with|unrelated to")
_NEAR = closing("(about|near|next to|at|regarding|on|with)( the)?")
_DEMONSTRATIVE = closing("that|this|same")
_LISTED_AFTER = closing("(and|or)( (at|for|about))?( the)?")
_LISTED_BEFORE = opening("and|or")
_LEAST_CHANCE = 0.03
_MOST_EARLIER = 20


def settle_sites(drafts: list[Draft], clauses: list[Marked]) -> None:
    refused = {
        one.key for marked in clauses for one in marked.mentions if one.excluded and one.field == "matters"
    }
    around = [
        found
        for marked in clauses
        if marked.role == "background" or marked.slot == "subject"
        for one in marked.of("matters")
        if _names_a_site(found := Found(one, marked)) and not (one.key and one.key in refused)
    ]
    disowned = max((one.clause.start for one in clauses if _DISOWNS.search(one.text)), default=0)
    around = [one for one in around if one.end > disowned]
    for index, draft in enumerate(drafts):
        earlier = drafts[max(0, index - _MOST_EARLIER) : index]
        nearest = _nearest_first(draft, around, earlier)
        references = [one for one in draft.stated("matters") if _is_loose(one)]
        draft.drop(references)
        own = draft.settled("matters")
        for reference in references:
            draft.found += _resolve(reference, own, nearest)
        if not draft.settled("matters"):
            draft.found += _unsaid(draft, earlier, [one for one in nearest if one in around])


def _names_a_site(found: Found) -> bool:
    mention = found.mention
    if mention.state == "subject":
        return found.source.slot == "subject" or not found.source.is_title
    return mention.state != "every" and bool(mention.key or mention.candidates)


def _is_loose(found: Found) -> bool:
    return found.mention.state in ("reference", "ambiguous") and found.mention.how == "meaning"


def _is_listed(found: Found) -> bool:
    return bool(_LISTED_AFTER.search(found.before) or _LISTED_BEFORE.match(found.after))


def _nearest_first(draft: Draft, around: list[Found], earlier: list[Draft]) -> list[Found]:
    """The sites named before the draft, the latest first, and then those named after it."""
    end = draft.source.clause.end
    behind = [
        *(one for one in around if one.start < end),
        *(one for each in earlier for one in each.settled("matters")),
    ]
    return sorted(behind, key=lambda one: -one.start) + [one for one in around if one.start >= end]


def _resolve(reference: Found, own: list[Found], nearest: list[Found]) -> list[Found]:
    mention = reference.mention
    fitting = [one for one in (*own, *nearest) if one.mention.key in mention.candidates]
    if fitting:
        return [] if fitting[0] in own else [fitting[0], _as(reference, fitting[0].mention.key, CERTAIN)]
    strangers = [one for one in (*own, *nearest) if one.mention.state == "subject"]
    if strangers and (not own or strangers[0] in own):
        return [] if own else strangers[:1]
    if own and not (_is_listed(reference) and mention.candidates):
        return []
    named = [
        one for one in nearest if one.mention.key or (_is_loose(one) and len(one.mention.candidates) == 1)
    ]
    if named and (not mention.candidates or _DEMONSTRATIVE.search(reference.before)):
        chosen = [_as_its_candidate(one) for one in named if one.source is named[0].source]
        keys = tuple(dict.fromkeys(one.mention.key for one in chosen))
        if len(keys) == 1 or reference.source.sheet.is_plural(reference.source.sheet.run_of(mention)[-1]):
            return chosen
        return [replace(reference, mention=replace(mention, state="ambiguous", candidates=keys))]
    if len(mention.candidates) == 1:
        return [_as_its_candidate(reference)]
    if mention.candidates:
        return [replace(reference, mention=replace(mention, state="ambiguous"))]
    return [replace(reference, mention=replace(mention, state="unplaced", sure=UNSURE))]


def _as(found: Found, key: str, sure: float) -> Found:
    return replace(found, mention=replace(found.mention, key=key, sure=sure, state="", candidates=()))


def _as_its_candidate(found: Found) -> Found:
    mention = found.mention
    return _as(found, mention.candidates[0], mention.sure) if mention.state == "reference" else found


def _unsaid(draft: Draft, earlier: list[Draft], around: list[Found]) -> list[Found]:
    """The site of an item that names none: the last item's, or one from the background."""
    points = bool(_POINTS_THERE.search(draft.text))
    has_selectors = any(map(draft.keys, SELECTORS))
    is_whole = has_selectors or (
        draft.source.slot == "entry" and bool(earlier) and earlier[-1].source is not draft.source
    )
    follows_on = earlier and (points or not (is_whole or APART.search(draft.text)))
    inherited = earlier[-1].settled("matters") if follows_on else []
    start = draft.source.clause.start
    if inherited and not (around and inherited[0].start < around[0].start < start):
        several = len({key for each in earlier for key in each.keys("matters")}) > 1
        return [one.at_most(SHAKY) if several and not points else one for one in inherited]
    return _from_background(draft, around, points) if points or not has_selectors else []


def _from_background(draft: Draft, around: list[Found], points: bool) -> list[Found]:
    named = [one for one in around if one.mention.state != "reference"]
    if not named:
        described = [one for one in around if len(one.mention.candidates) == 1]
        if len({one.mention.candidates for one in described}) != 1:
            return []
        named = [_as_its_candidate(max(described, key=lambda one: one.mention.sure))]
    subjects = [
        one for one in named if one.source.slot == "subject" or _SETS_THE_SUBJECT.search(one.source.text)
    ]
    chosen = [one for one in named if one.source is (subjects or named)[0].source]
    rivals = len({one.mention.key for one in subjects or named}) > 1
    whole_in_itself = draft.settled("topics") and draft.settled("custodians")
    in_passing = not subjects and not points and _PERSONAL.search(chosen[0].source.text)
    chance = max(one.source.sheet.chance(one.source.sheet.run_of(one.mention), "site") for one in chosen)
    if not (points or subjects) and chance < _LEAST_CHANCE and draft.settled("topics"):
        return []
    if (
        in_passing
        and chosen[0].mention.state == "subject"
        and (draft.settled("topics") or draft.settled("custodians"))
    ):
        return []  # the requester's own street or school
    return [one.at_most(SHAKY if rivals or (in_passing and whole_in_itself) else LIKELY) for one in chosen]
