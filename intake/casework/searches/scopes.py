"""What a search is given to do, and how much of it its result vouches for."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from directive import wording
from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.fill import fill
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Box, Cells
from intake.casework.cases.models import Proposal
from intake.casework.searches.models import Search


class Assumption(NamedTuple):
    """A value that the request left unsaid. `token` is how a search stores it once confirmed."""

    token: str
    heading: str
    words: str


def by_custodian(residual: Sequence[Box]) -> dict[str, list[Box]]:
    custodians = sorted({key for box in residual for key in box.cells.custodians})
    return {
        key: boxes.merge(
            [
                Box(replace(box.cells, custodians=frozenset({key})), box.window)
                for box in residual
                if key in box.cells.custodians
            ]
        )
        for key in custodians
    }


def limits_on(scope: Sequence[Box], proposal: Proposal, policy: Policy) -> list[str]:
    """The limiting words of every item that asks for some of this scope."""
    return list(
        dict.fromkeys(limit for limits, _ in _items_sharing(scope, proposal, policy) for limit in limits)
    )


def limits_in_words(search: Search, policy: Policy) -> list[str]:
    """Where only some items are limited, it says which, or the rest would be searched too narrowly."""
    if not search.limits:
        return []
    parts: dict[str, list[Box]] = {}
    for limits, box in _items_sharing(search.boxes, proposal_of(search), policy):
        parts.setdefault("; ".join(limits), []).extend(boxes.intersect(search.boxes, [box]) or [box])
    if len(parts) <= 1:
        return [f"The request is limited to “{'; '.join(search.limits)}”."]
    return [
        f"{f'Limited to “{words}”' if words else 'Wanted in full'}: {wording.box(policy, box)}."
        for words, part in parts.items()
        for box in boxes.merge(part)
    ]


def loose_subjects(search: Search) -> list[str]:
    """Words that were only taken to mean one of its topics. They may well ask for less than the topic."""
    topics = {key for box in search.boxes for key in box.cells.topics}
    phrases = (
        evidence.span.of(search.case.text)
        for item in proposal_of(search).reading.reading.items
        for evidence in item.evidence
        if evidence.field == "topics" and evidence.key in topics and evidence.how in ("meaning", "model")
    )
    return list(dict.fromkeys(" ".join(phrase.split()) for phrase in phrases if phrase))


def foreign_subjects(search: Search, policy: Policy) -> list[str]:
    """The loose subjects with a word that the office does not use of those topics."""
    topics = [policy.terms["topics"][key] for box in search.boxes for key in box.cells.topics]
    known = _stems(" ".join(word for one in topics for word in (one.label, one.description, *one.aliases)))
    return [phrase for phrase in loose_subjects(search) if _stems(phrase) - known]


def assumptions(search: Search, policy: Policy) -> list[Assumption]:
    """An assumed end date is not among them: the cut-off says where the search ended."""
    doubtful = boxes.subtract(search.boxes, _vouched_for(search, ()))
    found: dict[str, tuple[str, str]] = {}
    for item in proposal_of(search).items:
        shared = boxes.intersect([Box.from_json(item)], doubtful)
        for axis in (axis for axis in AXES if axis in item["assumed"]):
            for key in sorted({key for box in shared for key in box.cells.on(axis)}):
                found[f"{axis}:{key}"] = (AXIS_NOUNS[axis].capitalize(), policy.label(axis, key))
        if shared and "window_from" in item["assumed"]:
            first = min(box.window.first for box in shared)
            found[_start_token(item)] = ("Period", f"back to {wording.day(first)}")
    return [Assumption(token, *said) for token, said in found.items()]


def in_words(assumed: Sequence[Assumption]) -> str:
    return " ".join(
        f"{heading}: {wording.listed(one.words for one in assumed if one.heading == heading)}."
        for heading in dict.fromkeys(one.heading for one in assumed)
    )


def vouched_for(search: Search) -> list[Box]:
    """The boxes of a finished search that may enter the log. A box may end after the cut-off."""
    assert search.cutoff is not None
    return [box for box in _vouched_for(search, search.confirmed) if box.window.first <= search.cutoff]


def up_to_cutoff(search: Search) -> list[Box]:
    """The cell-days that a later request could be answered from."""
    return boxes.subtract(vouched_for(search), after_cutoff(search))


def after_cutoff(search: Search) -> list[Box]:
    """What was assigned and, by the search's own result, not reached."""
    if search.cutoff is None:
        return []
    reached = Window(date.min, search.cutoff)
    return boxes.subtract(search.boxes, [Box(box.cells, reached) for box in search.boxes])


def may_share(newer: Sequence[Box], older: Sequence[Box], policy: Policy) -> bool:
    """Whether two scopes share a cell-day, though terms may have been merged since the older was fixed."""

    def with_predecessors(cells: Cells) -> Cells:
        return cells.rekeyed(policy.lineage)

    return any(
        Box(with_predecessors(one.cells), one.window).overlap(other) for one in newer for other in older
    )


def proposal_of(search: Search) -> Proposal:
    assert search.decision.proposal is not None
    return search.decision.proposal


def as_json(scope: Iterable[Box]) -> list[dict[str, Any]]:
    return [box.as_json() for box in scope]


def _items_sharing(
    scope: Sequence[Box], proposal: Proposal, policy: Policy
) -> Iterator[tuple[list[str], Box]]:
    """The limiting words and the box of each item that asks for some of this scope."""
    for item in proposal.reading.reading.items:
        for filled in fill(item.stated, policy, proposal.received_on):
            if not filled.problem and may_share([filled.box], scope, policy):
                yield [" ".join(limit.split()) for limit in item.limits], filled.box


def _stems(text: str) -> set[str]:
    """Rough, and blind to the shortest words."""
    return {word.removesuffix("s")[:5] for word in re.findall(r"\w{4,}", text.casefold())}


def _vouched_for(search: Search, confirmed: Collection[str]) -> list[Box]:
    kept = []
    for item in proposal_of(search).items:
        if "window_from" in item["assumed"] and _start_token(item) not in confirmed:
            continue
        cells = Cells.from_json(item)
        for axis in (axis for axis in AXES if axis in item["assumed"]):
            cells = cells.with_keys(axis, (key for key in item[axis] if f"{axis}:{key}" in confirmed))
        kept.append(Box(cells, Box.from_json(item).window))
    return boxes.intersect(search.boxes, kept)


def _start_token(item: Mapping[str, Any]) -> str:
    return f"window_from:{item['window_from']}"
