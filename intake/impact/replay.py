"""Whether a past decision would come out differently, from the same priors as they stand now.

Priors added since are left out: that a case's own search now answers it is no news.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from directive.engine import boxes
from directive.engine.policy import Policy
from directive.engine.reconcile import residual_after
from directive.engine.reuse import PriorSearch, bars_to_reuse
from directive.engine.scope import Box
from directive.in_force import InForce
from intake.assessment import Assessment, assess
from intake.cases.models import Decision, Kind, Proposal
from intake.cases.sentences import proposal_sentence
from priors.coverage import candidates


@dataclass(frozen=True)
class Difference:
    # What the desk would propose today, and the changes behind it.
    now: str
    causes: tuple[str, ...]
    # It sent, or is to send, something that would not go out today.
    sends_too_much: bool


def difference(decision: Decision, office: InForce) -> Difference | None:
    """In a list, prefetch "bases__prior__production" and "proposal__reliances"."""
    proposal, policy = decision.proposal, office.policy
    assert proposal is not None
    now = assess(
        proposal.reading.reading,
        policy,
        proposal.received_on,
        lambda demand: _priors_then(decision, proposal, demand, office),
    )
    result, sent = now.reconciliation, {prior.reference for prior in decision.reused}
    contests = [one for one in (result.contested if result else ()) if one not in proposal.contests]
    proposed = {reliance.reference for reliance in proposal.reused}
    moved = not (
        result
        and result.disposition == proposal.disposition
        and _comes_to(now, proposed, proposal.residual, policy)
    )
    # An officer who overrode may have done already what the desk would now propose.
    if decision.kind == Kind.OVERRIDE and _comes_to(now, sent, decision.residual_boxes, policy):
        moved = False
    barred = dict(_newly_barred(decision, proposal, policy))
    if not (moved or barred or (sent and contests) or _searched_less(decision, proposal)):
        return None
    changed = [
        basis.prior.reference for basis in decision.bases.all() if basis.version != basis.prior.version
    ]
    causes = [f"{reference} cannot be reused ({'; '.join(bars)})." for reference, bars in barred.items()]
    causes += [f"{reference} has been changed." for reference in changed if reference not in barred]
    dropped = (sent & proposed).difference(result.reused if result else ())
    return Difference(
        proposal_sentence(now.as_line(), policy),
        tuple([*causes, *contests] or ["The directive has been revised."]),
        bool(barred or dropped or (sent and contests)),
    )


def _priors_then(
    decision: Decision, proposal: Proposal, demand: Sequence[Box], office: InForce
) -> list[PriorSearch]:
    priors = {basis.prior.search() for basis in decision.bases.all()}
    # New defaults can widen the request, to reach priors that were in the log but did not touch it.
    if list(demand) != proposal.demand:
        decided_on = office.day_of(decision.created_at)
        reached = (prior.search() for prior in candidates(demand, office.policy))
        priors |= {
            prior
            for prior in reached
            if prior.produced_on <= decided_on
            and not any(prior.searched and prior.searched.overlap(box) for box in proposal.demand)
        }
    return list(priors)


def _comes_to(now: Assessment, sent: set[str], residual: Sequence[Box], policy: Policy) -> bool:
    if now.reconciliation is None or set(now.reconciliation.reused) != sent:
        return False
    left = list(now.reconciliation.residual)
    # Subtracting nothing puts the old residual into today's terms, should some have been merged.
    return left == list(residual) or boxes.merge(left) == residual_after(residual, [], policy)


def _newly_barred(decision: Decision, proposal: Proposal, policy: Policy) -> Iterator[tuple[str, list[str]]]:
    """The priors that it sends, with the bars that the officer did not know of."""
    known = {reliance.reference: reliance for reliance in proposal.touching}
    for basis in decision.bases.all():
        reliance = known.get(basis.prior.reference)
        was_allowed = reliance is not None and not reliance.bars
        if basis.sent_again and (was_allowed or basis.version != basis.prior.version):
            bars = bars_to_reuse(basis.prior.search(), policy, proposal.received_on)
            if new := [bar for bar in bars if not (reliance and bar in reliance.bars)]:
                yield basis.prior.reference, new


def _searched_less(decision: Decision, proposal: Proposal) -> bool:
    """A prior that it sends against the rules turns out to cover less of the request than was thought."""
    sent = {prior.reference: prior.search().searched for prior in decision.reused}
    for reliance in proposal.not_reusable:
        if reliance.reference in sent and (was := reliance.entry.search().searched):
            now = sent[reliance.reference]
            if boxes.subtract(boxes.intersect([was], proposal.demand), [now] if now else []):
                return True
    return False
