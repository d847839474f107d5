"""What the case page shows under "Asked before"."""

from collections import defaultdict
from functools import cached_property
from itertools import islice

from django.db.models import Q

from intake.casework.cases.models import Case
from intake.oversight.file_index.finding import FileMatch, files_holding
from intake.oversight.precedents.chores import is_behind
from intake.oversight.precedents.earlier import Earlier, Lookup
from intake.oversight.precedents.history import Asked
from intake.oversight.precedents.models import Entry
from priors.coverage import may_hold_documents
from priors.models import Prior

MOST_SHOWN = 5
# Another request of much the same kind, though perhaps about something else.
_AKIN_BY_MEANING, _AKIN_BY_WORDS = 0.6, 0.4
_FEW_CUSTODIANS = 3


class Panel:
    """Each part is worked out when a template first asks for it."""

    def __init__(self, case: Case) -> None:
        self.case, self._lookup = case, Lookup.for_case(case)

    @property
    def repeats(self) -> list[Earlier]:
        return [one for one in self._lookup.listed if one.likeness.is_claimed]

    @property
    def related(self) -> list[Earlier]:
        unclaimed = (one for one in self._lookup.listed if not one.likeness.is_claimed)
        return [one for one in unclaimed if one is not self.last_instalment]

    @property
    def ruled_out(self) -> list[Asked]:
        return self._lookup.ruled_out

    @cached_property
    def last_instalment(self) -> Earlier | None:
        """Of a standing request: the one that reached furthest."""
        earlier = [one for one in reversed(self._lookup.compared) if one.likeness.is_instalment]
        return max(earlier, key=lambda one: one.likeness.pair.earlier.profile.periods[-1].last, default=None)

    @cached_property
    def same_requester(self) -> list[Asked]:
        """Their latest. Two people of one name are told apart by their email addresses."""
        asked, found = self._lookup.asked, list[Entry]()
        by_name = Q(requester=asked.requester) & (Q(email="") if asked.email else Q())
        for key, theirs in ((asked.email, Q(email=asked.email)), (asked.requester, by_name)):
            entries = Entry.objects.filter(theirs).exclude(case=self.case).order_by("-day")
            found += entries.select_related("case", "row__prior__production")[:MOST_SHOWN] if key else []
        others = (Asked(one.request_text, one.case, one.row) for one in found if one.case or one.row)
        return sorted(others, key=lambda one: one.day, reverse=True)[:MOST_SHOWN]

    @cached_property
    def may_hold(self) -> list[Prior]:
        """Searches that list no document, and in whose scope the numbered one would fall. Newest first."""
        proposal = self.case.proposal
        if not proposal or proposal.disposition in ("", "DUPLICATE"):
            return []
        priors = may_hold_documents(proposal.demand, self._lookup.policy)
        return sorted(priors, key=lambda prior: prior.production.produced_on, reverse=True)

    @cached_property
    def in_files(self) -> list[FileMatch]:
        return list(islice(files_holding(self._lookup.profile, self.case), MOST_SHOWN))

    @property
    def is_behind(self) -> bool:
        return is_behind()

    def custodians(self) -> dict[str, list[str]]:
        """Those who found records for requests like this one, with the requests' references."""
        policy, found = self._lookup.policy, defaultdict[str, dict[str, None]](dict)
        akin = sorted(filter(_is_akin, self._lookup.compared), key=lambda one: -one.likeness.score)
        most = min(_FEW_CUSTODIANS, len(policy.in_use["custodians"]) - 1)
        for one in akin[:MOST_SHOWN]:
            for prior in one.priors:
                has_records = prior.production.status in policy.reuse.reusable_release_status
                for key in prior.custodians if has_records and len(prior.custodians) <= most else ():
                    found[policy.successor("custodians", key)][one.reference] = None
        best = sorted(found, key=lambda key: -len(found[key]))[:_FEW_CUSTODIANS]
        return {key: list(found[key]) for key in best}


def _is_akin(one: Earlier) -> bool:
    pair = one.likeness.pair
    by_meaning = (pair.cosine or 0) >= _AKIN_BY_MEANING
    return one.likeness.is_claimed or by_meaning or pair.new.coverage >= _AKIN_BY_WORDS
