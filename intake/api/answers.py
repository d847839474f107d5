"""What a caller gets back. Fields may be added, but none is ever renamed or removed."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from directive.engine.reconcile import Disposition
from intake.casework.cases.models import Case, Decision, Kind, State
from intake.oversight.precedents.earlier import Earlier
from intake.triage.assessment import Route
from intake.triage.repeats.ranking import Relation

# Left out when empty, as `foia check --json` does.
Words = Annotated[list[str], Field(exclude_if=lambda words: not words)]


class Problem(BaseModel):
    error: str = Field(description="The place and the cause.")


class Scope(BaseModel):
    matters: list[str]
    topics: list[str]
    custodians: list[str]
    record_types: list[str]
    window_from: date
    window_to: date
    subjects: Words = Field([], description="Sites, companies and the like that are not among the matters.")
    documents: Words = Field([], description="Identifiers of single reports, contracts or files.")
    people: Words = Field([], description="Whose messages or files. With none, everyone's.")
    keywords: Words = Field([], description="Search terms that narrow it.")


class FilledItem(Scope):
    limits: Words = Field([], description="Words that narrow it in some other way.")
    assumed: list[str] = Field(description="The fields that the request left unsaid.")


class Reading(BaseModel):
    reader: Literal["offline", "model", "form"]
    items: list[FilledItem]


class Proposal(BaseModel):
    """A line of `foia check --json`."""

    id: int | str | None
    route: Route
    disposition: Disposition | None
    clause: str | None
    matched_priors: list[str]
    reading: Reading
    residual: list[Scope] = Field(description="What is still to search.")
    residual_from: date | None
    residual_to: date | None
    residual_custodians: list[str]
    residual_topics: list[str]
    residual_matters: list[str]
    residual_subjects: list[str] = []
    reason: str | None = Field(description="Why the route is clarify or refer.")
    contested: bool = Field(description="Only a supervisor can let it go out.")
    not_reusable: dict[str, list[str]] = Field(description="Why each such prior cannot go out again.")
    received: date
    notes: list[str]

    @classmethod
    def of(cls, case: Case) -> Self | None:
        proposal = case.proposal
        if proposal is None or case.is_being_read:
            return None
        notes = proposal.reading.reading.notices
        return cls(id=case.reference, received=proposal.received_on, notes=list(notes), **proposal.line)


class Decided(BaseModel):
    kind: Kind
    disposition: Disposition | None
    reused_priors: list[str]
    residual: list[Scope]
    reason: str | None
    referred_to: str | None

    @classmethod
    def of(cls, decision: Decision) -> Self:
        return cls(
            kind=Kind(decision.kind),
            disposition=Disposition(decision.disposition) if decision.disposition else None,
            reused_priors=[prior.reference for prior in decision.reused],
            residual=decision.residual,
            reason=decision.reason or None,
            referred_to=decision.referred_to or None,
        )


class RequestSummary(BaseModel):
    reference: str
    external_reference: str | None
    subject: str
    received: date
    due: date | None
    state: State

    @classmethod
    def of(cls, case: Case) -> "RequestSummary":
        return RequestSummary(
            reference=case.reference,
            external_reference=case.external_reference or None,
            subject=case.subject,
            received=case.received_on,
            due=case.due_on,
            state=case.status,
        )


class Request(RequestSummary):
    text: str
    problem: str | None = Field(description="Why it could not be read.")
    proposal: Proposal | None = Field(description="Null until the request has been read.")
    decision: Decided | None = Field(description="Null until an officer has decided.")
    trace_id: str

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls(
            **dict(RequestSummary.of(case)),
            text=case.text,
            problem=case.problem or None,
            proposal=Proposal.of(case),
            decision=Decided.of(case.decision) if case.decision else None,
            trace_id=case.trace_id,
        )


class Prior(Scope):
    """An entry of priors.json."""

    id: str
    subject: str
    search_cutoff: date
    status: str
    produced_on: date
    pages: int | None
    restricted: list[str]
    narrowed_to: str
    complete: bool = Field(False, description="Its documents are the whole and finished record.")


class Page(BaseModel):
    next: str | None = Field(description="The address of the next page, or null on the last.")


class RequestPage(Page):
    items: list[RequestSummary]


class PriorPage(Page):
    items: list[Prior]


class EarlierRequest(BaseModel):
    reference: str
    kind: Literal["request", "imported_request"]
    relation: Relation = Field(description="`related` claims nothing: it is only worth a look.")
    shared: list[str]
    differs: list[str]
    received: date | None
    text: str = Field(description="The start of what it asked for.")
    outcome: str
    priors: list[str] = Field(description="The closed searches that answered it.")

    @classmethod
    def of(cls, earlier: Earlier) -> "EarlierRequest":
        return EarlierRequest(
            reference=earlier.reference,
            kind="request" if earlier.case else "imported_request",
            received=earlier.received,
            text=earlier.text[:400],
            outcome=earlier.outcome,
            priors=[prior.reference for prior in earlier.priors],
            **earlier.likeness.as_json(),
        )


class EarlierRequests(BaseModel):
    reference: str
    earlier: list[EarlierRequest] = Field(description="At most five, the best first.")
