"""What answering from an earlier request would send, and why it might need a supervisor. No writes."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from directive import wording
from directive.engine import days
from directive.engine.fill import fill
from directive.engine.outcomes import Meaning
from directive.engine.policy import Policy
from directive.engine.reuse import bars_to_reuse
from directive.engine.scope import Box
from directive.priors_json import UNKNOWN_OUTCOME
from intake.casework.cases.models import Case
from intake.casework.cases.sentences import search_sentence
from intake.casework.identity.status import is_for_own_records
from intake.casework.searches.models import Closing, ClosingKind, Resend
from intake.casework.searches.reuse_check import (
    contests_with,
    is_recalled,
    priors_to_send,
    recalled_or_withheld,
)
from intake.oversight.asked_before.assumed_days import only_assumed_days_are_left
from intake.oversight.precedents.earlier import Earlier
from intake.oversight.review.models import Sampling
from priors.models import Prior, Production

# The officer's word stands in for the scope, and for nothing else.
LIFTED = ("narrowed", "unverified")
_NOT_ABOUT_SCOPE = ("own_records", "special_copy", "unread_file")


def priors_behind(earlier: Case | Prior, policy: Policy) -> list[Prior]:
    """A prior's whole production, or all that a case was answered with."""
    if isinstance(earlier, Prior):
        productions = {earlier.production_id}
    elif closing := Closing.objects.standing().filter(case=earlier, kind=ClosingKind.ANSWERED).first():
        resends = Resend.objects.filter(release__case=earlier, is_set_aside=False)
        productions = {
            *closing.origins.values_list("production", flat=True),
            *resends.values_list("production", flat=True),
        }
    else:
        return []
    priors = list(
        Prior.objects.filter(production__in=productions).select_related("production").order_by("pk")
    )
    # A custodian who found nothing adds nothing to what the others found.
    return [
        one for one in priors if policy.meaning(one.production.status) is not Meaning.NO_RECORDS
    ] or priors


@dataclass(frozen=True)
class Offer:
    case: Case
    earlier: Case | Prior
    comparison: Earlier
    policy: Policy

    @cached_property
    def priors(self) -> list[Prior]:
        return priors_behind(self.earlier, self.policy)

    @cached_property
    def also_reused(self) -> list[Prior]:
        """What the proposal sends again anyway, which a whole answer must not leave out."""
        reused = [match.prior_id for match in self.case.proposal.reused] if self.case.proposal else []
        found = Prior.objects.filter(pk__in=reused).select_related("production").order_by("pk")
        return [prior for prior in found if prior not in self.priors]

    @property
    def productions(self) -> list[Production]:
        return list(dict.fromkeys(prior.production for prior in self.priors))

    @property
    def to_verify(self) -> Production | None:
        return next((one for one in self.productions if "unverified" in one.restricted), None)

    @cached_property
    def to_locate(self) -> Production | None:
        """One whose files the desk does not hold, and for which it has no place on record either."""
        return next((one for one in self.productions if not one.location and self.lacks_files(one)), None)

    @cached_property
    def differences(self) -> list[str]:
        proposal = self.case.proposal
        if proposal is None or {one.prior_id for one in proposal.reused}.isdisjoint(
            one.pk for one in self.priors
        ):
            return [*self.comparison.differs, *self._days_not_reached(), *self._taken_back()]
        # The proposal sends it anyway, and there the arithmetic knows better than the two texts do.
        if proposal.residual and not only_assumed_days_are_left(proposal):
            return [f"The proposal leaves something to do. {search_sentence(proposal.residual, self.policy)}"]
        return []

    @property
    def token(self) -> str:
        """Changes whenever what the page shows would."""
        versions = [(prior.pk, prior.version) for prior in (*self.priors, *self.also_reused)]
        shown = self.case.proposal_id, versions, self.differences, self.needs_supervisor(whole=False)
        return hashlib.sha256(repr(shown).encode()).hexdigest()

    @property
    def obstacles(self) -> list[str]:
        """Why even a part answer waits for a supervisor."""
        return self.needs_supervisor(whole=False)

    def sent(self, *, whole: bool) -> list[Prior]:
        return [*self.priors, *self.also_reused] if whole else self.priors

    def lacks_files(self, production: Production, status: str = "") -> bool:
        has_records = self.policy.meaning(status or production.status) not in (
            Meaning.NO_RECORDS,
            Meaning.WITHHELD,
        )
        return has_records and not production.files.filter(withdrawal=None).exists()

    def needs_supervisor(self, *, whole: bool) -> list[str]:
        """In words that quote no request, as a decision keeps them through an erasure."""
        reasons = [*self._bars(), *contests_with(self.sent(whole=whole), self._against)]
        if self._may_be_owed_more:
            reasons.append("It may ask for more than an ordinary copy of what others were sent.")
        if whole and self.differences:
            reasons.append("It answers the whole request, though the two differ.")
        if Sampling.current().second_person_for_answers:
            reasons.append("The office has a second person check every answer from an earlier request.")
        return list(dict.fromkeys(reasons))

    def doubtful(self, scope: Sequence[Box]) -> list[Prior]:
        return recalled_or_withheld(scope, self.policy, self.case.received_on)

    @cached_property
    def _may_be_owed_more(self) -> bool:
        """A case can be marked as for one's own records, by hand or on the form, whatever its reading."""
        if self.case.proposal is None or is_for_own_records(self.case):
            return True
        return any(one.kind in _NOT_ABOUT_SCOPE for one in self.case.proposal.reading.reading.questions)

    @cached_property
    def _asked(self) -> list[Box]:
        items = self.case.proposal.reading.reading.items if self.case.proposal else ()
        filled = (one for item in items for one in fill(item.stated, self.policy, self.case.received_on))
        return [one.box for one in filled if not one.problem]

    @cached_property
    def _searched(self) -> list[Box]:
        return [box for prior in self.priors if (box := prior.search().searched)]

    @cached_property
    def _against(self) -> list[Prior]:
        recalled = filter(is_recalled, self.doubtful(self._searched))
        return list(dict.fromkeys([*self.doubtful(self._asked or self._searched), *recalled]))

    def _bars(self) -> Iterator[str]:
        for prior in {one.production_id: one for one in reversed(self.priors)}.values():
            search = prior.search()
            search = replace(search, restricted=tuple(one for one in search.restricted if one not in LIFTED))
            if search.status == UNKNOWN_OUTCOME and self.to_verify:
                # The form asks for it.
                search = replace(search, status=next(iter(self.policy.reuse.reusable_release_status), ""))
            if bars := bars_to_reuse(search, self.policy, self.case.received_on):
                yield f"{prior} cannot simply go out again: {'; '.join(bars)}."

    def _taken_back(self) -> Iterator[str]:
        """A decision can be sent back after its case has closed. What is left is then only a part."""
        if not isinstance(self.earlier, Case):
            return
        set_aside = Resend.objects.filter(release__case=self.earlier, is_set_aside=True)
        if set_aside.filter(production__priors__in=priors_to_send(self.earlier)).exists():
            yield f"A part of the answer to {self.earlier} was taken back, and would not go out."

    def _days_not_reached(self) -> Iterator[str]:
        """Two requests may read alike, and the earlier search have been cut off."""
        if self.case.proposal is None or any(prior.complete for prior in self.priors):
            return
        stated = [
            one.box.window
            for item in self.case.proposal.reading.reading.items
            if item.stated.window_from and item.stated.window_to
            for one in fill(item.stated, self.policy, self.case.received_on)
            if not one.problem
        ]
        searched = (one.search().searched for one in self.sent(whole=True))
        if left := days.subtract(days.join(stated), [box.window for box in searched if box]):
            yield f"The earlier search did not reach {wording.listed(map(wording.period, left), 3)}."
