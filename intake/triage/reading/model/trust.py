"""How far a checked reading may be trusted. A model is never asked how sure it is.

Quotes show that what a model said is in the text. They cannot show that it said everything, and a
dropped site, period or item is what turns a new search into a wrong re-release.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from directive.engine import boxes
from directive.engine.fill import fill
from directive.engine.policy import Policy
from directive.engine.scope import Box
from intake.triage.reading.model.excerpt import overlap, words_of
from intake.triage.reading.model.prompt import Example
from intake.triage.reading.result import Evidence, Reader, Reading

FAULTY = 0.2
LIKELY = 0.5
# Enough to start a search, and not enough to send records out again.
UNSECONDED = 0.7


def weigh(
    reading: Reading,
    offline: Reading,
    second_reader: Reader,
    text: str,
    received: date,
    policy: Policy,
    examples: Sequence[Example],
) -> Reading:
    """The model's reading, with its confidence and doubts."""
    omissions = tuple(dict.fromkeys(_omissions(reading, offline, text)))
    if omissions or any(
        asked.kind == "unsupported" for asked in set(reading.questions) - {*offline.questions}
    ):
        return replace(reading, confidence=FAULTY, doubts=omissions)
    # With the agreed phrases put plainly, any doubt that remains is about words that neither explained.
    plain = _put_plainly(text, _agreed(reading, offline, text, examples), policy)
    second = offline if plain == text else second_reader.read(plain, received, policy)
    demand = _demand(reading, received, policy)
    backers = [
        other.confidence
        for other in (offline, second)
        if bool(other.questions) <= bool(reading.questions) and _demand(other, received, policy) == demand
    ]
    if not backers:
        return _disputed(reading, offline, received, policy)
    return replace(reading, confidence=max(UNSECONDED, *backers), doubts=second.doubts)


def _disputed(reading: Reading, offline: Reading, received: date, policy: Policy) -> Reading:
    """The model may widen a search that is probably right, but only a person may narrow it."""
    ours, theirs = (_demand(one, received, policy) or [] for one in (offline, reading))
    if offline.confidence >= LIKELY and not reading.questions and boxes.subtract(ours, theirs):
        doubt = "The language model would search less than the offline reader."
        return replace(reading, confidence=FAULTY, doubts=(doubt,))
    doubt = "The language model and the offline reader read it differently."
    return replace(reading, confidence=UNSECONDED, doubts=(doubt,))


def _evidence(reading: Reading) -> list[Evidence]:
    return [found for item in reading.items for found in item.evidence]


def _omissions(reading: Reading, offline: Reading, text: str) -> Iterator[str]:
    """What the offline reader found and the model passed over."""
    given = _evidence(reading)
    referred = [referral.span for referral in reading.referrals if referral.span]
    asked_about = [asked.span for asked in reading.questions if asked.span]
    for found in _evidence(offline):
        set_aside = asked_about if found.field == "matters" else referred
        if any(overlap(found.span, span) for span in set_aside):
            continue
        if not any(_accounts_for(other, found, text) for other in given):
            yield f"The language model passed over “{found.span.of(text)}”."
    for body in sorted({part.body for part in offline.referrals} - {part.body for part in reading.referrals}):
        yield f"The language model passed over records that {body} may hold."
    if not reading.items and not reading.referrals and not reading.questions:
        yield "The language model found no request for records."
    if not all(item.evidence or item.unknown_matter for item in reading.items):
        yield "The language model gave an item with no words behind it."
    for field, noun in (("matters", "matter"), ("period", "period")):
        if offline.items and _each_states(offline, field) and not _each_states(reading, field):
            yield f"The language model gave an item no {noun}, though the request names one."


def _accounts_for(given: Evidence, found: Evidence, text: str) -> bool:
    if found.how == "meaning" and overlap(given.span, found.span):
        return True  # Here the offline reader guessed, and the model may know better.
    if (given.field, given.key, given.excluded) != (found.field, found.key, found.excluded):
        return False
    return found.field != "period" or found.span.of(text) in given.span.of(text)


def _each_states(reading: Reading, field: str) -> bool:
    return all(
        (field == "matters" and item.unknown_matter)
        or any(found.field == field and not found.excluded for found in item.evidence)
        for item in reading.items
    )


def _agreed(reading: Reading, offline: Reading, text: str, examples: Sequence[Example]) -> list[Evidence]:
    """The informal phrases that the offline reader, or an officer, understood as the model did."""
    guessed = {(found.field, found.key, found.span) for found in _evidence(offline) if found.how == "meaning"}
    confirmed = {(axis, key, words_of(phrase)) for phrase, axis, key in examples}
    return [
        found
        for found in _evidence(reading)
        if (found.field, found.key, found.span) in guessed
        or (found.field, found.key, words_of(found.span.of(text))) in confirmed
    ]


def _put_plainly(text: str, phrases: Sequence[Evidence], policy: Policy) -> str:
    untouched = len(text)
    for found in sorted(phrases, key=lambda found: found.span, reverse=True):
        if found.span.end <= untouched and found.field in ("topics", "custodians", "record_types"):
            text = text[: found.span.start] + policy.label(found.field, found.key) + text[found.span.end :]
            untouched = found.span.start
    return text


def _demand(reading: Reading, received: date, policy: Policy) -> list[Box] | None:
    filled = [one for item in reading.items for one in fill(item.stated, policy, received)]
    return None if any(one.problem for one in filled) else boxes.merge([one.box for one in filled])
