"""The steps of a plain case, from its reading to its last letter."""

from dataclasses import replace
from decimal import Decimal

from directive.clocks import ClockEvent, EventKind
from directive.engine.reconcile import Disposition
from directive.in_force import in_force
from foia import storage
from intake.casework.cases.actions import clock, opening
from intake.casework.cases.actions.proposing import correct_reading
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
from intake.casework.searches.actions import closing, files, results, withdrawing
from intake.casework.searches.models import FileStatus, SearchState
from intake.casework.searches.outgoing import Outgoing
from intake.casework.searches.scopes import may_be_whole_record
from intake.office.demo.stage import Stage, step


@step()
def take(stage: Stage) -> None:
    opening.assign(stage.case, stage.officer, actor=stage.officer)


@step(days=2)
def note(stage: Stage, text: str) -> None:
    opening.add_note(stage.case, text, actor=stage.officer)


@step()
def correct_custodians(stage: Stage, *keys: str) -> None:
    stored = stage.proposal.reading
    items = (replace(item, stated=replace(item.stated, custodians=keys)) for item in stored.reading.items)
    reading = corrected(stored.reading, list(items), stage.case.text, in_force().policy)
    correct_reading(stage.case, reading, stored.pk, actor=stage.officer)


@step()
def confirm(stage: Stage, *custodians: str) -> None:
    """With custodians, only those of the assumed ones are searched."""
    while doubts := doubts_of(stage.case):
        settle_doubt(stage.case, stage.proposal.reading_id, doubts[0].kind, actor=stage.officer)
    proposal = stage.proposal
    cautions = mark_of(proposal, in_force()).caution_keys if proposal.disposition else ()
    decisions.confirm(
        stage.case, proposal.pk, acknowledged=cautions, custodians=custodians or None, actor=stage.officer
    )


@step()
def search_as_written(stage: Stage, *custodians: str) -> None:
    as_written.search_as_written(stage.case, custodians, actor=stage.officer)


@step()
def override(stage: Stage, disposition: str, reason: str) -> None:
    """To a duplicate, it sends every prior that touches; to anything else, none."""
    proposal, chosen = stage.proposal, Disposition(disposition)
    sent = [one.prior for one in proposal.touching if one.prior and chosen == Disposition.DUPLICATE]
    decisions.override(stage.case, proposal.pk, chosen, sent, reason, actor=stage.officer)


@step(days=1)
def uphold(stage: Stage, comment: str) -> None:
    decisions.uphold(stage.decision, comment, actor=stage.supervisor)


@step(days=1)
def send_back(stage: Stage, comment: str) -> None:
    decisions.send_back(stage.decision, comment, actor=stage.supervisor)


@step(days=1)
def ask(stage: Stage, question: str) -> None:
    decisions.ask_requester(stage.case, question, stage.today, actor=stage.officer)


@step()
def refer(stage: Stage, body: str) -> None:
    decisions.refer(stage.case, body, "They hold these records.", actor=stage.officer)


@step(days=6)
def extend(stage: Stage, reason: str) -> None:
    event = ClockEvent(EventKind.EXTENDED, stage.today)
    clock.enter_event(stage.case, event, reason, actor=stage.officer)


@step(days=3)
def search(stage: Stage, file_name: str = "", narrowed_to: str = "") -> None:
    """Every custodian reports back: with that file, or with nothing. A numbered record is whole."""
    for search in stage.case.searches.filter(state=SearchState.PENDING):
        result = results.SearchResult(
            found=bool(file_name),
            searched="Mailboxes, the shared drive and the paper files",
            cutoff=search.period.last,
            narrowed_to=narrowed_to,
            complete=bool(file_name and may_be_whole_record(search) and not search.starts_narrowed),
            pages=12 + stage.case.number if file_name else None,
            hours=Decimal("2.5"),
        )
        results.record_result(search, search.token, result, actor=stage.officer)
        if file_name:
            content = f"A sample record, standing for what {search.custodian} found for {stage.case}.\n"
            stored, whole = storage.keep([content.encode()]), FileStatus.WHOLE
            files.add_file(stage.case, file_name, stored, search=search, status=whole, actor=stage.officer)


@step(days=1)
def close(stage: Stage, *exemptions: str) -> None:
    ready = Outgoing(stage.case, in_force().policy)
    found = {
        one.pk: outcomes.likeliest(one, ready.files_of(one), ready.policy) for one in ready.done_searches
    }
    answer = closing.ClosingAnswers(outcomes=found, exemptions=exemptions, fit_for_anyone=True)
    closing.close(stage.case, ready.token, answer, actor=stage.officer)


@step()
def close_as_withdrawn(stage: Stage, note: str) -> None:
    closing.close_as_withdrawn(stage.case, note, actor=stage.officer)


@step()
def close_as_repeat(stage: Stage, first: str) -> None:
    closing.close_as_repeat(stage.case, stage.cases[first], "", actor=stage.officer)


@step()
def write(stage: Stage, kind: str, **details: object) -> None:
    written = draft(occasion_of(stage.case), LetterKind(kind), details, stage.officer)
    approval = Approval(LetterKind(kind), details, written.wording, written.digest)
    issue(stage.case, approval, by_mail=False, actor=stage.officer)


@step()
def withdraw_files(stage: Stage, reason: str) -> None:
    for file in stage.case.files.all():
        withdrawing.withdraw_file(file, reason, actor=stage.officer)
