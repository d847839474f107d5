"""Turn a reply into a reading, if the text bears it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from directive.engine.days import Window
from directive.engine.names import fold
from directive.engine.scope import AXES, NAME_LISTS, Axis, Item, NameList
from intake.triage.reading.model.claims import Claims, FalseClaimError, gazetteer_of
from intake.triage.reading.model.excerpt import joined, overlap, within, without
from intake.triage.reading.model.omissions import Account, not_understood, objections
from intake.triage.reading.model.reply import EVERY, Reply, ReplyItem
from intake.triage.reading.offline.cautions import A_MAILBOX, OWN_RECORDS, SPECIAL_COPY
from intake.triage.reading.offline.questions import NO_REQUEST
from intake.triage.reading.result import Evidence, Lookalike, Question, Reading, ReadItem, Span

_LISTING = re.compile(r"\b(and|or|plus|as well as)\b|[&;]", re.IGNORECASE)


def checked_reading(reply: Reply, claims: Claims) -> Reading:
    """Raises FalseClaimError. A model is never asked how sure it is: each doubt is a question."""
    offline = claims.offline
    for problem in reply.problems:
        claims.problem(problem)
    limits: list[Span] = []
    items = [item for given in reply.items for item in _items(given, claims, limits)]
    referrals = [claims.referral(part) for part in reply.elsewhere]
    values = [*limits, *(found.span for item in items for found in item.evidence)]
    requester = claims.stretches(reply.requester, "the requester's details")
    account = Account(
        values=[*values, *_said_again(values, items, claims)],
        asking=[span for item in items for span in item.words],
        raised=[one.span for one in referrals if one.span]
        + [one.span for one in claims.questions if one.span],
        set_aside=[*requester, *claims.stretches(reply.asks_nothing, "asking for nothing")],
        unread=claims.stretches(reply.not_understood, "not understood"),
    )
    unread = list(not_understood(account, claims))
    _raise_cautions(items, account, claims)
    if not (items or referrals or any(one.stops_search for one in claims.questions)):
        if offline.items and not offline.questions:
            raise FalseClaimError("found no request for records")
        claims.questions.append(NO_REQUEST)
    details = joined(without(requester, values))
    matters = dict.fromkeys(key for item in items for key in item.stated.matters)
    subjects = {fold(name) for item in items for name in item.stated.subjects}
    reading = Reading(
        "model",
        tuple(
            _with_words(item, unread, details, claims)
            for at, item in enumerate(items)
            if item not in items[:at]
        ),
        tuple(dict.fromkeys([*claims.questions, *(unread if items else ())])),
        tuple({referral.body: referral for referral in referrals}.values()),
        passages=tuple(joined([*account.asking, *values])) or offline.passages,
        instructions=offline.instructions,
        lookalikes=tuple(
            Lookalike(key, other) for key in matters for other in gazetteer_of(claims.policy).lookalikes(key)
        ),
        notices=offline.notices,
        near_matters=tuple(pair for pair in offline.near_matters if fold(pair.subject) in subjects),
        requester_details=tuple(details),
    )
    reading = replace(reading, questions=(*reading.questions, *objections(reading, account, claims)))
    # The model cannot vouch for the choice of passages, having seen no others.
    return (
        reading
        if claims.excerpt.is_whole
        else replace(reading, confidence=offline.confidence, doubts=offline.doubts)
    )


def _items(given: ReplyItem, claims: Claims, limit_spans: list[Span]) -> list[ReadItem]:
    """One item for each period that is wanted."""
    words = claims.stretches(given.words, "an item")
    every = [one for one in given.custodians if one.key == EVERY]
    evidence = [
        *(claims.value(axis, one, words) for axis in AXES for one in given.on(axis) if one not in every),
        *(claims.name(kind, quote, words) for kind in NAME_LISTS for quote in given.named(kind)),
        *(
            Evidence("custodians", term.key, claims.locate(one.quote, "every office", words), "model")
            for one in every
            for term in claims.policy.in_use["custodians"]
        ),
    ]

    def keys(field: Axis | NameList, *, excluded: bool = False) -> tuple[str, ...]:
        found = (one.key for one in evidence if (one.field, one.excluded) == (field, excluded))
        return tuple({fold(key) if field in NAME_LISTS else key: key for key in found}.values())

    periods = [claims.period(period, keys("matters"), words) for period in given.periods]
    limits = [claims.locate(quote, "a limit", words) for quote in given.limits]
    limit_spans += limits
    if not (words or evidence or periods):
        raise FalseClaimError("gave an item with no words behind it")
    holes = [window for found, windows in periods if found.excluded for window in windows]
    stated = Item(
        keys("matters"),
        keys("topics"),
        keys("custodians") or _every_office(claims),
        keys("record_types"),
        exclude={axis: excluded for axis in AXES if (excluded := keys(axis, excluded=True))},
        exclude_periods=tuple(Window(first or date.min, last or date.max) for first, last in holes),
        subjects=keys("subjects"),
        documents=keys("documents"),
        people=keys("people"),
        keywords=keys("keywords"),
    )
    item = ReadItem(
        stated,
        tuple(dict.fromkeys([*evidence, *(found for found, _ in periods)])),
        tuple(dict.fromkeys(span.of(claims.text) for span in limits)),
        unknown_matter=any(one.kind == "ambiguous_name" for one in claims.questions),
        words=tuple(
            joined([*words, *limits, *(found.span for found, _ in periods), *(one.span for one in evidence)])
        ),
        doubtful_subjects=_only_narrowing(evidence, claims.text),
    )
    wanted = dict.fromkeys(window for found, windows in periods if not found.excluded for window in windows)
    return [
        replace(item, stated=replace(stated, window_from=first, window_to=last)) for first, last in wanted
    ] or [item]


def _said_again(values: Sequence[Span], items: Sequence[ReadItem], claims: Claims) -> Iterator[Span]:
    """A value is quoted once, though its words recur, or others point back to it: "the same plant"."""
    for span in set(values):
        yield from claims.excerpt.find(span.of(claims.text))
    given = {(one.field, one.key, one.excluded) for item in items for one in item.evidence if one.key}
    for item in claims.offline.items:
        yield from (one.span for one in item.evidence if (one.field, one.key, one.excluded) in given)


def _every_office(claims: Claims) -> tuple[str, ...]:
    """Left unsaid, "every office" would shrink to those that hold the topic by default."""
    every = {term.key for term in claims.policy.in_use["custodians"]}
    stated = [set(item.stated.custodians) for item in claims.offline.items]
    return tuple(sorted(every)) if stated and all(keys == every for keys in stated) else ()


def _only_narrowing(evidence: Sequence[Evidence], text: str) -> tuple[str, ...]:
    """Of sites that no "and" joins, one may be a part of another, or only where it lies."""
    sites = [one for one in evidence if one.field in ("matters", "subjects") and not one.excluded]
    spans = sorted(one.span for one in sites)
    if len(spans) < 2 or _LISTING.search(text, spans[-2].end, spans[-1].start):
        return ()
    return tuple(one.key for one in sites if one.field == "subjects")


def _with_words(
    item: ReadItem, unread: Sequence[Question], details: Sequence[Span], claims: Claims
) -> ReadItem:
    """An order quotes words not understood too. Those inside an item may narrow it, so they are limits."""
    spans = [one.span for one in unread if one.span]
    narrowing = [span.of(claims.text) for span in spans if within(span, item.words)]
    return replace(
        item,
        words=tuple(without([*item.words, *spans], details)),
        limits=tuple(dict.fromkeys((*item.limits, *narrowing, *_dropped_limits(item, claims)))),
    )


def _dropped_limits(item: ReadItem, claims: Claims) -> Iterator[str]:
    """Without a limit that the offline reader saw, a narrow search could later pass for a full one."""
    unread = {one.phrase for one in claims.offline.questions}
    for limit in {limit: None for one in claims.offline.items for limit in one.limits if limit not in unread}:
        places = [place for place in claims.excerpt.find(limit) if within(place, item.words)]
        is_value = any(overlap(place, found.span) for place in places for found in item.evidence)
        if places and not is_value and not any(limit in own or own in limit for own in item.limits):
            yield limit


def _raise_cautions(items: Sequence[ReadItem], account: Account, claims: Claims) -> None:
    """Who may be sent what is not for a model to settle, so these are asked whatever it says."""
    claims.questions += [
        one for one in claims.offline.questions if one.kind in ("own_records", "special_copy")
    ]
    kinds = {one.kind for one in claims.questions}
    if items and "special_copy" not in kinds and (found := SPECIAL_COPY.search(claims.text)):
        claims.ask("special_copy", Span(*found.span()))
    for span in account.asking if "own_records" not in kinds else ():
        if found := OWN_RECORDS.search(claims.text, span.start, span.end):
            claims.ask("own_records", Span(*found.span()))
    doubted = [one.span for one in claims.offline.questions if one.kind == "private_name" and one.span]
    known = [one.span for item in claims.offline.items for one in item.evidence if one.field == "people"]
    for item in items:
        if item.stated.matters or item.stated.documents or item.stated.custodians:
            continue
        is_mail = any(A_MAILBOX.search(span.of(claims.text)) for span in item.words)
        for name in (one for one in item.evidence if one.field in ("people", "subjects", "keywords")):
            is_new = name.field == "people" and not any(overlap(name.span, span) for span in known)
            if any(overlap(name.span, span) for span in doubted) or (
                is_new and not is_mail and not item.stated.subjects
            ):
                claims.ask("private_name", name.span)
