"""Work an old proposal out again from what it named: its reading, revision, rules and priors."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from directive.engine.policy import Policy
from intake.casework.cases.draft_proposal import DraftProposal
from intake.casework.cases.models import Proposal
from intake.oversight.record import first_rules
from intake.triage.assessment import assess


class Comparison(NamedTuple):
    field: str
    stored: Any
    replayed: Any

    @property
    def is_same(self) -> bool:
        return bool(self.stored == self.replayed)


@dataclass(frozen=True)
class Replay:
    comparisons: tuple[Comparison, ...] = ()
    # Why it could not be worked out at all.
    problem: str = ""

    @property
    def differences(self) -> list[Comparison]:
        return [one for one in self.comparisons if not one.is_same]

    @property
    def is_same(self) -> bool:
        return not (self.problem or self.differences)


def replay(proposal: Proposal) -> Replay:
    """Neither today's log nor today's directive is consulted, and no reader is run."""
    try:
        priors = [match.entry.search() for match in proposal.touching]
        rules = first_rules.assess if proposal.rules_version == 1 else assess
        assessment = rules(
            proposal.reading.reading, _policy(proposal), proposal.received_on, lambda _: priors
        )
    except ValueError:
        return Replay(problem="What it named is no longer whole, or no longer fits its revision.")
    result = assessment.reconciliation
    stored = {**proposal.line, "strips": proposal.strips, "contests": proposal.contests}
    replayed = {
        **assessment.as_line(),
        "strips": DraftProposal(assessment, []).strips,
        "contests": list(result.contested) if result else [],
    }
    # A field that a later version added was no part of the proposal.
    return Replay(
        tuple(Comparison(name, stored[name], replayed[name]) for name in replayed if name in stored)
    )


def _policy(proposal: Proposal) -> Policy:
    """A revision lists only the matters that the engine must know, so it is told which others were named."""
    items = [item.stated for item in proposal.reading.reading.items]
    return proposal.revision.policy(
        key for item in items for key in (*item.matters, *item.exclude.get("matters", ()))
    )
