"""Work an old proposal out again from what it named: its reading, revision, rules and priors."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from directive.priors_json import PriorEntry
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
        return bool(self.stored == self.replayed) or _unordered(self.stored) == _unordered(self.replayed)


def _unordered(value: Any) -> str:
    """Names are listed in order, so erasing one may move it."""
    if isinstance(value, dict):
        return repr(sorted((key, _unordered(inner)) for key, inner in value.items()))
    return repr(sorted(map(_unordered, value)) if isinstance(value, list) else value)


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
        priors += [PriorEntry.model_validate(one.content).search() for one in proposal.held_back.all()]
        rules = first_rules.assess if proposal.rules_version == 1 else assess
        assessment = rules(proposal.reading.reading, proposal.policy, proposal.received_on, lambda _: priors)
    except ValueError:
        return Replay(problem="What it named is no longer whole, or no longer fits its revision.")
    if proposal.rules_version == 1 and (proposal.route, assessment.route) == ("clarify", "propose"):
        return Replay(
            problem="A doubt stopped it from sending records again, and that version did not keep which."
        )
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
