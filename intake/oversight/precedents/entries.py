"""What is indexed of a case, a prior and an imported row."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from inspect import getsource

from django.db.models import Prefetch, QuerySet

from directive.engine.policy import Policy, Term
from directive.engine.scope import AXES, NAME_LISTS, Axis
from intake.casework.cases.models import Case, Decision
from intake.casework.searches.models import Closing
from intake.oversight.precedents import history
from intake.oversight.precedents.embedding_input import EmbeddingInput
from intake.oversight.precedents.history import Asked, LogRow
from intake.oversight.precedents.models import Entry, Source
from intake.triage.reading import cleaning, words
from intake.triage.repeats import profile, terms
from intake.triage.repeats.terms import terms_in
from intake.triage.repeats.vectors import EMBEDDED_CHARACTERS
from priors.models import Prior

MOST_CHARACTERS = 50_000
# An axis with more values than this is a sweep, and says nothing about the subject.
_MOST_TERMS = 5
_WORDING_LENGTH = 60

_Terms = Mapping[Axis, Sequence[Term]]


def with_decisions(cases: QuerySet[Case]) -> QuerySet[Case]:
    decisions = Decision.objects.select_related("author", "verdict", "superseded_by")
    closings = Closing.objects.standing().select_related("repeats")
    return cases.prefetch_related(
        Prefetch("decisions", decisions), "decisions__bases__prior", Prefetch("closings", closings)
    )


@cache
def code_version() -> str:
    """A digest of the code that makes entries, since no sample of words would show every change to it."""
    modules = (cleaning, words, terms, profile, history, sys.modules[__name__])
    return sha256("".join(map(getsource, modules)).encode()).hexdigest()


def case_entries(case: Case, policy: Policy) -> Iterator[Entry]:
    """One for the request, and one for each decision or closing that gives a reason."""
    decisions = list(case.decisions.all())

    def entry(source: Source, decision: Decision | None, embedded: EmbeddingInput, *texts: str) -> Entry:
        outcome = (decision.disposition or decision.kind) if decision else ""
        content = _content(embedded, *texts, case.subject, case.reference)
        return Entry(source=source, case=case, day=case.received_on, outcome=outcome, **content)

    latest = decisions[-1] if decisions else None
    request = entry(
        Source.REQUEST,
        latest,
        case_embedding(case, policy),
        _labels(_stated(case, policy)),
        case.requester_org,
        case.text,
        case.external_reference,
        *map(str, [*decisions, *case.closings.all()]),
        *(prior.reference for decision in decisions for prior in decision.reused),
    )
    yield _as_request(request, Asked.of_case(case, policy), policy)
    for decision in decisions:
        verdict = getattr(decision, "verdict", None)
        if reason := " ".join(filter(None, [decision.reason, verdict and verdict.comment])):
            yield entry(Source.REASON, decision, _embedding(reason, {}, policy), reason, str(decision))
    for closing in case.closings.all():
        if reason := ". ".join(filter(None, [*closing.exemptions, closing.explanation, closing.note])):
            yield entry(Source.REASON, latest, _embedding(reason, {}, policy), reason, str(closing))


def case_embedding(case: Case, policy: Policy) -> EmbeddingInput:
    return _embedding(Asked.of_case(case, policy).text, _stated(case, policy), policy)


def prior_entry(prior: Prior, policy: Policy, *more: str) -> Entry:
    production, stated = prior.production, _narrow({axis: getattr(prior, axis) for axis in AXES}, policy)
    embedded = _embedding(prior.subject or _labels(stated), stated, policy)
    names = (name for field in NAME_LISTS for name in getattr(prior, field))
    texts = _labels(stated), *names, prior.subject, production.narrowed_to, production.status, prior.reference
    content = _content(embedded, *texts, *more)
    return Entry(source=Source.PRIOR, prior=prior, day=production.produced_on, **content)


def row_entry(row: LogRow, policy: Policy) -> Entry:
    """It stands for the row's prior too."""
    asked = Asked.of_row(row)
    texts = asked.text, row.organisation, row.closing_words, row.reference
    if row.prior:
        entry = prior_entry(row.prior, policy, *texts)
    else:
        entry = Entry(source=Source.REQUEST, **_content(_embedding(asked.text, {}, policy), *texts))
    entry.row, entry.day = row, asked.day
    return _as_request(entry, asked, policy)


def _as_request(entry: Entry, asked: Asked, policy: Policy) -> Entry:
    own = dict.fromkeys(asked.profile(policy).terms)
    entry.words = " ".join(dict.fromkeys(entry.words.split()) | own)
    entry.is_request, entry.request_terms = True, " ".join(own)
    entry.request_text = asked.text[: profile.MOST_CHARACTERS]
    entry.requester, entry.email = asked.requester, asked.email
    return entry


def _content(embedded: EmbeddingInput, *texts: str) -> dict[str, object]:
    texts = tuple(text[:MOST_CHARACTERS] for text in texts)
    wording = [word for word in terms_in(embedded.text, embedded.site, *texts).values() if word.isalpha()]
    return {
        "embedded": embedded,
        "words": " ".join(terms_in(embedded.text, *texts)),
        "wording": " ".join(wording[:_WORDING_LENGTH]),
    }


def _embedding(text: str, stated: _Terms, policy: Policy) -> EmbeddingInput:
    text = text[:EMBEDDED_CHARACTERS]
    matters = [matter for matter in stated.get("matters", ()) if matter.key != policy.default_matter]
    names = terms_in(*(name for matter in matters for name in (matter.label, *matter.aliases)))
    own_words = [word for term, word in terms_in(text).items() if word.isalpha() and term not in names]
    return EmbeddingInput(
        text, " ".join(own_words), _described(matters), _described(stated.get("topics", ()))
    )


def _stated(case: Case, policy: Policy) -> _Terms:
    items = [item.stated for item in case.proposal.reading.reading.items] if case.proposal else []
    return _narrow(
        {axis: sorted({key for item in items for key in item.stated(axis)}) for axis in AXES}, policy
    )


def _narrow(keys: Mapping[Axis, Sequence[str]], policy: Policy) -> _Terms:
    narrow = (axis for axis in AXES if len(keys[axis]) <= _MOST_TERMS)
    return {axis: [policy.terms[axis].get(key) or Term(key, key) for key in keys[axis]] for axis in narrow}


def _labels(stated: _Terms) -> str:
    return ", ".join(term.label for on_axis in stated.values() for term in on_axis)


def _described(some: Sequence[Term]) -> str:
    return " ".join(term.description for term in some).strip()
