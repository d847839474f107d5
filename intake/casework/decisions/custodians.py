"""Choosing who searches, where the request does not say who holds the records."""

from collections.abc import Collection

from directive import wording
from directive.engine import boxes
from directive.engine.policy import Policy
from directive.engine.scope import Box
from foia.refusal import RefusedError
from intake.casework.cases.models import Proposal


def assumed_custodians(proposal: Proposal) -> list[str]:
    """Those that an officer may leave out on confirming. None, if anything would be sent again."""
    if not proposal.disposition or proposal.reused:
        return []
    return sorted(
        {key for item in proposal.items if "custodians" in item["assumed"] for key in item["custodians"]}
    )


def residual_for(proposal: Proposal, chosen: Collection[str], policy: Policy) -> list[Box]:
    """The custodians that the request names are searched whatever is chosen."""
    offered = assumed_custodians(proposal)
    if not offered:
        raise RefusedError("There are no assumed custodians to choose among. Override the proposal instead.")
    if others := set(chosen) - set(offered):
        raise RefusedError(
            f"The proposal does not assume {wording.terms(policy, 'custodians', others, most=3)}. "
            "Add them to the reading first."
        )
    residual = []
    for number, (item, box) in enumerate(zip(proposal.items, proposal.demand, strict=True), 1):
        kept = box.cells.custodians & set(chosen) if "custodians" in item["assumed"] else box.cells.custodians
        if not kept:
            which = f" for item {number}" if len(proposal.items) > 1 else ""
            raise RefusedError(f"Choose at least one custodian to search{which}.")
        residual.append(Box(box.cells.with_keys("custodians", kept), box.window))
    return boxes.merge(residual)
