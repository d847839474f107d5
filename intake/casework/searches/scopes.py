"""What a search is given to do, and how much of it its result vouches for."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from textwrap import shorten
from typing import Any, NamedTuple

from directive import wording
from directive.engine import boxes
from directive.engine.days import Window
from directive.engine.fill import fill
from directive.engine.policy import Policy
from directive.engine.scope import AXES, AXIS_NOUNS, Axis, Box, Cells
from intake.casework.cases.models import Decision, Proposal
from intake.casework.cases.quoting import Quoter, words_at_issue
from intake.casework.searches.models import Search
from intake.triage.reading.result import ReadItem

# Of a request that was searched as written, the log keeps this many characters.
LONGEST_QUOTE_KEPT = 500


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
                Box(box.cells.with_keys("custodians", [key]), box.window)
                for box in residual
                if key in box.cells.custodians
            ]
        )
        for key in custodians
    }


def items_in(
    scope: Sequence[Box], proposal: Proposal, policy: Policy
) -> Iterator[tuple[ReadItem, list[Box]]]:
    """Each item that asks for some of this scope, with its part of it. The defaults are those of its day."""

    def kindred(axis: Axis, key: str) -> frozenset[str]:
        return policy.lineage(axis, policy.successor(axis, key))

    for item in proposal.reading.reading.items:
        filled = (one for one in fill(item.stated, proposal.policy, proposal.received_on) if not one.problem)
        if part := _shared(scope, [Box(one.cells.rekeyed(kindred), one.box.window) for one in filled]):
            yield item, part


def answered_elsewhere(search: Search) -> list[Box]:
    """What the request asks of its custodian, and an earlier search or another case answers."""
    asked = by_custodian(proposal_of(search).demand).get(search.custodian, [])
    return boxes.subtract(asked, search.boxes)


def may_be_whole_record(search: Search) -> bool:
    """Not if its custodian was told to leave out some days or topics of that very record."""
    return bool(search.documents) and not any(
        ours.cells.documents & theirs.cells.documents and ours.cells.record_types & theirs.cells.record_types
        for theirs in answered_elsewhere(search)
        for ours in search.boxes
    )


def limits_on(scope: Sequence[Box], decision: Decision, policy: Policy) -> list[str]:
    """The request's words that ask, or may ask, for less than this scope. With any, its prior is narrowed."""
    assert decision.proposal is not None
    reading, text = decision.proposal.reading.reading, decision.case.text
    quoter = Quoter(text, decision.case, reading)
    if decision.is_as_written:
        quoted = " ".join(quoter.quotes(reading.passages))[: LONGEST_QUOTE_KEPT * 5]
        asked = shorten(quoted, LONGEST_QUOTE_KEPT, placeholder="…") or "the request as written"
        # The officer's note may ask for only a part of it.
        return [" ".join([*(f"({note})" for item in reading.items for note in item.limits), asked])]
    items = [item for item, _ in items_in(scope, decision.proposal, policy)]
    phrases = [
        *(limit for item in items for limit in item.limits),
        *(subject for item in items for subject in item.doubtful_subjects),
        *(words_at_issue(one, text) or one.text for one in reading.questions if one.kind == "not_understood"),
    ]
    return list(dict.fromkeys(map(quoter.phrase, phrases)))


def loose_words(search: Search) -> list[str]:
    """Words that were only taken to mean one of its topics or record types. They may well ask for less."""
    axes: tuple[Axis, ...] = ("topics", "record_types")
    terms = {(axis, key) for axis in axes for box in search.boxes for key in box.cells.on(axis)}
    phrases = (
        found.span.of(search.case.text)
        for item in proposal_of(search).reading.reading.items
        for found in item.evidence
        if (found.field, found.key) in terms and found.how in ("meaning", "model")
    )
    return list(dict.fromkeys(" ".join(phrase.split()) for phrase in phrases if phrase))


def sentence(box: Box, policy: Policy) -> str:
    """All that a box holds, for an officer to say yes or no to."""
    cells, window = box.cells, box.window
    kinds, topics = (wording.terms(policy, axis, cells.on(axis)) for axis in ("record_types", "topics"))
    records = "All records" if kinds.startswith("every ") else f"All records ({kinds})"
    has_no_site = cells.matters == {policy.default_matter} and not cells.subjects
    site = "" if has_no_site and cells.documents else f"concerning {wording.sites(policy, cells)}"
    is_all_time = window.first <= policy.records_begin
    parts = (
        " ".join((records, *wording.selectors(cells))),
        site,
        "on any topic" if topics.startswith("every ") else f"about {topics}",
        f"held by {wording.terms(policy, 'custodians', cells.custodians)}",
        f"of any date up to {wording.day(window.last)}" if is_all_time else f"dated {wording.period(window)}",
    )
    return ", ".join(filter(None, parts)) + "."


def assumptions(search: Search, policy: Policy) -> list[Assumption]:
    """An assumed end date is not among them: the cut-off says where the search ended."""
    doubtful = boxes.subtract(search.boxes, _vouched_for(search, ()))
    found: dict[str, tuple[str, str]] = {}
    for item in proposal_of(search).items:
        shared = _shared(doubtful, [Box.from_json(item)])
        for axis in (axis for axis in AXES if axis in item["assumed"]):
            for key in sorted({key for box in shared for key in box.cells.on(axis)}):
                found[f"{axis}:{key}"] = (AXIS_NOUNS[axis].capitalize(), policy.label(axis, key))
        if shared and "window_from" in item["assumed"]:
            first = min(box.window.first for box in shared)
            found[_start_token(item)] = ("Period", f"back to {wording.day(first)}")
    return [Assumption(token, *said) for token, said in found.items()]


def unconfirmed(search: Search, policy: Policy) -> str:
    """A result recorded by 0.1.0 may vouch for only some of its assumed values. These are the rest."""
    left_out = [one for one in assumptions(search, policy) if one.token not in search.confirmed]
    return " ".join(
        f"{heading}: {wording.listed(one.words for one in left_out if one.heading == heading)}."
        for heading in dict.fromkeys(one.heading for one in left_out)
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
    return any(_with_predecessors(one, policy).overlap(other) for one in newer for other in older)


def proposal_of(search: Search) -> Proposal:
    assert search.decision.proposal is not None
    return search.decision.proposal


def as_json(scope: Iterable[Box]) -> list[dict[str, Any]]:
    return [box.as_json() for box in scope]


def _with_predecessors(box: Box, policy: Policy) -> Box:
    return Box(box.cells.rekeyed(policy.lineage), box.window)


def _shared(scope: Sequence[Box], asked: Sequence[Box]) -> list[Box]:
    """Selectors must be the same: an item for all mail is not the item for one person's."""
    return boxes.difference(scope, boxes.difference(scope, asked))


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
