"""What an override amounts to, and whether it would send out more than the engine allows."""

from collections.abc import Sequence
from dataclasses import dataclass

from directive.engine import boxes
from directive.engine.policy import Policy
from directive.engine.reconcile import Disposition, residual_after
from directive.engine.scope import Box
from directive.wording import listed
from foia.refusal import RefusedError
from intake.casework.cases.models import Proposal
from priors.models import Prior

SENDS_AGAIN = (Disposition.DUPLICATE, Disposition.PARTIAL)


@dataclass(frozen=True)
class Effect:
    residual: list[Box]
    # Why a supervisor must agree first. Empty if none need.
    waits_because: str


def effect_of(
    proposal: Proposal, disposition: Disposition, reused: Sequence[Prior], policy: Policy
) -> Effect:
    sends_again = disposition in SENDS_AGAIN
    if sends_again and not reused:
        raise RefusedError("Choose at least one earlier production to send again.")
    if reused and not sends_again:
        raise RefusedError("That disposition sends nothing again, so choose no earlier production.")
    left = residual_after(proposal.demand, [prior.search() for prior in reused], policy, proposal.received_on)
    if disposition == Disposition.PARTIAL and not left:
        raise RefusedError("Those productions cover everything, so it is already searched, not partly.")
    chosen, allowed = {prior.reference for prior in reused}, {one.reference for one in proposal.reused}
    if disposition == proposal.disposition and chosen == allowed:
        raise RefusedError("That is what was proposed. Confirm it instead.")
    residual = [] if disposition == Disposition.DUPLICATE else left
    reasons = list(proposal.contests) if chosen else []
    if beyond := sorted(chosen - allowed):
        reasons.append(f"It sends {listed(beyond)}, which the rules do not allow.")
    if boxes.subtract(left, residual):
        reasons.append("It leaves unsearched something that those productions do not cover.")
    return Effect(residual, " ".join(reasons))
