"""Whether a past decision would come out differently, from the same priors as they stand now.

Priors added since are left out, and the case's own are taken as they then stood: that its own search
now answers it is no news.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from directive.engine import boxes
from directive.engine.holding import Demand
from directive.engine.reconcile import residual_after
from directive.engine.reuse import PriorSearch, bars_to_reuse
from directive.engine.scope import NAME_LISTS, Box
from directive.in_force import InForce
from intake.casework.cases.models import Decision, Kind
from intake.casework.cases.sentences import proposal_sentence
from intake.triage.assessment import Assessment, assess
from priors.coverage import candidates
from priors.models import Prior


@dataclass(frozen=True)
class ChangedOutcome:
    # What the desk would propose today, and the changes behind it.
    now: str
    causes: tuple[str, ...]
    # It sent, or is to send, something that would not go out today.
    sends_too_much: bool


@dataclass(frozen=True)
class TrialChange:
    """The directive, and by id any priors that are to be taken as other than they are stored."""

    office: InForce
    changed: Mapping[int, Prior]

    def prior(self, stored: Prior) -> Prior:
        return self.changed.get(stored.pk, stored)

    def priors(self, stored: Iterable[Prior]) -> list[Prior]:
        return [self.prior(one) for one in stored]


class DecisionReplay:
    """Of a decision with a disposition, loaded as intake.oversight.impact.survey loads them."""

    def __init__(self, decision: Decision, supposed: TrialChange) -> None:
        assert decision.proposal is not None
        self.decision, self.proposal = decision, decision.proposal
        self.supposed, self.office, self.policy = supposed, supposed.office, supposed.office.policy
        self.bases = [(basis, supposed.prior(basis.prior)) for basis in decision.bases.all()]
        self.then = {match.reference: match for match in self.proposal.touching}
        self.sent = {prior.reference for prior in decision.reused}

    def difference(self) -> ChangedOutcome | None:
        if self.decision.kind == Kind.AS_WRITTEN:
            return None  # It rests on no prior and no rule.
        result = self.now.reconciliation
        contested = result.contested if result and self.sent else ()
        contests = [one for one in contested if one not in self.proposal.contests]
        barred, fallen_short = dict(self._newly_barred()), list(self._answers_fallen_short())
        moved = self._proposal_moved() if self.decision.kind == Kind.CONFIRM else self._override_moved()
        if not (moved or barred or contests or fallen_short):
            return None
        edited = [prior for basis, prior in self.bases if basis.version != prior.version]
        causes = [f"{reference} cannot be reused ({'; '.join(bars)})." for reference, bars in barred.items()]
        causes += [f"{prior} has been changed." for prior in edited if prior.reference not in barred]
        rightly_sent = self.sent.intersection(match.reference for match in self.proposal.reused)
        return ChangedOutcome(
            proposal_sentence(self.now.as_line(), self.policy),
            tuple([*causes, *contests, *fallen_short] or ["The directive has been revised."]),
            bool(barred or contests or rightly_sent.difference(result.reused if result else ())),
        )

    @cached_property
    def now(self) -> Assessment:
        return assess(self.proposal.reading.reading, self.policy, self.proposal.received_on, self._priors)

    def _priors(self, demand: Sequence[Box]) -> list[PriorSearch]:
        closings = self.decision.case.closings.all()
        own = {origin.production_id for closing in closings for origin in closing.origins.all()}
        priors = {
            prior.reference: self._as_it_was(prior.search())
            if prior.production_id in own
            else self._as_it_is(prior)
            for _, prior in self.bases
        }
        # New defaults can widen the request, to reach priors that were in the log but did not touch it.
        if list(demand) != self.proposal.demand:
            asked = Demand(self.proposal.demand, self.policy, self.proposal.received_on)
            decided_on = self.office.day_of(self.decision.created_at)
            for prior in (found.search() for found in self.supposed.priors(candidates(demand, self.policy))):
                touched = asked.held_by(prior)
                if prior.produced_on <= decided_on and not touched:
                    priors.setdefault(prior.id, prior)
        return list(priors.values())

    def _left(self, demand: Sequence[Box], priors: Iterable[PriorSearch]) -> list[Box]:
        return residual_after(demand, priors, self.policy, self.proposal.received_on)

    def _as_it_was(self, prior: PriorSearch) -> PriorSearch:
        return self.then[prior.id].entry.search() if prior.id in self.then else prior

    def _as_it_is(self, prior: Prior) -> PriorSearch:
        """An erased case knows a prior's names only by the stand-ins in its snapshot."""
        now = prior.search()
        if not (self.decision.case.is_erased and now.id in self.then):
            return now
        then = self._as_it_was(now)
        named: dict[str, Any] = {kind: then.cells.named(kind) for kind in NAME_LISTS}
        return replace(now, cells=replace(now.cells, **named))

    def _proposal_moved(self) -> bool:
        result, was = self.now.reconciliation, self.proposal
        if result is None or (result.disposition, set(result.reused)) != (was.disposition, self.sent):
            return True
        left = list(result.residual)
        # Subtracting nothing puts the old residual into today's terms, should some have been merged.
        return left != was.residual and boxes.merge(left) != self._left(was.residual, [])

    def _override_moved(self) -> bool:
        """The officer chose what to send, so the question is whether that choice still leaves the same."""
        sent = [self._as_it_is(prior) for basis, prior in self.bases if basis.sent_again]
        left_then = self._left(self.proposal.demand, map(self._as_it_was, sent))
        return left_then != self._left(self.now.demand, sent)

    def _newly_barred(self) -> Iterator[tuple[str, Sequence[str]]]:
        """The priors that go out on this case, with the bars that nobody knew of."""
        going_out = self.supposed.priors(
            prior for search in self.decision.searches.all() for prior in search.covered_by.all()
        )
        # A prior that did not touch the request left no record of its bars, so only an edit can add one.
        going_out += [
            prior
            for basis, prior in self.bases
            if basis.sent_again and (prior.reference in self.then or basis.version != prior.version)
        ]
        for prior in going_out:
            known = self.then[prior.reference].bars if prior.reference in self.then else ()
            bars = bars_to_reuse(prior.search(), self.policy, self.proposal.received_on)
            if new := [bar for bar in bars if bar not in known]:
                yield prior.reference, new

    def _answers_fallen_short(self) -> Iterator[str]:
        """A search may have been answered by another case's production, which has since been cut down."""
        for search in self.decision.searches.all():
            priors = self.supposed.priors(search.covered_by.all())
            if priors and self._left(search.boxes, [prior.search() for prior in priors]):
                yield f"What {', '.join(map(str, priors))} covers no longer answers one of its searches."
