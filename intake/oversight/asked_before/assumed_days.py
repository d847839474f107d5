"""Whether a partial proposal falls short only on days that the requester never named."""

from directive.engine.scope import Box
from intake.casework.cases.models import Proposal


def only_assumed_days_are_left(proposal: Proposal) -> bool:
    """Every cell has been searched, and what is left lies towards an end of the period that was assumed."""
    if not (proposal.reused and proposal.residual):
        return False
    for strip in proposal.strips:
        covered = [one for one in strip["stretches"] if one["priors"]]
        if not covered:
            return False
        for gap in (one for one in strip["stretches"] if not one["priors"]):
            # A gap between two searches is nobody's period only if both ends were assumed.
            ends = {"window_from"} if gap["to"] < covered[-1]["from"] else set()
            ends |= {"window_to"} if gap["from"] > covered[0]["to"] else set()
            left = Box.from_json({**strip, "window_from": gap["from"], "window_to": gap["to"]})
            for item, box in zip(proposal.items, proposal.demand, strict=True):
                if box.overlap(left) and not ends <= set(item["assumed"]):
                    return False
    return True
