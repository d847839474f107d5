"""The record of a case, as the page and the download both show it."""

from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from directive.in_force import InForce
from foia.audit.models import Detail, Event
from intake.casework.cases.actions.clock import as_counted
from intake.casework.cases.models import Case
from intake.casework.deadlines.effects import NAMES
from intake.casework.searches.withholding_index import index_of
from intake.oversight.record.exhibits import exhibits_of
from intake.oversight.record.masking import Mask
from intake.oversight.record.proposals import Labels, Told, told_proposals


class Record:
    def __init__(self, case: Case, office: InForce) -> None:
        self.case, self.office, self.made_at = case, office, timezone.now()
        self.exhibits = exhibits_of(case)
        self.mask = Mask(case, office.policy, {exhibit.name for exhibit in self.exhibits})

    @property
    def subject(self) -> str:
        return self.mask.text(self.case.subject)

    @cached_property
    def handling(self) -> SafeString:
        """All that the office did and wrote. The request itself is not here, as it is never masked."""
        case, told = self.case, told_proposals(self.case, self.office.policy)
        context = {
            "case": case,
            "proposals": told,
            **self._decisions_and_searches({one.proposal.pk: one for one in told}),
            "due": as_counted(case),
            "clock_entries": [(NAMES[one.kind], one) for one in case.clock_entries.select_related("author")],
            "exhibits": self.exhibits,
            "withholding_index": index_of(case),
            "releases": case.releases.select_related("author").prefetch_related(
                "resends__production__priors"
            ),
            "letters": case.letters.select_related("author"),
            "closings": case.closings.select_related("author", "repeats", "reopening__author"),
            "appeals": case.appeals.all(),
            "trail": self.trail,
        }
        return self.mask.page(render_to_string("record/_handling.html", context))

    @cached_property
    def trail(self) -> list[tuple[Event, bool]]:
        """Each event, and whether it still matches its hash."""
        events = Event.objects.filter(subject=self.case.audit_subject).select_related("detail", "actor")
        for event in events:
            if event.action.startswith("case.file_"):
                event.details["summary"] = self.mask.text(event.details["summary"], is_about_a_file=True)
        return [(event, _is_intact(event)) for event in events]

    @property
    def altered_events(self) -> list[int]:
        return [event.number for event, is_intact in self.trail if not is_intact]

    def _decisions_and_searches(self, told: dict[int, Told]) -> dict[str, Any]:
        today = Labels(self.office.policy, self.office.policy)
        decisions = self.case.decisions.select_related(
            "author", "verdict__supervisor", "superseded_by", "set_aside__author"
        ).prefetch_related("bases__prior")
        rows = []
        labels_of = {}
        for decision in decisions:
            basis = told.get(decision.proposal_id or 0)
            labels = labels_of[decision.pk] = basis.labels if basis else today
            rows.append((decision, basis, labels.scopes(decision.residual)))
        searches = self.case.searches.select_related("recorded_by", "waits_for__case").prefetch_related(
            "covered_by"
        )
        return {
            "decisions": rows,
            "searches": [
                (search, labels.then.label("custodians", search.custodian), labels.scopes(search.scope))
                for search in searches.order_by("pk")
                for labels in [labels_of[search.decision_id]]
            ],
        }


def _is_intact(event: Event) -> bool:
    """Whether missing details were rightly erased is a question for the whole chain: `foia audit verify`."""
    try:
        details_match = event.detail.digest() == event.detail_digest
    except Detail.DoesNotExist:
        details_match = True
    return details_match and event.hash == event.compute_hash()
