"""Quotes show that what a model said is in the text. This looks for what it left out.

A dropped site, period or kind of record is what turns a new search into a wrong re-release.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from textwrap import shorten

from directive.engine import boxes
from directive.engine.days import subtract
from directive.engine.fill import fill
from directive.engine.names import fold
from directive.engine.policy import Policy
from directive.engine.scope import Box
from intake.triage.reading.english import listed
from intake.triage.reading.model.claims import Claims, FalseClaimError
from intake.triage.reading.model.excerpt import joined, overlap, within, without
from intake.triage.reading.offline.mentions import EMPTY_WORDS, SMALL_WORDS
from intake.triage.reading.patterns import cue
from intake.triage.reading.result import Evidence, Question, Reading, ReadItem, Span
from intake.triage.reading.words import forms_of

_MOST_UNREAD = 12
# In characters: strange words this close together are one stretch.
_GAP = 12
_SENTENCE = re.compile(r".+?(?:[.?!](?=\s)|\n\s*\n|\Z)", re.DOTALL)
_DECLINES = cue(
    r"not(?! (be )?limited| only)|no|\w+n['’]t|never|nothing|neither|without",
    r"except\w*|exclu\w+|omit\w*|skip\w*|other than|apart from|aside|minus|leave|already",
)
_AND = re.compile(
    r"\W*(,|and|or|&|plus|as well as)(\W+(and|or|also|the|at|for|about|on|of))*\W*", re.IGNORECASE
)


@dataclass(frozen=True)
class Account:
    """What the model made of each stretch of the text."""

    values: Sequence[Span]
    # The items' own words, which hold their values.
    asking: Sequence[Span]
    # Referred to another body, or put to a person.
    raised: Sequence[Span]
    set_aside: Sequence[Span]
    unread: Sequence[Span]


def not_understood(account: Account, claims: Claims) -> Iterator[Question]:
    """What the model did not understand, and what it said nothing of."""
    text, offline = claims.text, claims.offline
    explained = [*account.values, *account.raised, *account.set_aside, *account.unread]
    found = [one.span for item in offline.items for one in item.evidence]
    doubted = [one.span for one in offline.questions if one.span and one.kind == "not_understood"]
    skipped = []
    for word in (word for word in claims.excerpt.words if not within(word, explained)):
        forms = set(forms_of(word.of(text)))
        if forms & listed("widening") and within(word, doubted):
            skipped.append(word)
        elif (
            forms <= EMPTY_WORDS or forms == {"s"} or (word.end - word.start == 1 and not within(word, found))
        ):
            continue
        elif any(within(word, [span]) and not any(overlap(span, one) for one in explained) for span in found):
            raise FalseClaimError("passed over something that the request asks for")
        # Inside an item, words that neither reader remarks on only connect its values.
        elif within(word, [*doubted, *found]) or not within(word, account.asking):
            skipped.append(word)
    stretches = joined([*account.unread, *joined(skipped, _GAP)])
    if len(stretches) > _MOST_UNREAD:
        stretches[_MOST_UNREAD - 1 :] = [Span(stretches[_MOST_UNREAD - 1].start, stretches[-1].end)]
    for span in stretches:
        phrase = " ".join(span.of(text).split())
        yield Question(
            "not_understood", f"“{shorten(phrase, 200, placeholder='…')}” was not understood.", phrase, span
        )


def objections(reading: Reading, account: Account, claims: Claims) -> Iterator[Question]:
    """Where the model asks for less than the offline reader has good cause to. Each stops a re-release.

    The model may overrule a guess, such as a name or a loose phrase. That is shown as a caution.
    """
    text, offline = claims.text, claims.offline
    open_spans = [one.span for one in reading.questions if one.span]
    for asked in offline.questions:
        is_idle = asked.span and not any(
            overlap(asked.span, span) for span in (*account.values, *account.raised, *open_spans)
        )
        # Many asides have a "not", but few have "other" or "similar".
        widens = asked.kind == "not_understood" and (listed("widening") - {"not"}).intersection(
            forms_of(asked.phrase)
        )
        is_grave = widens or asked.kind in ("ambiguous_name", "bad_dates", "every_site")
        if is_grave and is_idle and asked.span:
            yield _left_out(asked.span, text)
    ours, theirs = (demand_of(one.items, claims.received, claims.policy) for one in (offline, reading))
    if any(one.stops_search for one in reading.questions) or not boxes.subtract(ours, theirs):
        return
    firm = [
        found
        for found in dropped(offline, reading, claims.received, claims.policy)
        if _is_firm(found, reading, account, claims)
    ]
    if firm and not reading.items:
        raise FalseClaimError("referred elsewhere what the office may hold")
    yield from dict.fromkeys(_left_out(found.span, text) for found in firm)


def dropped(offline: Reading, model: Reading, received: date, policy: Policy) -> Iterator[Evidence]:
    """The offline reader's values that no item of the model's asks for."""
    demand = demand_of(model.items, received, policy)
    for item in offline.items:
        windows = [box.window for box in demand_of([item], received, policy)]
        for found in (found for found in item.evidence if not found.excluded):
            if found.field == "period":
                is_held = not subtract(windows, [box.window for box in demand])
            else:
                listed_as = (box.cells.as_json().get(found.field, ()) for box in demand)
                is_held = any(fold(found.key) in map(fold, keys) for keys in listed_as)
            if not is_held:
                yield found


def demand_of(items: Sequence[ReadItem], received: date, policy: Policy) -> list[Box]:
    return [one.box for item in items for one in fill(item.stated, policy, received) if not one.problem]


def _is_firm(found: Evidence, reading: Reading, account: Account, claims: Claims) -> bool:
    text = claims.text
    given = [one for item in reading.items for one in item.evidence]
    over = [one for one in given if overlap(one.span, found.span)]
    if found.field in ("subjects", "people", "keywords"):
        # A name may be set aside, but not out of a list of names, nor cut down to a matter's.
        fellows = [one.span for one in given if one.field in (found.field, "matters") and one not in over]
        rest = {form for span in without([found.span], account.values) for form in forms_of(span.of(text))}
        is_cut = any(one.field == "matters" for one in over) and not rest <= EMPTY_WORDS | listed(
            "any_place", "companies"
        )
        return is_cut or (not over and any(_are_listed(found.span, span, text) for span in fellows))
    if found.how == "meaning":
        return not over and any(
            _are_listed(found.span, one.span, text) for one in given if one.field == found.field
        )
    if found.field in ("matters", "period", "documents"):
        return True
    if _may_be_declined(found.span, claims):
        return False
    # A term's name may be only a part of a longer phrase: "permit" in "permit approval".
    phrases = [span for span in (*account.values, *account.raised) if within(found.span, [span])]
    own = set(forms_of(found.span.of(text))) | SMALL_WORDS
    return all(own.issuperset(forms_of(span.of(text))) for span in phrases)


def _may_be_declined(span: Span, claims: Claims) -> bool:
    """Whether its sentence turns something down, and the offline reader did not see what."""
    sentence = next(
        one for match in _SENTENCE.finditer(claims.text) if (one := Span(*match.span())).end > span.start
    )
    declined = (one.span for item in claims.offline.items for one in item.evidence if one.excluded)
    return bool(_DECLINES.search(sentence.of(claims.text))) and not any(
        overlap(one, sentence) for one in declined
    )


def _are_listed(one: Span, other: Span, text: str) -> bool:
    first, second = sorted((one, other))
    return bool(_AND.fullmatch(text, first.end, second.start))


def _left_out(span: Span, text: str) -> Question:
    phrase = " ".join(span.of(text).split())
    return Question(
        "unsupported", f"The language model left out “{phrase}”, which may be asked for.", phrase, span
    )
