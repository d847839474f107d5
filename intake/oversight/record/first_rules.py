"""Version 1 of the rules, kept so that what was proposed under it still replays.

Any doubt stopped a proposal, a search could run past the day of its production, and the guess at an
outcome's meaning was trusted. The revisions of that time give no matter its own custodians, and the
readings hold no subject or selector.
"""

from dataclasses import fields, replace
from datetime import date

from directive.engine.days import Window
from directive.engine.fill import FilledItem, fill
from directive.engine.policy import Policy
from directive.engine.reconcile import reconcile
from directive.engine.reuse import PriorSearch
from directive.engine.scope import Box
from intake.triage.assessment import Assessment, FindPriors
from intake.triage.reading.result import Reading, ReadItem

SURE_TO_SEARCH = 0.5
SURE_TO_RELEASE = 0.8


class _SearchedToCutoff(PriorSearch):
    @property
    def searched(self) -> Box | None:
        last = min(self.window.last, self.search_cutoff)
        return Box(self.cells, Window(self.window.first, last)) if self.window.first <= last else None


def assess(reading: Reading, policy: Policy, received: date, find_priors: FindPriors) -> Assessment:
    items = tuple(filled for item in reading.items for filled in _fill(item, policy, received))
    asking = Assessment("clarify", reading.reader, items)

    def clarify(*sentences: str) -> Assessment:
        return replace(asking, reason=" ".join(sentences))

    if reading.questions:
        return clarify(*dict.fromkeys(question.text for question in reading.questions))
    for number, item in enumerate(items, 1):
        if item.problem:
            return clarify(f"Item {number} asks for nothing.", item.problem)
    if reading.confidence < SURE_TO_SEARCH:
        return clarify("The reader is not sure of this reading.", *reading.doubts)
    if not items and reading.referrals:
        bodies = " and ".join(dict.fromkeys(referral.body for referral in reading.referrals))
        theirs = (item for referral in reading.referrals for item in referral.items)
        items = tuple(filled for item in theirs for filled in _fill(item, policy, received))
        return Assessment("refer", reading.reader, items, f"These records are held by {bodies}.")
    if not items:
        return clarify("No request for records could be found in the text.")
    priors = [
        _SearchedToCutoff(*(getattr(prior, field.name) for field in fields(prior)))
        for prior in find_priors(asking.demand)
    ]
    guessed = {prior.status: policy.meaning(prior.status) for prior in priors}
    result = reconcile(asking.demand, priors, replace(policy, outcome_meanings=guessed), received)
    if result.reused and reading.confidence < SURE_TO_RELEASE:
        lead = "This reading would send records out again, and the reader is not sure enough."
        return clarify(lead, *reading.doubts)
    return Assessment("propose", reading.reader, items, reconciliation=result)


def _fill(item: ReadItem, policy: Policy, received: date) -> list[FilledItem]:
    filled = fill(item.stated, policy, received)
    if not item.unknown_matter or item.stated.matters:
        return filled
    return [
        replace(
            one,
            cells=one.cells.with_keys("matters", ()),
            assumed=tuple(name for name in one.assumed if name != "matters"),
        )
        for one in filled
    ]
