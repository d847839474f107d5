"""A search in the requester's own words, for a request that was not read, or not read well."""

from collections.abc import Collection

from directive.engine.scope import Item
from directive.in_force import in_force
from foia.accounts.models import User
from foia.audit.actions import writing
from foia.refusal import RefusedError
from intake.casework.cases.actions.proposing import store_proposal
from intake.casework.cases.draft_proposal import DraftProposal
from intake.casework.cases.models import Case, Decision, Kind, Proposal, StoredReading
from intake.casework.cases.models.reading import READING
from intake.casework.cases.moves import Move, require_move
from intake.casework.decisions.recording import record_decision
from intake.triage.assessment import assess
from intake.triage.reading.result import Reading, ReadItem, Span


@writing()
def search_as_written(case: Case, custodians: Collection[str], note: str = "", *, actor: User) -> Decision:
    """Nothing is sent again. What is found is logged as `narrowed`. Orders carry the `note`."""
    require_move(case, Move.SEARCH_AS_WRITTEN, actor)
    if not custodians:
        raise RefusedError("Choose at least one custodian to search.")
    proposal = propose_as_written(case, custodians, note)
    return record_decision(
        case,
        Kind.AS_WRITTEN,
        proposal=proposal,
        disposition=proposal.disposition,
        residual=proposal.line["residual"],
        actor=actor,
    )


def propose_as_written(case: Case, custodians: Collection[str], note: str = "") -> Proposal:
    """One wide item, held against no prior. The case keeps its own proposal, should it be decided again."""
    office = in_force()
    if unknown := set(custodians) - {term.key for term in office.policy.in_use["custodians"]}:
        raise RefusedError(f"The office has no custodian “{min(unknown)}” in use.")
    read = case.proposal.reading.reading if case.proposal else Reading("form")
    # The names file the result in the log, where a later request can find it.
    stated = Item(
        custodians=tuple(sorted(set(custodians))),
        matters=tuple(sorted(read.stated_keys("matters"))),
        subjects=tuple(sorted(read.stated_keys("subjects"))),
        documents=tuple(sorted(read.stated_keys("documents"))),
    )
    # The reader may have missed the ask, so the whole text is quoted.
    words = (Span(0, len(case.text)),) if case.text else ()
    limits = (" ".join(note.split()),) if note.strip() else ()
    reading = Reading(
        "form",
        (ReadItem(stated, limits=limits, words=words),),
        passages=words,
        requester_details=read.requester_details,
    )
    assessment = assess(reading, office.policy, case.received_on, lambda demand: [])
    if assessment.route != "propose":
        raise RefusedError(assessment.reason)
    stored = StoredReading.objects.create(
        case=case, reader=reading.reader, content=READING.dump_python(reading, mode="json")
    )
    return store_proposal(case, stored, DraftProposal(assessment, []), office)
