"""What a change to the directive would do to the open proposals. Nothing here is kept."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from directive.engine.policy import Policy
from directive.engine.reconcile import subtract_across_merges
from directive.engine.scope import Box
from directive.in_force import InForce, in_force
from directive.models import Revision
from foia.audit.actions import writing
from intake.casework.cases.draft_proposal import draft_proposal
from intake.casework.cases.models import UNDECIDED, Case
from intake.casework.cases.sentences import headline, proposal_sentence, what_to_do
from intake.office.setup.describing import Difference, differences
from intake.triage.assessment import ProposalJson

MOST_CASES = 1000


@dataclass(frozen=True)
class ProposalSummary:
    line: ProposalJson
    policy: Policy

    @property
    def tone(self) -> str:
        return str(self.line["disposition"] or self.line["route"])

    @property
    def headline(self) -> str:
        return headline(self.line["route"], self.line["disposition"])

    @property
    def what_to_do(self) -> str:
        return what_to_do(self.line, self.policy)

    @property
    def residual(self) -> list[Box]:
        return [Box.from_json(box) for box in self.line["residual"]]

    @property
    def reused(self) -> set[str]:
        return set(self.line["matched_priors"]) - set(self.line["not_reusable"])


@dataclass(frozen=True)
class ChangedProposal:
    case: Case
    before: ProposalSummary
    after: ProposalSummary

    @property
    def searches_less(self) -> bool:
        """The kind of change that could send out the wrong records, or too few."""
        if not self.after.line["disposition"]:
            return False
        dropped = subtract_across_merges(self.before.residual, self.after.residual, self.after.policy)
        return bool(dropped or self.after.reused - self.before.reused)

    @property
    def only_in_detail(self) -> bool:
        return len({proposal_sentence(one.line, self.after.policy) for one in (self.before, self.after)}) == 1


@dataclass(frozen=True)
class RevisionPreview:
    current: InForce
    draft: InForce
    note: str
    differences: list[Difference]
    changed: list[ChangedProposal]
    examined: int
    open_proposals: int


def preview(change: Callable[[], Revision]) -> RevisionPreview:
    """Run the real action and undo it, so that a preview cannot differ from what it stands for."""
    with writing():
        current = in_force()
        note, draft = change().note, in_force()
        transaction.set_rollback(True)
    undecided = Case.objects.filter(state__in=UNDECIDED, proposal__isnull=False)
    cases = list(
        undecided.select_related("proposal__reading").defer("text").order_by("due_on", "pk")[:MOST_CASES]
    )
    changed = [found for case in cases if (found := _change_to(case, current.policy, draft.policy))]
    changed.sort(key=lambda one: (not one.searches_less, one.only_in_detail))
    found_differences = list(differences(current.policy, draft.policy))
    return RevisionPreview(current, draft, note, found_differences, changed, len(cases), undecided.count())


def _change_to(case: Case, current: Policy, draft: Policy) -> ChangedProposal | None:
    assert case.proposal
    reading = case.proposal.reading.reading
    before, after = (
        ProposalSummary(draft_proposal(reading, policy, case.received_on).assessment.as_line(), policy)
        for policy in (current, draft)
    )
    return ChangedProposal(case, before, after) if before.line != after.line else None
