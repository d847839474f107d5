"""A search as the pages and its order show it. Nothing here writes."""

from dataclasses import dataclass
from functools import cached_property

from directive.engine.policy import Policy
from directive.engine.scope import Box
from intake.casework.cases.models import Case, MatchedPrior
from intake.casework.cases.moves import Move, allows
from intake.casework.searches import scopes
from intake.casework.searches.models import OWN, Search, SearchState
from intake.casework.searches.overlaps import Cover, Overlap, cover, overlaps


@dataclass(frozen=True)
class UnreusableSearch:
    """An earlier search of some of the same records, which cannot be sent again."""

    match: MatchedPrior
    # Where its custodian looked, if it was done on this desk.
    searched: str


@dataclass(frozen=True)
class Progress:
    search: Search
    policy: Policy

    @property
    def custodian(self) -> str:
        return self.policy.label("custodians", self.search.custodian)

    @property
    def is_live(self) -> bool:
        return allows(self.search.case, Move.SEARCH) and self.search.state in OWN

    @cached_property
    def overlaps(self) -> list[Overlap]:
        return overlaps(self.search) if self.is_live else []

    @cached_property
    def cover(self) -> Cover | None:
        if not (self.is_live and self.search.state == SearchState.PENDING):
            return None
        found = cover(self.search, self.policy)
        return found if found.priors else None

    @property
    def waiting_cases(self) -> list[Case]:
        waiters = self.search.waiters.filter(state=SearchState.WAITING).select_related("case")
        return list(dict.fromkeys(waiter.case for waiter in waiters))

    @cached_property
    def unreached(self) -> list[Box]:
        return scopes.after_cutoff(self.search)

    @cached_property
    def unconfirmed(self) -> str:
        return scopes.unconfirmed(self.search, self.policy)

    @cached_property
    def for_the_log(self) -> list[Box]:
        return scopes.up_to_cutoff(self.search)

    @cached_property
    def history(self) -> list[UnreusableSearch]:
        scope = self.search.boxes
        touching = [
            match
            for match in scopes.proposal_of(self.search).not_reusable
            if (box := match.entry.search().searched) and scopes.may_share(scope, [box], self.policy)
        ]
        done_here = Search.objects.filter(origins__production__priors__in=[one.prior_id for one in touching])
        places: dict[int | None, str] = dict(done_here.values_list("origins__production__priors", "searched"))
        return [UnreusableSearch(match, places.get(match.prior_id, "")) for match in touching]
