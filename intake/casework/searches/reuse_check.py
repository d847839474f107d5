"""Whether a decision still holds: for what it sends again, and for the days that it answers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from directive import wording
from directive.engine import boxes
from directive.engine.fill import fill
from directive.engine.holding import Demand
from directive.engine.policy import Policy
from directive.engine.reconcile import contests, residual_after
from directive.engine.reuse import PriorSearch, bars_to_reuse
from directive.engine.scope import Box
from directive.priors_json import PriorEntry
from intake.casework.cases.models import Case, Decision, Kind, Proposal
from intake.casework.searches.models import SearchState
from priors.coverage import candidates
from priors.models import Prior
from priors.subjects import with_joined_matters


def priors_to_send(case: Case) -> list[Prior]:
    """Those that were decided on, and those that have since answered one of the case's searches."""
    if case.decision is None:
        return []
    decided = case.decision.bases.filter(sent_again=True).values_list("prior", flat=True)
    since = case.searches.filter(state=SearchState.COVERED).values_list("covered_by", flat=True)
    return list(Prior.objects.filter(pk__in=[*decided, *since]).select_related("production").order_by("pk"))


def bars_to_sending(case: Case, priors: list[Prior], policy: Policy) -> list[str]:
    """Each thing that has gone wrong since the decision. What a supervisor upheld then is not counted."""
    if case.decision is None or not priors:
        return []
    newly_contested = _newly_doubted if case.decision.kind == Kind.FROM_PRIOR else _newly_contested
    return [
        *_no_longer_reusable(case, case.decision, priors, policy),
        *_no_longer_covered(case, priors, policy),
        *newly_contested(case.decision, priors, policy),
    ]


def recalled_or_withheld(scope: Sequence[Box], policy: Policy, received: date) -> list[Prior]:
    """Those that hold some of a scope."""
    demand = Demand(scope, policy, received)
    return [
        prior
        for prior in candidates(scope, policy)
        if is_recalled(prior) or policy.may_withhold_all(prior.production.status)
        if demand.held_by(prior.search())
    ]


def contests_with(sent: Sequence[Prior], against: Iterable[Prior]) -> Iterator[str]:
    """By an officer's word the priors sent hold what is asked, so whatever else holds it overlaps them."""
    oldest = min(prior.production.produced_on for prior in sent)
    for other in (other for other in against if other not in sent):
        if is_recalled(other):
            yield f"It overlaps {other}, which was recalled."
        elif other.production.produced_on > oldest:
            yield f"It overlaps {other}, which was later withheld in full."


def is_recalled(prior: Prior) -> bool:
    return "recalled" in prior.production.restricted


def days_left_out(case: Case, policy: Policy) -> Iterator[str]:
    """A period can hang on the date of receipt, which may have been corrected since the decision."""
    proposal = case.decision.proposal if case.decision else None
    if proposal is None or proposal.received_on == case.received_on:
        return
    then, now = (_demand_on(day, proposal, policy) for day in (proposal.received_on, case.received_on))
    ends_early = any(box.window.last == proposal.received_on < case.received_on for box in then)
    if ends_early or boxes.subtract(now, then):
        yield f"Its date of receipt is now {wording.day(case.received_on)}, so it asks for other days."


def _demand_on(received: date, proposal: Proposal, policy: Policy) -> list[Box]:
    items = proposal.reading.reading.items
    return [one.box for item in items for one in fill(item.stated, policy, received) if not one.problem]


def _no_longer_reusable(case: Case, decision: Decision, priors: list[Prior], policy: Policy) -> Iterator[str]:
    assert decision.proposal is not None
    versions = dict(decision.bases.filter(sent_again=True).values_list("prior", "version"))
    seen = {one.prior_id: one for one in decision.proposal.touching if one.prior_id in versions}
    for prior in priors:
        now, then = prior.search(), seen.get(prior.pk)
        if then is None and prior.pk in versions:
            # It touched nothing that was asked for, so a supervisor chose it just as it stood.
            if prior.version != versions[prior.pk]:
                yield f"{prior} has been changed."
        elif bars := [
            bar for bar in bars_to_reuse(now, policy, case.received_on) if not (then and bar in then.bars)
        ]:
            yield f"{prior} cannot be reused: {'; '.join(bars)}."
        elif then and not _has_same_scope(then.entry, now, policy):
            yield f"The scope of {prior} has been changed."


def _has_same_scope(then: PriorEntry, now: PriorSearch, policy: Policy) -> bool:
    """A subject that has since become a matter is no change."""
    alike = [one.search().searched for one in (then, with_joined_matters(then, policy))]
    return now.searched in alike and (now.complete or not then.complete)


def _no_longer_covered(case: Case, priors: list[Prior], policy: Policy) -> Iterator[str]:
    covered = [box for search in case.searches.filter(state=SearchState.COVERED) for box in search.boxes]
    if covered and residual_after(covered, [prior.search() for prior in priors], policy, case.received_on):
        yield "Another case's production no longer covers the search that it answered."


def _newly_doubted(decision: Decision, priors: list[Prior], policy: Policy) -> list[str]:
    """For an answer from an earlier request. What the case found by its own search says nothing of that."""
    assert decision.proposal is not None
    weighed = set(decision.bases.values_list("prior", "version"))
    own = set(decision.case.closings.values_list("origins__production", flat=True))
    found = recalled_or_withheld(decision.proposal.demand, policy, decision.case.received_on)
    new = (one for one in found if (one.pk, one.version) not in weighed and one.production_id not in own)
    return list(contests_with(priors, new))


def _newly_contested(decision: Decision, priors: list[Prior], policy: Policy) -> list[str]:
    assert decision.proposal is not None
    demand, bases = decision.proposal.demand, list(decision.bases.all())
    touching = candidates(demand, policy)
    unchanged = {(basis.prior_id, basis.version) for basis in bases}
    decided = {basis.prior_id for basis in bases if basis.sent_again}
    known = [one.search() for one in touching if one.pk in decided or (one.pk, one.version) in unchanged]
    upheld = contests(
        demand,
        [one.reference for one in priors if one.pk in decided],
        known,
        policy,
        decision.case.received_on,
    )
    now = contests(
        demand,
        [one.reference for one in priors],
        [one.search() for one in touching],
        policy,
        decision.case.received_on,
    )
    return [contest for contest in now if contest not in upheld]
