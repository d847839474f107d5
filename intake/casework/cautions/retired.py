"""Terms that a request was taken to ask for, until they were retired while it was open."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from directive import wording
from directive.engine.policy import Policy
from directive.engine.scope import AXES, Axis
from intake.casework.cases.models import Proposal
from intake.casework.cautions.alerts import CautionEvidence

Terms = set[tuple[Axis, str]]


def once_asked_for(proposals: Sequence[Proposal], policy: Policy) -> Mapping[int, Terms]:
    """By case, the retired terms in any of its proposals. A merged term lives on in its successor."""
    retired = {(axis, key) for axis in AXES for key in policy.retired[axis]}
    found: dict[int, Terms] = defaultdict(set)
    if retired:
        every = Proposal.objects.filter(case__in=[proposal.case_id for proposal in proposals])
        for case, items in every.values_list("case", "line__reading__items"):
            found[case] |= {(axis, key) for axis, key in retired if any(key in item[axis] for item in items)}
    return found


def dropped_terms(
    proposal: Proposal, asked: Mapping[int, Terms], policy: Policy
) -> Iterator[CautionEvidence]:
    dropped = [
        f"“{policy.label(axis, key)}”"
        for axis, key in sorted(asked.get(proposal.case_id, ()))
        if not any(key in item[axis] for item in proposal.items)
    ]
    if dropped:
        yield CautionEvidence(
            f"It no longer takes in {wording.listed(dropped)}. To search that too, correct the reading."
        )
