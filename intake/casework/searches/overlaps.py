"""Work that a search shares with other cases: searches under way, and productions made since."""

from dataclasses import dataclass

from directive.engine import boxes
from directive.engine.policy import Policy
from directive.engine.reconcile import reconcile
from directive.engine.scope import Box
from intake.casework.cases.models import State
from intake.casework.cases.quoting import guessed_matter_keys
from intake.casework.identity.status import is_for_own_records
from intake.casework.searches.models import OWN, Search, SearchState
from intake.casework.searches.scopes import proposal_of
from intake.triage.assessment import assess
from priors.coverage import candidates
from priors.models import Prior

MOST_SHOWN = 5


@dataclass(frozen=True)
class Overlap:
    search: Search
    other: Search
    shared: list[Box]

    @property
    def is_whole(self) -> bool:
        return not boxes.subtract(self.search.boxes, self.shared)

    @property
    def bar_to_waiting(self) -> str:
        """Why the search cannot wait for the other. Empty if it can."""
        search, other = self.search, self.other
        if search.state != SearchState.PENDING:
            return "This search is no longer to be done."
        if other.case.state != State.DECIDED or other.state not in OWN or other.case == search.case:
            return f"{other.case} is no longer doing that search."
        if search.decision.is_as_written or other.decision.is_as_written:
            return "A search in one requester's own words cannot be shown to answer another."
        if not self.shared:
            return f"{other.case} is not searching any of the same records."
        if other.narrowed_to if other.state == SearchState.DONE else other.limits:
            return f"The search on {other.case} is limited to certain words, so it cannot answer this one."
        if _waits_for(other.case_id, search.case_id):
            return f"{other.case} is itself waiting for this case."
        if search.waiters.filter(state=SearchState.WAITING).exists():
            return "Another case is waiting for this search."
        return ""


@dataclass(frozen=True)
class Cover:
    """What the log can answer of a search today."""

    priors: list[Prior]
    left: list[Box]
    # The log has an answer, which a doubt about the request keeps from going out.
    is_in_doubt: bool = False


def overlap_of(search: Search, other: Search) -> Overlap:
    return Overlap(search, other, boxes.intersect(search.boxes, other.boxes))


def overlaps(search: Search) -> list[Overlap]:
    """The oldest few searches, on other open cases, for some of the same cells and days."""
    others = Search.objects.filter(
        matters__key__in=search.matters.values("key"),
        custodian=search.custodian,
        state__in=OWN,
        case__state=State.DECIDED,
    ).exclude(case=search.case_id)
    mine, sharing = search.boxes, []
    for pk, scope in others.order_by("pk").values_list("pk", "scope").iterator():
        if pk not in sharing and any(box.held_by(Box.from_json(theirs)) for theirs in scope for box in mine):
            sharing.append(pk)
        if len(sharing) == MOST_SHOWN:
            break
    found = Search.objects.filter(pk__in=sharing).select_related("case").defer("case__text")
    return [overlap_of(search, other) for other in found]


def cover(search: Search, policy: Policy) -> Cover:
    """Nothing contested counts, as only a supervisor can let that go out; nor what an override refused."""
    if search.decision.is_as_written:
        return Cover([], search.boxes)
    offered = {match.prior_id for match in proposal_of(search).reused}
    passed_over = search.decision.bases.filter(prior__in=offered, sent_again=False)
    refused = set(passed_over.values_list("prior__production", flat=True))
    priors = {
        one.reference: one for one in candidates(search.boxes, policy) if one.production_id not in refused
    }
    result = reconcile(
        search.boxes, [one.search() for one in priors.values()], policy, search.case.received_on
    )
    if result.contested or not result.reused:
        return Cover([], search.boxes)
    sent = [priors[reference] for reference in result.reused]
    if _is_in_doubt(search, sent, policy):
        return Cover([], search.boxes, is_in_doubt=True)
    return Cover(sent, list(result.residual))


def _is_in_doubt(search: Search, priors: list[Prior], policy: Policy) -> bool:
    """A reading that was sure enough to start a search may not be sure enough to send records again."""
    proposal, sent = proposal_of(search), [prior.search() for prior in priors]
    reading = proposal.reading.reading
    # They may be owed more than others got, and the mark on a case is no part of its reading.
    if is_for_own_records(search.case):
        return True
    # The officer is asked to check a guessed matter only where the proposal sends something.
    if guessed_matter_keys(reading) and not proposal.reused:
        return True
    return assess(reading, policy, search.case.received_on, lambda demand: sent).route != "propose"


def _waits_for(case: int, target: int) -> bool:
    """Whether a case cannot close before the target does, directly or through others."""
    seen, frontier = set[int](), {case}
    while frontier and target not in frontier:
        seen |= frontier
        waiting = Search.objects.filter(case__in=frontier, state=SearchState.WAITING)
        frontier = set(waiting.values_list("waits_for__case", flat=True)) - seen
    return target in frontier
