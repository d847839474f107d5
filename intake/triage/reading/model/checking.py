"""Turn a reply into a reading, keeping only the claims that the text bears out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date

from directive.engine.days import Window
from directive.engine.scope import AXES, Axis, Item
from intake.triage.reading.model.claims import Claims, UnsettledError
from intake.triage.reading.model.excerpt import overlap
from intake.triage.reading.model.reply import Reply, ReplyItem, fills_a_list, list_sizes
from intake.triage.reading.result import Evidence, Question, Reading, ReadItem


def checked_reading(reply: Reply, claims: Claims, offline: Reading) -> Reading:
    questions: list[Question] = []
    sizes = list_sizes(offline)
    items = [item for given in reply.items[: sizes["items"]] for item in _items(given, claims, questions)]
    if fills_a_list(reply, sizes):
        questions.append(Question("unsupported", "The language model may have had no room to finish."))
    referrals = []
    for part in reply.elsewhere:
        with _asking(questions):
            referrals.append(claims.referral(part))
    for problem in reply.problems:
        with _asking(questions):
            questions.append(claims.problem(problem))

    standing = [asked for asked in offline.questions if _stands(asked, items)]
    questions = standing + [asked for asked in questions if not _repeats(asked, standing)]
    if any(item.unknown_matter for item in offline.items):
        items = [
            replace(item, unknown_matter=item.unknown_matter or not item.stated.matters) for item in items
        ]
    return Reading(
        "model",
        tuple(_completed([item for at, item in enumerate(items) if item not in items[:at]], offline.items)),
        tuple(dict.fromkeys(questions)),
        tuple(dict.fromkeys(referrals)),
        passages=offline.passages,
        instructions=offline.instructions,
        lookalikes=tuple(
            pair for pair in offline.lookalikes if any(pair.read in item.stated.matters for item in items)
        ),
    )


@contextmanager
def _asking(questions: list[Question]) -> Iterator[None]:
    try:
        yield
    except UnsettledError as error:
        questions.append(error.question)


def _items(given: ReplyItem, claims: Claims, questions: list[Question]) -> list[ReadItem]:
    """One item for each period that is wanted."""
    evidence: list[Evidence] = []
    for axis in AXES:
        for value in given.on(axis):
            with _asking(questions):
                evidence.append(claims.value(axis, value))

    def keys(axis: Axis, *, excluded: bool = False) -> tuple[str, ...]:
        return tuple(
            {found.key: 0 for found in evidence if (found.field, found.excluded) == (axis, excluded)}
        )

    periods, limits = [], []
    for period in given.periods:
        with _asking(questions):
            periods.append(claims.period(period, keys("matters")))
    for quote in given.limits:
        with _asking(questions):
            limits.append(claims.limit(quote))

    left_out = [(found, dates) for found, dates in periods if found.excluded]
    stated = Item(
        keys("matters"),
        keys("topics"),
        keys("custodians"),
        keys("record_types"),
        exclude={axis: excluded for axis in AXES if (excluded := keys(axis, excluded=True))},
        exclude_periods=tuple(Window(first or date.min, last or date.max) for _, (first, last) in left_out),
    )
    item = ReadItem(
        stated,
        tuple(dict.fromkeys([*evidence, *(found for found, _ in left_out)])),
        tuple(dict.fromkeys(limits)),
        unknown_matter=sum(found.field == "matters" for found in evidence) < len(given.matters),
    )
    return [
        replace(
            item, stated=replace(stated, window_from=first, window_to=last), evidence=(*item.evidence, found)
        )
        for found, (first, last) in periods
        if not found.excluded
    ] or [item]


def _stands(asked: Question, items: Sequence[ReadItem]) -> bool:
    """Whether a question of the offline reader's is still open. The model can settle few of them."""
    evidence = [found for item in items for found in item.evidence]
    if asked.kind == "no_request":
        return not evidence
    if asked.kind in ("ambiguous_name", "unsupported") and asked.axis not in ("matters", None):
        return not any(
            found.key in asked.candidates and asked.span and overlap(found.span, asked.span)
            for found in evidence
        )
    return True


def _repeats(asked: Question, standing: Sequence[Question]) -> bool:
    return asked.kind != "unsupported" and any(
        asked.span and other.span and overlap(asked.span, other.span) for other in standing
    )


def _completed(items: Sequence[ReadItem], offline: Sequence[ReadItem]) -> Iterator[ReadItem]:
    """Add what the offline reader found and no quote stands for: limits, and the likes of "every office"."""
    for at, item in enumerate(items):
        sources = [offline[at]] if len(items) == len(offline) else offline
        # Without its limits, a narrow search could later pass for a full one.
        limits = (*item.limits, *(limit for source in sources for limit in source.limits))
        stated = replace(
            item.stated,
            topics=item.stated.topics or _unquoted("topics", sources),
            custodians=item.stated.custodians or _unquoted("custodians", sources),
        )
        yield replace(item, stated=stated, limits=tuple(dict.fromkeys(limits)))


def _unquoted(axis: Axis, sources: Sequence[ReadItem]) -> tuple[str, ...]:
    quoted = {one.key for item in sources for one in item.evidence if one.field == axis and not one.excluded}
    return tuple({key: None for item in sources for key in item.stated.stated(axis) if key not in quoted})
