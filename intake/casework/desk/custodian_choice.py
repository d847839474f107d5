"""Who is offered, and who is ticked, when an officer chooses the custodians to search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from directive.engine.policy import Policy
from intake.casework.cases.models import Case, Proposal
from intake.casework.cases.moves import Move, allows
from intake.casework.decisions.custodians import assumed_custodians

# A re-release may bring this many searches of offices that nothing points to, without asking.
MOST_UNASKED = 2


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    is_ticked: bool
    # The earlier requests that it answered.
    answered: Sequence[str]


@dataclass(frozen=True)
class Choice:
    """`purpose` is where the ticks go: with the confirmation, into the reading, or to a search as written."""

    purpose: Literal["confirm", "reading", "as_written"]
    options: list[Option]
    # Nothing in the request or the directive says who holds the records.
    is_open: bool = False
    # How many custodians the proposal would set to work as it stands.
    searches: int = 0


def choices(case: Case, similar: Mapping[str, Sequence[str]], tick: str, policy: Policy) -> dict[str, Choice]:
    """By purpose. `similar` has those who answered similar requests; `tick` may be "all" or "none"."""
    if not allows(case, Move.SEARCH_AS_WRITTEN):
        return {}
    proposal = case.proposal
    every = [term.key for term in policy.in_use["custodians"]]
    known, is_open = _known(proposal, policy) if proposal else (set(), True)
    earlier = _searched_before(proposal, len(every)) if proposal else {}
    suggested = earlier if proposal and proposal.reused else {**similar, **earlier}
    likely = known | set(suggested) if is_open else known

    def options(keys: Sequence[str]) -> list[Option]:
        ticked = set(keys) if tick == "all" or len(keys) == 1 else set() if tick == "none" else likely
        found = (
            Option(key, policy.label("custodians", key), key in ticked, suggested.get(key, ()))
            for key in keys
        )
        return sorted(found, key=lambda one: (one.key not in likely, one.label.casefold()))

    found = {"as_written": Choice("as_written", options(every), is_open)}
    if proposal and allows(case, Move.CONFIRM):
        to_search = {key for box in proposal.residual for key in box.cells.custodians}
        if len(offered := assumed_custodians(proposal)) > 1:
            found["confirm"] = Choice("confirm", options(offered), is_open)
        elif proposal.reused and is_open and len(to_search - likely) > MOST_UNASKED:
            found["reading"] = Choice("reading", options(every), is_open, len(to_search))
    return found


def _known(proposal: Proposal, policy: Policy) -> tuple[set[str], bool]:
    """Those that the request names or the directive points to, and whether some item has neither."""
    excluded = {
        key for item in proposal.reading.reading.items for key in item.stated.exclude.get("custodians", ())
    }
    everyone = {term.key for term in policy.in_use["custodians"]} - excluded
    placed = [
        item
        for item in proposal.items
        if "custodians" not in item["assumed"] or not everyone <= set(item["custodians"])
    ]
    return {key for item in placed for key in item["custodians"]}, not placed or len(placed) < len(
        proposal.items
    )


def _searched_before(proposal: Proposal, custodians: int) -> dict[str, list[str]]:
    """A prior that cannot be sent, and lists everyone, says nothing of who holds its records."""
    found: dict[str, list[str]] = {}
    for match in proposal.reused or proposal.touching:
        if proposal.reused or len(match.snapshot["custodians"]) <= custodians // 2:
            for key in match.snapshot["custodians"]:
                found.setdefault(key, []).append(match.reference)
    return found
