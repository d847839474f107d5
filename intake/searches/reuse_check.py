"""Whether what a case means to send again may still go out."""

from collections.abc import Iterator

from directive.engine.policy import Policy
from directive.engine.reconcile import contests, residual_after
from directive.engine.reuse import bars_to_reuse
from intake.cases.models import Case, Decision
from intake.searches.models import SearchState
from priors.coverage import candidates
from priors.models import Prior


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
    return [
        *_no_longer_reusable(case, case.decision, priors, policy),
        *_no_longer_covered(case, priors, policy),
        *_newly_contested(case.decision, priors, policy),
    ]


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
        elif then and then.entry.search().searched != now.searched:
            yield f"The scope of {prior} has been changed."


def _no_longer_covered(case: Case, priors: list[Prior], policy: Policy) -> Iterator[str]:
    covered = [box for search in case.searches.filter(state=SearchState.COVERED) for box in search.boxes]
    if covered and residual_after(covered, [prior.search() for prior in priors], policy):
        yield "Another case's production no longer covers the search that it answered."


def _newly_contested(decision: Decision, priors: list[Prior], policy: Policy) -> list[str]:
    assert decision.proposal is not None
    demand, bases = decision.proposal.demand, list(decision.bases.all())
    touching = candidates(demand, policy)
    unchanged = {(basis.prior_id, basis.version) for basis in bases}
    decided = {basis.prior_id for basis in bases if basis.sent_again}
    known = [one.search() for one in touching if one.pk in decided or (one.pk, one.version) in unchanged]
    upheld = contests(demand, [one.reference for one in priors if one.pk in decided], known, policy)
    now = contests(demand, [one.reference for one in priors], [one.search() for one in touching], policy)
    return [contest for contest in now if contest not in upheld]
