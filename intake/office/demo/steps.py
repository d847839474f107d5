"""What the script can have an officer or a supervisor do. Each public method is a step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from directive.clocks import ClockEvent, EventKind
from directive.engine.reconcile import Disposition
from directive.in_force import in_force
from foia import storage
from foia.accounts.models import User
from foia.refusal import RefusedError
from intake.casework.cases.actions import clock, opening
from intake.casework.cases.actions.proposing import correct_reading
from intake.casework.cases.models import Case, Decision, Proposal
from intake.casework.cautions.marking import mark_of
from intake.casework.decisions import actions as decisions
from intake.casework.decisions import as_written
from intake.casework.desk.actions import settle_doubt
from intake.casework.desk.corrections import corrected
from intake.casework.desk.doubts import doubts_of
from intake.casework.letters.actions.issuing import Approval, issue
from intake.casework.letters.drafting import draft, occasion_of
from intake.casework.letters.kinds import LetterKind
from intake.casework.searches import outcomes
from intake.casework.searches.actions import appealing, closing, files, results, withdrawing
from intake.casework.searches.models import FileStatus, SearchState
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.scopes import may_be_whole_record


@dataclass(frozen=True)
class Steps:
    case: Case
    cases: Mapping[str, Case]
    officer: User
    supervisor: User

    def take(self) -> None:
        opening.assign(self.case, self.officer, actor=self.officer)

    def note(self, text: str) -> None:
        opening.add_note(self.case, text, actor=self.officer)

    def correct_custodians(self, *keys: str) -> None:
        stored = self._proposal.reading
        items = (replace(item, stated=replace(item.stated, custodians=keys)) for item in stored.reading.items)
        reading = corrected(stored.reading, list(items), self.case.text, in_force().policy)
        correct_reading(self.case, reading, stored.pk, actor=self.officer)

    def confirm(self, *custodians: str) -> None:
        """With custodians, only those of the assumed ones are searched."""
        while doubts := doubts_of(self.case):
            settle_doubt(self.case, self._proposal.reading_id, doubts[0].kind, actor=self.officer)
        proposal = self._proposal
        cautions = mark_of(proposal, in_force()).caution_keys if proposal.disposition else ()
        decisions.confirm(
            self.case, proposal.pk, acknowledged=cautions, custodians=custodians or None, actor=self.officer
        )

    def search_as_written(self, *custodians: str) -> None:
        as_written.search_as_written(self.case, custodians, actor=self.officer)

    def override(self, disposition: str, reason: str) -> None:
        """To a duplicate, it sends every prior that touches; to anything else, none."""
        proposal, chosen = self._proposal, Disposition(disposition)
        sent = [one.prior for one in proposal.touching if one.prior and chosen == Disposition.DUPLICATE]
        decisions.override(self.case, proposal.pk, chosen, sent, reason, actor=self.officer)

    def uphold(self, comment: str) -> None:
        decisions.uphold(self._decision, comment, actor=self.supervisor)

    def send_back(self, comment: str) -> None:
        decisions.send_back(self._decision, comment, actor=self.supervisor)

    def ask(self, question: str) -> None:
        decisions.ask_requester(self.case, question, in_force().today(), actor=self.officer)

    def refer(self, body: str) -> None:
        decisions.refer(self.case, body, "They hold these records.", actor=self.officer)

    def extend(self, reason: str) -> None:
        event = ClockEvent(EventKind.EXTENDED, in_force().today())
        clock.enter_event(self.case, event, reason, actor=self.officer)

    def search(self, file_name: str = "", narrowed_to: str = "") -> None:
        """Every custodian reports back: with that file, or with nothing. A numbered record is whole."""
        for search in self.case.searches.filter(state=SearchState.PENDING):
            result = results.SearchResult(
                found=bool(file_name),
                searched="Mailboxes, the shared drive and the paper files",
                cutoff=search.period.last,
                narrowed_to=narrowed_to,
                complete=bool(file_name and may_be_whole_record(search) and not search.starts_narrowed),
                pages=12 + self.case.number if file_name else None,
                hours=Decimal("2.5"),
            )
            results.record_result(search, search.token, result, actor=self.officer)
            if file_name:
                content = f"A sample record, standing for what {search.custodian} found for {self.case}.\n"
                stored, whole = storage.keep([content.encode()]), FileStatus.WHOLE
                files.add_file(self.case, file_name, stored, search=search, status=whole, actor=self.officer)

    def close(self, *exemptions: str) -> None:
        ready = Outgoing(self.case, in_force().policy)
        found = {
            one.pk: outcomes.likeliest(one, ready.files_of(one), ready.policy) for one in ready.done_searches
        }
        answer = closing.ClosingAnswers(outcomes=found, exemptions=exemptions, fit_for_anyone=True)
        closing.close(self.case, ready.token, answer, actor=self.officer)

    def close_as_withdrawn(self, note: str) -> None:
        closing.close_as_withdrawn(self.case, note, actor=self.officer)

    def close_as_repeat(self, first: str) -> None:
        closing.close_as_repeat(self.case, self.cases[first], "", actor=self.officer)

    def write(self, kind: str) -> None:
        written = draft(occasion_of(self.case), LetterKind(kind), {}, self.officer)
        approval = Approval(LetterKind(kind), {}, written.wording, written.digest)
        issue(self.case, approval, by_mail=False, actor=self.officer)

    def withdraw_files(self, reason: str) -> None:
        for file in self.case.files.all():
            withdrawing.withdraw_file(file, reason, actor=self.officer)

    def appeal(self, grounds: str) -> None:
        appealing.appeal_case(self.case, in_force().today(), grounds, actor=self.officer)

    @property
    def _proposal(self) -> Proposal:
        if self.case.proposal is None:
            raise RefusedError("It has no proposal.")
        return self.case.proposal

    @property
    def _decision(self) -> Decision:
        if self.case.decision is None:
            raise RefusedError("It has no decision.")
        return self.case.decision
