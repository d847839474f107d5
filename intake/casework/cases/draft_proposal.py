"""What the engine says of a reading against the log as it stands. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from directive.engine import boxes
from directive.engine.policy import Policy
from directive.engine.reconcile import reconcile
from directive.engine.reuse import PriorSearch
from directive.engine.scope import Box
from intake.casework.cases.models import Proposal
from intake.triage.assessment import Assessment, ProposalJson, assess
from intake.triage.reading.result import Reading
from priors.coverage import candidates
from priors.models import Prior


@dataclass
class LogSearch:
    """Finds priors for the engine, and remembers the rows that it found."""

    policy: Policy
    found: dict[str, Prior] = field(default_factory=dict)

    def __call__(self, demand: Sequence[Box]) -> list[PriorSearch]:
        priors = candidates(demand, self.policy)
        self.found |= {prior.reference: prior for prior in priors}
        return [prior.search() for prior in priors]


@dataclass(frozen=True)
class DraftProposal:
    assessment: Assessment
    touching: list[Prior]
    held_back: Sequence[Prior] = ()

    @property
    def strips(self) -> list[dict[str, Any]]:
        result = self.assessment.reconciliation
        return [
            {
                **strip.cells.as_json(),
                "stretches": [
                    {
                        "from": one.window.first.isoformat(),
                        "to": one.window.last.isoformat(),
                        "priors": list(one.priors),
                    }
                    for one in strip.stretches
                ],
            }
            for strip in (result.strips if result else ())
        ]

    def matches(self, proposal: Proposal) -> bool:
        """The same answer, from the same versions of the same priors."""
        then = {(match.prior_id, match.version) for match in proposal.touching}
        now = {(prior.pk, prior.version) for prior in self.touching}
        return then == now and meaning_of(self.assessment.as_line()) == meaning_of(proposal.line)


def meaning_of(line: ProposalJson) -> tuple[object, ...]:
    """What an officer decides on. Wording, and keys that a later version adds, are no part of it."""
    items = line["reading"]["items"] if line["disposition"] else ()
    return (
        line["route"],
        line["disposition"] or line["reason"],
        line["clause"],
        line["contested"],
        set(line["matched_priors"]),
        line["not_reusable"],
        *(boxes.merge([Box.from_json(box) for box in some]) for some in (items, line["residual"])),
    )


def draft_proposal(reading: Reading, policy: Policy, received: date) -> DraftProposal:
    search = LogSearch(policy)
    assessment = assess(reading, policy, received, search)
    result = assessment.reconciliation
    if result:
        return DraftProposal(
            assessment, [search.found[one] for one in (*result.reused, *result.not_reusable)]
        )
    priors = [prior.search() for prior in search.found.values()]
    stopped = reconcile(assessment.demand, priors, policy, received).reused if priors else ()
    return DraftProposal(assessment, [], [search.found[reference] for reference in stopped])
